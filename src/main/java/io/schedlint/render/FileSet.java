package io.schedlint.render;

import io.schedlint.document.InputException;
import io.schedlint.document.text.Documents;
import io.schedlint.kube.manifest.Bundle;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The contents of the files that one run of a tool reads, by their paths relative to one folder. */
public final class FileSet {
    private static final int MOST_ENTRIES = 50_000;

    private final SortedMap<Path, byte[]> contents = new TreeMap<>();
    private long bytes;
    private int entries;

    /** The files below a folder. Links are followed, as Helm follows them. */
    public static FileSet below(FileTree files, Path folder) {
        FileSet set = new FileSet();
        set.addFolder(files, folder, Path.of(""));
        return set;
    }

    public void addFolder(FileTree files, Path folder, Path target) {
        for (Path entry : files.list(folder)) {
            Path name = target.resolve(entry.getFileName());
            if (++entries > MOST_ENTRIES) {
                throw new InputException(files.name(folder) + " holds more than " + MOST_ENTRIES + " files");
            } else if (files.isFile(entry)) {
                put(name, files.bytes(entry));
            } else if (files.isFolder(entry) && !entry.endsWith(".git")) {
                addFolder(files, entry, name);
            }
        }
    }

    public void put(Path path, byte[] content) {
        bytes += content.length;
        if (bytes > Bundle.MOST_BYTES) {
            throw new InputException("its files are larger than " + (Bundle.MOST_BYTES >> 20) + " MiB");
        }
        contents.put(path, content);
    }

    public void put(Path path, String text) {
        put(path, text.getBytes(StandardCharsets.UTF_8));
    }

    public Set<Path> paths() {
        return contents.keySet();
    }

    public boolean anyText(Predicate<String> test) {
        return contents.values().stream().map(Documents::decode).anyMatch(test);
    }

    public void writeTo(Path folder) throws IOException {
        for (Map.Entry<Path, byte[]> file : contents.entrySet()) {
            Path path = folder.resolve(file.getKey()).normalize();
            if (!path.startsWith(folder)) {
                throw new IOException(file.getKey() + " is outside its folder");
            }
            Files.createDirectories(path.getParent());
            Files.write(path, file.getValue());
        }
    }

    /** Equal for equal files at equal paths. */
    public String digest() {
        MessageDigest digest = sha256();
        contents.forEach((path, content) -> {
            digest.update((path + "\0" + content.length + "\0").getBytes(StandardCharsets.UTF_8));
            digest.update(content);
        });
        return HexFormat.of().formatHex(digest.digest());
    }

    /** The SHA-256 of a text, in hexadecimal. */
    public static String digest(String text) {
        return HexFormat.of().formatHex(sha256().digest(text.getBytes(StandardCharsets.UTF_8)));
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
