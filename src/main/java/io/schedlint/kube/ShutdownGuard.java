package io.schedlint.kube;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Keeps Ctrl-C and SIGTERM from leaving half-written or temporary files. The JVM runs its shutdown hooks while the command
 * goes on, and then halts without running {@code finally} blocks. So the hook here waits for the work in progress, cleans up,
 * and lets no more work start.
 */
public final class ShutdownGuard {
    /** A short piece of work on files. */
    public interface Work<T> {
        T call() throws IOException;
    }

    /** A short piece of work on files that has no result. */
    public interface Action {
        void run() throws IOException;
    }

    private static final ReentrantLock LOCK = new ReentrantLock(true);
    private static final Set<Runnable> CLEANUPS = new HashSet<>();
    private static boolean isHooked;

    private ShutdownGuard() {}

    /** Runs the work to its end. Once the JVM is shutting down, it does not start the work and never returns. */
    public static <T> T call(Work<T> work) throws IOException {
        enter();
        try {
            return work.call();
        } finally {
            LOCK.unlock();
        }
    }

    public static void run(Action action) throws IOException {
        call(() -> {
            action.run();
            return true;
        });
    }

    /** Registers a cleanup that runs at shutdown, unless {@link #cleanUp} runs it earlier. */
    public static void register(Runnable cleanup) {
        enter();
        try {
            CLEANUPS.add(cleanup);
        } finally {
            LOCK.unlock();
        }
    }

    public static void cleanUp(Runnable cleanup) {
        enter();
        try {
            CLEANUPS.remove(cleanup);
            cleanup.run();
        } finally {
            LOCK.unlock();
        }
    }

    @SuppressWarnings("LockNotBeforeTry")
    private static void enter() {
        LOCK.lock();
        if (!isHooked) {
            isHooked = true;
            try {
                Runtime.getRuntime().addShutdownHook(new Thread(ShutdownGuard::shutDown, "shutdown-guard"));
            } catch (IllegalStateException shuttingDown) {
                new Semaphore(0).acquireUninterruptibly();
            }
        }
    }

    /** It keeps the lock, so that other threads wait until the JVM halts. */
    @SuppressWarnings("LockNotBeforeTry")
    private static void shutDown() {
        LOCK.lock();
        CLEANUPS.forEach(Runnable::run);
    }
}
