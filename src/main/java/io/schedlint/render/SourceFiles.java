package io.schedlint.render;

import io.schedlint.document.InputException;
import io.schedlint.document.text.Documents;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.manifest.ManifestFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Reads the files of a chart or kustomization, and links them into a temporary copy of it. */
public final class SourceFiles {
    private SourceFiles() {}

    /** A pipe, such as the shell's {@code <(sops -d values.yaml)}, gets no path: it can be read only once. */
    public static ManifestFile read(Path path) {
        try (InputStream bytes = Files.newInputStream(path)) {
            return new ManifestFile(
                    path.toString(), Files.isRegularFile(path) ? path : null, text(bytes, path.toString()));
        } catch (IOException e) {
            throw InputException.cannot("read " + path, e);
        }
    }

    public static String text(InputStream stream, String name) throws IOException {
        return Documents.decode(bytes(stream, name));
    }

    static byte[] bytes(InputStream stream, String name) throws IOException {
        byte[] bytes = stream.readNBytes(Bundle.MOST_BYTES + 1);
        if (bytes.length > Bundle.MOST_BYTES) {
            throw new InputException(name + ": the input is larger than " + (Bundle.MOST_BYTES >> 20) + " MiB");
        }
        return bytes;
    }

    /** Symlinks each entry of a folder that the copy lacks. Nothing may be written to the copy afterwards. */
    public static void linkRest(Path folder, Path copy) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.toList()) {
                Path link = copy.resolve(entry.getFileName());
                if (!Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
                    Files.createSymbolicLink(link, entry.toAbsolutePath());
                }
            }
        }
    }

    /** Deletes a temporary folder if it exists. The walk does not follow the links that lead to the user's files. */
    public static void deleteTree(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        } catch (IOException | UncheckedIOException e) {
            // The leftovers are in a private folder, and are no reason to fail the command.
        }
    }
}
