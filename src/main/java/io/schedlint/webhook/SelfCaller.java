package io.schedlint.webhook;

import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Calls this process's own endpoint, to warm it. An HTTP client would put more before the compiler than it warmed. */
final class SelfCaller implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(SelfCaller.class);
    private static final int PATIENCE_MILLIS = 10_000;

    private final String head;
    private final byte[] reply = new byte[16 << 10];
    private @Nullable Socket socket;

    SelfCaller(String host, int port, String path) {
        head = "POST " + path
                + "?timeout=10s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: ";
        try {
            InetAddress address = InetAddress.getByName(host);
            // The peer is this process, under a name that its certificate need not have.
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, InsecureTrustManagerFactory.INSTANCE.getTrustManagers(), null);
            socket = tls.getSocketFactory()
                    .createSocket(address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address, port);
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(PATIENCE_MILLIS);
        } catch (IOException | GeneralSecurityException e) {
            giveUp(e);
        }
    }

    void call(byte[] review) {
        if (socket == null) {
            return;
        }
        try {
            socket.getOutputStream().write((head + review.length + "\r\n\r\n").getBytes(StandardCharsets.US_ASCII));
            socket.getOutputStream().write(review);
            int length;
            do {
                length = socket.getInputStream().read(reply);
            } while (length > 0 && reply[length - 1] != '}');
        } catch (IOException e) {
            giveUp(e);
        }
    }

    /** As it must where a client certificate is required. The handshake has still loaded much of the path. */
    private void giveUp(Exception cause) {
        LOG.debug("cannot call the webhook to warm it up", cause);
        close();
    }

    @Override
    public void close() {
        try (Socket open = socket) {
            socket = null;
        } catch (IOException e) {
            LOG.debug("cannot close the warm-up connection", e);
        }
    }
}
