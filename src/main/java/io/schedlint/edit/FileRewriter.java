package io.schedlint.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.kube.ShutdownGuard;
import io.schedlint.kube.manifest.ManifestFile;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Applies changes to a file: all of them, or none. */
public final class FileRewriter {
    private FileRewriter() {}

    /**
     * The whole new text, after checking that each of its documents parses to the expected value.
     *
     * @param changes in the order of the text
     */
    public static String edited(ManifestFile file, List<Excerpt.Change> changes) throws UnsafeEditException {
        String text = Edit.apply(changes.stream().map(Excerpt.Change::edit).toList(), file.text());
        Map<Integer, JsonNode> results = new HashMap<>();
        changes.forEach(change -> results.put(change.origin().start(), change.result()));
        List<Integer> expected = new ArrayList<>();
        List<Integer> found = new ArrayList<>();
        Documents.each(
                file.text(),
                file.name(),
                document -> expected.add(fingerprint(results.getOrDefault(document.start(), document.value()))));
        try {
            Documents.each(text, file.name(), document -> found.add(fingerprint(document.value())));
        } catch (InputException e) {
            throw UnsafeEditException.misread();
        }
        if (!found.equals(expected)) {
            throw UnsafeEditException.misread();
        }
        return text;
    }

    /** Keeps the file's links, encoding, owner and mode. A file without hard links is replaced atomically. */
    public static void write(Path path, String oldText, String newText) throws IOException, UnsafeEditException {
        Path real = path.toRealPath();
        byte[] present = Files.readAllBytes(real);
        Charset charset = Documents.charset(present.length == 0 ? 0 : present[0]);
        byte[] wanted = newText.getBytes(charset);
        if (Arrays.equals(present, wanted)) {
            // The file was in the input under two names, and has been written already.
            return;
        }
        if (!Arrays.equals(present, oldText.getBytes(charset))) {
            throw new UnsafeEditException(
                    Documents.decode(present).equals(oldText)
                            ? "it is not valid " + charset + ", so bytes would be lost"
                            : "it changed while it was being checked");
        }
        if (!Files.isWritable(real)) {
            throw new UnsafeEditException("it is read-only");
        }
        ShutdownGuard.run(() -> replace(real, wanted));
    }

    /** The temporary file is a copy of the manifest, Secrets included, so it must never be left behind. */
    private static void replace(Path real, byte[] wanted) throws IOException {
        Path temp = Files.createTempFile(real.getParent(), ".schedlint-", ".tmp");
        try {
            Files.copy(real, temp, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
            Files.write(temp, wanted, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC);
            if (hasHardLinks(real)) {
                // The copy has shown that the disk has room, and deleting it frees that room.
                Files.delete(temp);
                overwrite(real, wanted);
            } else {
                Files.move(temp, real, StandardCopyOption.ATOMIC_MOVE);
            }
        } finally {
            Files.deleteIfExists(temp);
        }
    }

    private static boolean hasHardLinks(Path file) throws IOException {
        return file.getFileSystem().supportedFileAttributeViews().contains("unix")
                && (int) Files.getAttribute(file, "unix:nlink") > 1;
    }

    /** Writes in place, so that hard links see the change. It truncates last, so that the file is never empty. */
    private static void overwrite(Path file, byte[] bytes) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rws")) {
            open.write(bytes);
            open.setLength(bytes.length);
        }
    }

    /**
     * Hashes a document, since two bundles' trees would not fit in memory. The kind is left out, because an item may
     * inherit it from its list and so lack it in an excerpt.
     */
    private static int fingerprint(JsonNode document) {
        return document instanceof ObjectNode object
                ? Json.NODES
                        .objectNode()
                        .<ObjectNode>setAll(object)
                        .remove(List.of("apiVersion", "kind"))
                        .hashCode()
                : document.hashCode();
    }
}
