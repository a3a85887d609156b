package io.schedlint.heap;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.Command;
import io.schedlint.testing.Result;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fills the heap of another JVM, which has the server's collector. */
class HeapWatchTest {
    @ParameterizedTest
    @CsvSource({"true, 0, shrunk", "false, 2, the cluster does not fit"})
    void aFullHeapIsShrunkOrElseEndsTheProcess(boolean canShrink, int status, String output) {
        Result result = Command.of(Path.of(System.getProperty("java.home"), "bin/java"))
                .with("-XX:+UseSerialGC", "-Xmx128m", "-Xmn32m", "-XX:+ExitOnOutOfMemoryError")
                .with("-cp", System.getProperty("java.class.path"), Filler.class.getName(), canShrink)
                .run();

        assertThat(result.out()).startsWith(output);
        assertThat(result.status()).isEqualTo(status);
    }

    public static final class Filler {
        private static final int CHUNK = 1024;
        static volatile byte[] garbage;

        public static void main(String[] arguments) {
            Queue<byte[]> kept = new ConcurrentLinkedQueue<>();
            HeapWatch.start(message -> end(message, 2));
            if (Boolean.parseBoolean(arguments[0])) {
                HeapWatch.shrinkBy(() -> end("shrunk", 0));
            }
            // This is more than the old generation holds, and less than the whole heap.
            for (long size = 0; size < 0.8 * Runtime.getRuntime().maxMemory(); size += CHUNK) {
                kept.add(new byte[CHUNK]);
            }
            while (!kept.isEmpty()) {
                garbage = new byte[CHUNK];
            }
        }

        private static boolean end(String message, int status) {
            System.out.println(message);
            Runtime.getRuntime().halt(status);
            return true;
        }
    }
}
