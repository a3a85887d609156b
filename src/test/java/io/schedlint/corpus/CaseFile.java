package io.schedlint.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.testing.Io;
import io.schedlint.testing.TestDocuments;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A written case. Its author gives the {@code cluster} (a list of objects), the manifests {@code before} (for an update)
 * and {@code workload}, and any {@code mentions}. The recorder adds {@code truth} and {@code snapshot} below them.
 */
record CaseFile(Path path, JsonNode content) {
    static final Path FOLDER = Path.of("src/test/resources/corpus/written");

    private static final String SUFFIX = ".yaml";
    private static final String DIVIDER = "# From here on, written by bin/record.\n";
    private static final Set<String> KEYS = Set.of("cluster", "before", "workload", "mentions", "truth", "snapshot");

    static List<CaseFile> all() {
        return Io.unchecked(() -> {
            try (Stream<Path> files = Files.list(FOLDER)) {
                return files.filter(file -> file.toString().endsWith(SUFFIX))
                        .sorted()
                        .map(CaseFile::read)
                        .toList();
            }
        });
    }

    static CaseFile named(String name) {
        return read(FOLDER.resolve(name + SUFFIX));
    }

    static CaseFile read(Path path) {
        if (!Files.isRegularFile(path)) {
            throw new IllegalArgumentException("there is no file " + path);
        }
        List<ObjectNode> documents = TestDocuments.objects(Io.read(path));
        if (documents.size() != 1
                || !documents.get(0).path("cluster").isArray()
                || !documents.get(0).path("workload").isTextual()) {
            throw new IllegalArgumentException(path + " needs a list under cluster, and a text under workload");
        }
        ObjectNode content = documents.get(0);
        // A misspelt key would quietly test less.
        content.fieldNames().forEachRemaining(key -> {
            if (!KEYS.contains(key)) {
                throw new IllegalArgumentException(path + " has the unknown key " + key);
            }
        });
        return new CaseFile(path, content);
    }

    String name() {
        return path.getFileName().toString().replace(SUFFIX, "");
    }

    List<JsonNode> cluster() {
        return content.get("cluster").valueStream().toList();
    }

    /** Empty unless the case is an update. */
    String before() {
        return content.path("before").asText();
    }

    String workload() {
        return content.get("workload").asText();
    }

    /** Replaces an earlier recording, and keeps the author's text as it is. */
    void write(CaseRecorder.Recording recording) {
        String text = Io.read(path);
        String written = text.contains(DIVIDER) ? text.substring(0, text.indexOf(DIVIDER)) : text;
        String truth = recording
                .truth()
                .propertyStream()
                .map(field -> "  " + field.getKey() + ": " + TestDocuments.line(field.getValue()) + "\n")
                .collect(Collectors.joining());
        String snapshot = recording.snapshot().stream()
                .map(object -> "  - " + TestDocuments.line(object) + "\n")
                .collect(Collectors.joining());
        Io.write(path, written.stripTrailing() + "\n\n" + DIVIDER + "truth:\n" + truth + "snapshot:\n" + snapshot);
    }
}
