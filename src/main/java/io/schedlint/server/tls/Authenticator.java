package io.schedlint.server.tls;

/** Decides, by the path of a request, whether its caller may send a review. */
public interface Authenticator extends AutoCloseable {
    /** Answers every caller. */
    Authenticator NONE = new Authenticator() {
        @Override
        public boolean allows(String path) {
            return true;
        }

        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public void close() {}
    };

    /** Never blocks, so it may be called on an event loop. */
    boolean allows(String path);

    /** False while it would refuse the API server because it has not yet learned the path. */
    boolean isReady();

    @Override
    void close();
}
