package io.schedlint.kube.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.InvalidFieldException;
import io.schedlint.document.text.Documents;
import io.schedlint.document.text.Syntax;
import io.schedlint.kube.read.KindSet;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Hook;
import io.schedlint.model.workload.Installer;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects of one release, from all of its files. */
public final class Bundle {
    /** The limit for all files together. */
    public static final int MOST_BYTES = 128 << 20;

    private static final String HELM_SOURCE = "# Source: ";
    private static final Pattern MANIFEST_NAME = Pattern.compile("(?i)[^.].*\\.(ya?ml|json)");

    /** An object that scheduling depends on. */
    public record Entry(ClusterObject object, ManifestLocation origin) {}

    private final KindSet kinds;
    private final String namespace;
    private final List<Entry> entries = new ArrayList<>();
    /** Maps each file to whether it was found in a folder. */
    private final Map<ManifestFile, Boolean> files = new LinkedHashMap<>();

    private final HookAnnotations hooks = new HookAnnotations();
    private final Set<ObjectKey> keys = new LinkedHashSet<>();

    private final Set<Path> seen = new HashSet<>();
    private final Set<Path> leftOut = new HashSet<>();
    private @Nullable InputException unknownValue;
    private int others;
    private int bytesLeft = MOST_BYTES;

    /** @param namespace the default for objects that do not name one */
    public Bundle(KindSet kinds, String namespace) {
        this.kinds = kinds;
        this.namespace = namespace;
    }

    public static Bundle of(String text, String namespace) {
        Bundle bundle = new Bundle(KindSet.BUILT_IN, namespace);
        bundle.add(new ManifestFile("manifest", null, text), false);
        bundle.checkAgainst(KubernetesVersion.ASSUMED);
        return bundle;
    }

    public static List<ClusterObject> objects(String text, String namespace) {
        return of(text, namespace).objects();
    }

    public List<ClusterObject> objects() {
        return entries.stream().map(Entry::object).toList();
    }

    /** In the order written. */
    public List<Entry> entries() {
        return entries;
    }

    /** @throws InputException for a value that the cluster's version is known to refuse */
    public void checkAgainst(KubernetesVersion version) {
        if (unknownValue != null && version.isKnown()) {
            throw unknownValue;
        }
    }

    /** When each object is applied, and by what. */
    public Map<ObjectKey, Hook> hooks() {
        return hooks.hooks();
    }

    /** The keys of all objects that are not workloads. An object of an unknown kind is assumed to be namespaced. */
    public Set<ObjectKey> keys() {
        return keys;
    }

    /** The objects that no Helm upgrade deletes. */
    public Set<ObjectKey> keptByHelm() {
        return hooks.keptByHelm();
    }

    /** How many objects were skipped because scheduling does not depend on their kind. */
    public int others() {
        return others;
    }

    /** The same input, after some of its files were rewritten. */
    public Bundle withTexts(Map<ManifestFile, String> texts) {
        Bundle bundle = new Bundle(kinds, namespace);
        files.forEach((file, found) ->
                bundle.add(new ManifestFile(file.name(), file.path(), texts.getOrDefault(file, file.text())), found));
        return bundle;
    }

    /** Excludes a file in a manifest folder, such as the snapshot, so that it is not read as a manifest. */
    public void leaveOut(Path file) {
        leftOut.add(file.toAbsolutePath().normalize());
    }

    public void addText(ManifestFile file) {
        add(file, false);
    }

    public void addStandardInput(InputStream bytes) {
        try {
            add(read(ManifestFile.STANDARD_INPUT, null, bytes), false);
        } catch (IOException e) {
            throw InputException.cannot("read standard input", e);
        }
    }

    /** Adds a file, or the YAML and JSON files under a folder in name order. Hidden files are skipped. */
    public void addPath(Path path) {
        addPath(path, false);
    }

    private void addPath(Path path, boolean found) {
        try {
            // A pipe, such as the shell's <(helm template), has no real path.
            boolean folder = Files.isDirectory(path);
            if ((folder || Files.isRegularFile(path)) && !seen.add(path.toRealPath())) {
                return;
            }
            if (folder) {
                addFolder(path);
                return;
            }
            try (InputStream bytes = Files.newInputStream(path)) {
                add(read(path.toString(), Files.isRegularFile(path) ? path : null, bytes), found);
            }
        } catch (IOException e) {
            throw InputException.cannot("read " + path, e);
        }
    }

