package io.schedlint.server.tls;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** A path that ends in 128 random bits. They are in lowercase hex, because Kubernetes allows only DNS names in a webhook's path. */
final class PathToken {
    private static final String PREFIX = "/validate/";
    private static final int BYTES = 16;
    private static final Pattern PATH = Pattern.compile(PREFIX + "[0-9a-f]{" + 2 * BYTES + "}");
    private static final SecureRandom RANDOM = new SecureRandom();

    private final String path;

    private PathToken(String path) {
        this.path = path;
    }

    static PathToken random() {
        byte[] token = new byte[BYTES];
        RANDOM.nextBytes(token);
        return new PathToken(PREFIX + HexFormat.of().formatHex(token));
    }

    /** Empty for a path of any other form, which might be guessed. */
    static Optional<PathToken> parse(String path) {
        return PATH.matcher(path).matches() ? Optional.of(new PathToken(path)) : Optional.empty();
    }

    /** Hides tokens in a message from the API server, which may quote the object or patch that it refused. */
    static String redact(String message) {
        return PATH.matcher(message).replaceAll(PREFIX + "[redacted]");
    }

    String path() {
        return path;
    }

    /** The time that this takes does not depend on how much of a guess is right. */
    boolean matches(String requested) {
        return MessageDigest.isEqual(path.getBytes(StandardCharsets.UTF_8), requested.getBytes(StandardCharsets.UTF_8));
    }
}
