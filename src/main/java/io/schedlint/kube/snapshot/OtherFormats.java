package io.schedlint.kube.snapshot;

import io.schedlint.document.InputException;
import io.schedlint.document.text.Documents;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recognises the files that people give as a snapshot and that cannot be read as one, to say what to do with them. */
final class OtherFormats {
    /** The first bytes of gzip, zip, xz, zstd and bzip2. */
    private static final List<String> ARCHIVES = List.of("1f8b", "504b0304", "fd377a58", "28b52ffd", "425a68");

    private static final String LOGS = "\n==== START logs for ";

    private OtherFormats() {}

    /** Null if the file is none of them, or cannot be read a second time. */
    static @Nullable InputException explain(Path file) {
        if (!Files.isRegularFile(file)) {
            return null;
        }
        try (InputStream start = Files.newInputStream(file);
                InputStream whole = Files.newInputStream(file)) {
            byte[] first = start.readNBytes(4);
            if (file.toString().endsWith(".tar")
                    || ARCHIVES.stream().anyMatch(HexFormat.of().formatHex(first)::startsWith)) {
                return new InputException(
                        file + " is an archive: unpack it, and give --snapshot the folder or file inside it");
            }
            return first.length > 0
                            && hasLogs(new BufferedReader(new InputStreamReader(whole, Documents.charset(first[0]))))
                    ? new InputException(
                            file + " is from kubectl cluster-info dump, which prints logs between its lists:"
                                    + " run kubectl cluster-info dump --all-namespaces --output-directory DIR and give --snapshot DIR,"
                                    + " or use schedlint snapshot")
                    : null;
        } catch (IOException e) {
            return null;
        }
    }

    /** Goes by characters, because a line may be too long for the heap. */
    private static boolean hasLogs(Reader text) throws IOException {
        int matched = 0;
        for (int next = text.read(); next >= 0 && matched < LOGS.length(); next = text.read()) {
            matched = next == LOGS.charAt(matched) ? matched + 1 : next == '\n' ? 1 : 0;
        }
        return matched == LOGS.length();
    }
}