    private void addFolder(Path folder) throws IOException {
        try (Stream<Path> listing = Files.list(folder)) {
            for (Path child : listing.sorted().toList()) {
                String name = child.getFileName().toString();
                boolean wanted = Files.isDirectory(child)
                        ? !name.startsWith(".")
                        : MANIFEST_NAME.matcher(name).matches();
                if (wanted && !leftOut.contains(child.toAbsolutePath().normalize())) {
                    addPath(child.normalize(), true);
                }
            }
        }
    }

    private ManifestFile read(String name, @Nullable Path path, InputStream stream) throws IOException {
        byte[] bytes = path != null && Files.size(path) > bytesLeft ? null : stream.readNBytes(bytesLeft + 1);
        if (bytes == null || bytes.length > bytesLeft) {
            throw new InputException(name + ": the input is larger than " + (MOST_BYTES >> 20) + " MiB");
        }
        bytesLeft -= bytes.length;
        return new ManifestFile(name, path, Documents.decode(bytes));
    }

    /** @param found the file was found in a folder, which may also hold files that are not manifests */
    private void add(ManifestFile file, boolean found) {
        files.put(file, found);
        Documents.each(file.text(), file.name(), document -> {
            if (!found || document.value().has("kind") || document.value().has("metadata")) {
                add(file, document);
            }
        });
    }

    private void add(ManifestFile file, Syntax document) {
        JsonNode value = document.value();
        if (!value.isObject()) {
            throw Documents.fault(
                    file.name(),
                    document.line(),
                    document.column(),
                    "this is not a Kubernetes object, which is a map with apiVersion and kind");
        }
        if (value.path("items").isArray() || value.path("kind").asText().equals("List")) {
            int nested = document.find("items");
            if (nested >= 0) {
                document.children().get(nested).children().forEach(item -> add(file, item));
            }
            return;
        }
        try {
            ClusterObject object = read(value, namespace);
            if (object == null) {
                return;
            }
            String template = helmTemplate(file.text(), document.start());
            if (unknownValue == null && object instanceof Workload workload) {
                workload.podSets().get(0).template().unmodelled().stream()
                        .filter(found -> found.reach() == Unmodelled.Reach.UNKNOWN_VALUE)
                        .forEach(found -> unknownValue = located(
                                file, document, new InvalidFieldException(found.pointer(), "", found.what(), true)));
            }
            hooks.add(object, value, null, !template.isEmpty());
            entries.add(new Entry(
                    object,
                    new ManifestLocation(
                            file, document.start(), document.end(), document.line(), document.column(), template)));
        } catch (InvalidFieldException e) {
            throw located(file, document, e);
        }
    }

    /**
     * Adds an object of a GitOps repository.
     *
     * @param entry says where the object is, and may amend it; it is called only if scheduling depends on the object
     * @throws InvalidFieldException if the API server would refuse the object
     */
    public void addRendered(
            JsonNode document, String defaultNamespace, Installer installer, Function<ClusterObject, Entry> entry) {
        ClusterObject object = read(document, defaultNamespace);
        if (object != null) {
            hooks.add(object, document, installer, false);
            entries.add(entry.apply(object));
        }
    }

    /** The key that a document would have as an object of this bundle. */
    public ObjectKey keyOf(JsonNode document, String defaultNamespace) {
        return new ObjectReader(kinds, defaultNamespace).key(document);
    }

    private @Nullable ClusterObject read(JsonNode document, String defaultNamespace) {
        ClusterObject object = new ObjectReader(kinds, defaultNamespace).read(document);
        if (object == null) {
            others++;
            keys.add(keyOf(document, defaultNamespace));
        } else if (!(object instanceof Workload)) {
            keys.add(object.key());
        }
        return object;
    }

    private static InputException located(ManifestFile file, Syntax document, InvalidFieldException fault) {
        InputException located = document.locate(file.name(), fault);
        String template = helmTemplate(file.text(), document.start());
        return template.isEmpty() ? located : new InputException(located.getMessage() + " (from " + template + ")");
    }

    /** Finds Helm's {@code # Source:} line among the comments just above a document. */
    public static String helmTemplate(String text, int start) {
        int end = start;
        while (end > 0 && text.charAt(end - 1) == '\n') {
            int begin = text.lastIndexOf('\n', end - 2) + 1;
            String line = text.substring(begin, end).strip();
            if (line.startsWith(HELM_SOURCE) && (begin == 0 || followsSeparator(text, begin))) {
                return line.substring(HELM_SOURCE.length());
            }
            if (!line.isEmpty() && !line.startsWith("#")) {
                break;
            }
            end = begin;
        }
        return "";
    }

    private static boolean followsSeparator(String text, int lineStart) {
        return text.substring(text.lastIndexOf('\n', lineStart - 2) + 1, lineStart)
                .contains("---");
    }
}
