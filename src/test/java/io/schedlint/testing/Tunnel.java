package io.schedlint.testing;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An HTTP proxy that joins every CONNECT to one port on loopback, whatever host it names. */
public final class Tunnel implements AutoCloseable {
    private final ServerSocket listener;
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final int target;

    private interface Work {
        void run() throws IOException;
    }

    public Tunnel(int target) {
        this(0, target);
    }

    public Tunnel(int port, int target) {
        listener = Io.unchecked(() -> new ServerSocket(port, 50, InetAddress.getLoopbackAddress()));
        this.target = target;
        inBackground(() -> {
            while (true) {
                Socket caller = listener.accept();
                inBackground(() -> join(caller));
            }
        });
    }

    public String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    /** Each with its headers. */
    public List<String> requests() {
        return requests;
    }

    private void join(Socket caller) throws IOException {
        try (caller;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), target)) {
            requests.add(head(caller.getInputStream()));
            caller.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
            inBackground(() -> server.getInputStream().transferTo(caller.getOutputStream()));
            caller.getInputStream().transferTo(server.getOutputStream());
        }
    }

    private static String head(InputStream stream) throws IOException {
        StringBuilder head = new StringBuilder();
        int next;
        while (head.indexOf("\r\n\r\n") < 0 && (next = stream.read()) >= 0) {
            head.append((char) next);
        }
        return head.toString();
    }

    private static void inBackground(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // That is how a tunnel ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
