package io.schedlint.server.http;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;

/** Reads one request's body on its event loop. Large bodies share a memory limit, so a flood cannot fill the heap. */
final class BodyReader {
    /** An update holds two objects, and the API server takes up to 3 MiB for each. */
    static final int MAX_BYTES = 8 << 20;

    static final int SMALL_BYTES = 64 << 10;
    static final int SHARED_BYTES = 3 * MAX_BYTES;
    /** A client that is still sending cannot read the refusal, so this much is read and dropped before hanging up. */
    private static final long DRAINED_BYTES = 16L * MAX_BYTES;
    /** The API server's longest timeout. */
    private static final long STALLED_MILLIS = 30_000;

    enum Outcome {
        WHOLE,
        /** The shared memory limit was reached, so only the start of the body was kept. */
        START_ONLY,
        TOO_LARGE
    }

    private final RoutingContext exchange;
    private final Semaphore allowance;
    private final BiConsumer<Outcome, byte[]> receiver;
    private final List<byte[]> chunks = new ArrayList<>(2);
    private Outcome outcome = Outcome.WHOLE;
    private long received;
    private int held;

    BodyReader(RoutingContext exchange, Semaphore allowance, BiConsumer<Outcome, byte[]> receiver) {
        this.exchange = exchange;
        this.allowance = allowance;
        this.receiver = receiver;
    }

    void start() {
        HttpServerRequest request = exchange.request();
        if (request.isEnded()) {
            end();
            return;
        }
        request.handler(this::add).endHandler(nothing -> end()).resume();
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (declared != null && Long.parseLong(declared) > MAX_BYTES) {
            refuse();
        }
    }

    private void add(Buffer chunk) {
        boolean isStart = received <= SMALL_BYTES;
        received += chunk.length();
        if (received > DRAINED_BYTES) {
            exchange.request().connection().close();
        } else if (received > MAX_BYTES) {
            refuse();
        } else if (outcome == Outcome.WHOLE) {
            if (isStart || hold(chunk.length())) {
                chunks.add(chunk.getBytes());
            } else {
                outcome = Outcome.START_ONLY;
                keepOnlyStart();
            }
        }
    }

    private boolean hold(int bytes) {
        if (!allowance.tryAcquire(bytes)) {
            return false;
        }
        if (held == 0) {
            long stalled = exchange.vertx()
                    .setTimer(
                            STALLED_MILLIS,
                            timer -> exchange.request().connection().close());
            exchange.addEndHandler(ended -> {
                exchange.vertx().cancelTimer(stalled);
                release();
            });
        }
        held += bytes;
        return true;
    }

    private void keepOnlyStart() {
        byte[] start = Arrays.copyOf(join(), SMALL_BYTES);
        chunks.add(start);
        release();
    }

    private void release() {
        allowance.release(held);
        held = 0;
    }

    private void refuse() {
        if (outcome != Outcome.TOO_LARGE) {
            outcome = Outcome.TOO_LARGE;
            chunks.clear();
            receiver.accept(outcome, new byte[0]);
        }
    }

    private void end() {
        if (outcome != Outcome.TOO_LARGE) {
            receiver.accept(outcome, join());
        }
    }

    private byte[] join() {
        if (chunks.size() == 1) {
            return chunks.remove(0);
        }
        ByteBuffer whole = ByteBuffer.allocate(
                chunks.stream().mapToInt(chunk -> chunk.length).sum());
        chunks.forEach(whole::put);
        chunks.clear();
        return whole.array();
    }
}
