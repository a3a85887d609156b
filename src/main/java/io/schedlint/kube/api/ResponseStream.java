package io.schedlint.kube.api;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A response body that is fetched only as fast as it is read, and whose reads time out. fabric8's own stream waits for
 * ever on a frozen connection.
 */
public final class ResponseStream extends InputStream {
    /** One delivery from the client: some bytes, or the end of the body with the failure that caused it, if any. */
    private record Delivery(
            List<ByteBuffer> buffers,
            boolean last,
            @Nullable Throwable failure) {}

    private final BlockingQueue<Delivery> deliveries = new LinkedBlockingQueue<>();
    private final Deque<ByteBuffer> unread = new ArrayDeque<>();
    private final Duration timeout;
    private @Nullable AsyncBody body;
    private boolean ended;

    ResponseStream(Duration timeout) {
        this.timeout = timeout;
    }

    /** Sends the request, and returns once the headers are in. */
    HttpResponse<?> open(HttpClient client, HttpRequest request) throws IOException {
        HttpResponse<AsyncBody> response;
        try {
            response = client.consumeBytes(
                            request, (buffers, source) -> deliveries.add(new Delivery(buffers, false, null)))
                    .get(2 * timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException(isTimeout(e) ? silence() : Connection.describe(e), e);
        } catch (InterruptedException e) {
            throw interrupted();
        }
        AsyncBody opened = response.body();
        body = opened;
        var unused = opened.done()
                .whenComplete((nothing, failure) -> deliveries.add(new Delivery(List.of(), true, failure)));
        opened.consume();
        return response;
    }

    @Override
    public int read() throws IOException {
        ByteBuffer next = next();
        return next == null ? -1 : next.get() & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        ByteBuffer next = next();
        if (next == null) {
            return -1;
        }
        int count = Math.min(length, next.remaining());
        next.get(target, offset, count);
        return count;
    }

    /** Whether the reader has taken all that has arrived. Any thread may ask. */
    public boolean isDrained() {
        return deliveries.isEmpty();
    }

    private @Nullable ByteBuffer next() throws IOException {
        while (true) {
            ByteBuffer first = unread.peek();
            if (first == null) {
                if (ended) {
                    return null;
                }
                receive();
            } else if (first.hasRemaining()) {
                return first;
            } else {
                unread.remove();
            }
        }
    }

    private void receive() throws IOException {
        Delivery delivery;
        try {
            delivery = deliveries.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw interrupted();
        }
        if (delivery == null) {
            throw new IOException(silence());
        }
        Throwable failure = delivery.failure();
        if (failure != null) {
            throw new IOException(Connection.describe(failure), failure);
        }
        unread.addAll(delivery.buffers());
        ended = delivery.last();
        Objects.requireNonNull(body).consume();
    }

    /** Any of three timeouts may fire first: ours, fabric8's or the JDK's. */
    private static boolean isTimeout(@Nullable Throwable failure) {
        return failure instanceof TimeoutException
                || (failure instanceof HttpTimeoutException && !(failure instanceof HttpConnectTimeoutException))
                || (failure != null && isTimeout(failure.getCause()));
    }

    private String silence() {
        return "no answer for " + timeout.toSeconds() + " s";
    }

    private static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("interrupted");
    }

    @Override
    public void close() {
        if (body != null && !ended) {
            body.cancel();
        }
    }
}
