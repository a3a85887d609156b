package io.schedlint.kube.access;

import io.schedlint.document.InputException;
import io.schedlint.document.json.Field;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** A cluster, user or context, and the file that its relative paths start from. */
record KubeconfigEntry(Field fields, Path file) {
    Field get(String key) {
        return fields.get(key);
    }

    String text(String key) {
        return get(key).text();
    }

    @Nullable
    Path path(String key) {
        return text(key).isEmpty() ? null : file.toAbsolutePath().resolveSibling(text(key));
    }

    /** What {@code KEY-data} holds in base64, or else the file that {@code KEY} names; empty with neither. */
    String content(String key) {
        String data = text(key + "-data");
        if (data.isEmpty()) {
            Path path = path(key);
            return path == null ? "" : read(key, path);
        }
        try {
            return new String(Base64.getDecoder().decode(data.replaceAll("\\s", "")), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            get(key + "-data").refuse("is not base64");
            return "";
        }
    }

    static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    static String read(String what, Path path) {
        try {
            return new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw InputException.cannot("read the " + what + " " + path, e);
        }
    }
}
