package io.schedlint.kube.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.advice.text.Prose;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.kube.api.ServedApis;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the folder of {@code kubectl cluster-info dump}, a support bundle or must-gather. A kind counts as read only if
 * the dump lists it for the whole cluster, or for every namespace that is known to exist.
 */
final class DumpReader {
    private static final int DEEPEST = 10;
    private static final String VERSION = "cluster-info/cluster_version.json";
    private static final String WHOLE_CLUSTER = "";

    /** Every cluster has these, so a dump without one of them was limited to some namespaces. */
    private static final Set<String> USUAL_NAMESPACES =
            Set.of("default", "kube-system", "kube-public", "kube-node-lease");

    private final Path folder;
    private final LoadedCluster.Builder cluster;
    private final Map<Kind, Set<String>> listed = new HashMap<>();
    private final Set<String> namespaces = new TreeSet<>(USUAL_NAMESPACES);
    private final Set<Kind> broken = new HashSet<>();
    private final List<String> faults = new ArrayList<>();

    private DumpReader(Path folder, LoadedCluster.Builder cluster) {
        this.folder = folder;
        this.cluster = cluster;
    }

    /** @throws InputException if the folder holds no dump, or several */
    static LoadedCluster load(Path folder, LoadedCluster.Builder cluster) {
        try {
            new DumpReader(folder, cluster).read();
        } catch (IOException e) {
            throw InputException.cannot("read the dump " + folder, e);
        } catch (UncheckedIOException e) {
            throw InputException.cannot("read the dump " + folder, Objects.requireNonNull(e.getCause()));
        }
        return cluster.build();
    }

    private void read() throws IOException {
        Path root = folder.toRealPath();
        List<DumpFile> files;
        try (Stream<Path> paths = Files.walk(root, DEEPEST)) {
            files = paths.filter(Files::isRegularFile)
                    .sorted()
                    .map(path -> DumpFile.of(root, path))
                    .filter(Objects::nonNull)
                    .toList();
        }
        if (files.stream().allMatch(file -> kindIn(file) == null)) {
            throw new InputException(folder + " is not a cluster dump: give the folder of kubectl cluster-info dump"
                    + " --output-directory, a support bundle or must-gather, or a file from schedlint snapshot");
        }
        // Lists that someone has added count in any dump, if they are at its top.
        if (files.stream().anyMatch(file -> !file.isKubectls() && kindIn(file) != null)) {
            files = files.stream()
                    .filter(file -> !file.isKubectls()
                            || root.equals(file.path().getParent())
                            || file.path().endsWith(VERSION))
                    .toList();
        }
        Path top = top(files, root);
        for (DumpFile file : files) {
            Path parent = file.path().getParent();
            boolean isAtTop = file.isKubectls() && (root.equals(parent) || top.equals(parent));
            String namespace = isAtTop ? WHOLE_CLUSTER : file.namespace();
            WatchedKind kind = kindIn(file);
            if (kind == null) {
                readFacts(file, namespace);
            } else {
                readObjects(file, kind, namespace);
            }
        }
        faults.stream().limit(Prose.MOST_LISTED).forEach(fault -> cluster.warn(fault));
        namespaces.addAll(cluster.namespaces);
        cluster.kinds.all().forEach(this::markIfUnread);
    }

    /** The folder that has the list of nodes. */
    private Path top(List<DumpFile> files, Path root) {
        List<Path> found = files.stream()
                .filter(file -> file.holds(WatchedKinds.of(Kind.NODE)) && file.group() == null)
                .map(file -> Objects.requireNonNull(file.path().getParent()))
                .distinct()
                .toList();
        if (found.size() > 1) {
            throw new InputException("%s contains several dumps, such as %s and %s: give one of them"
                    .formatted(
                            folder,
                            folder.resolve(root.relativize(found.get(0))),
                            folder.resolve(root.relativize(found.get(1)))));
        }
        return found.isEmpty() ? root : found.get(0);
    }

    private @Nullable WatchedKind kindIn(DumpFile file) {
        return cluster.kinds.all().stream().filter(file::holds).findFirst().orElse(null);
    }

    private void readObjects(DumpFile file, WatchedKind kind, String namespace) {
        if (kind.isNamespaced() && !namespace.isEmpty()) {
            namespaces.add(namespace);
        }
        boolean isRead = add(file, kind.apiVersion(), kind.kind().title());
        if (file.isWhole() && isRead) {
            listed.computeIfAbsent(kind.kind(), unused -> new HashSet<>())
                    .add(kind.isNamespaced() ? namespace : WHOLE_CLUSTER);
        } else if (file.isWhole()) {
            broken.add(kind.kind());
        }
    }

    private void readFacts(DumpFile file, String namespace) {
        if (file.resource().equals("secrets") && file.isKubectls() && namespace.isEmpty()) {
            add(file, "v1", "Secret");
        } else if (file.resource().equals("customresourcedefinitions")) {
            add(file, "apiextensions.k8s.io/v1", "CustomResourceDefinition");
        } else if (file.path().endsWith("cluster-resources/resources.json")) {
            readDiscovery(json(file));
        } else if (file.path().endsWith(VERSION)) {
            Optional.ofNullable(
                            KubernetesVersion.parse(json(file).path("string").asText()))
                    .ifPresent(cluster::servedBy);
        }
    }

    /** The tools that redact a dump sometimes break a file, and the rest is still of use. */
    private boolean add(DumpFile file, String apiVersion, String kind) {
        try {
            SnapshotReader.addPart(file.path(), apiVersion, kind, cluster);
            return true;
        } catch (InputException e) {
            faults.add(String.valueOf(e.getMessage()));
            return false;
        }
    }

    private JsonNode json(DumpFile file) {
        try {
            return Json.read(Files.readAllBytes(file.path()));
        } catch (IOException e) {
            faults.add(file.path() + ": it cannot be read as JSON");
            return Json.NODES.missingNode();
        }
    }

    private void readDiscovery(JsonNode lists) {
        Set<String> names = new HashSet<>();
        for (JsonNode list : lists) {
            ServedApis.add(
                    list.path("groupVersion").asText(), list.path("resources").findValuesAsText("kind"), names);
        }
        if (names.contains("v1")) {
            cluster.serves(new ServedApis(List.copyOf(names), true));
        }
    }

    private void markIfUnread(WatchedKind kind) {
        if (broken.contains(kind.kind())) {
            cluster.unreadable(kind.kind(), "a file in the dump that lists them cannot be parsed");
            return;
        }
        Set<String> scopes = listed.getOrDefault(kind.kind(), Set.of());
        if (scopes.contains(WHOLE_CLUSTER) || scopes.containsAll(namespaces) || cluster.isKnownNotToServe(kind)) {
            return;
        }
        List<String> lacking =
                namespaces.stream().filter(name -> !scopes.contains(name)).toList();
        cluster.unreadable(
                kind.kind(),
                scopes.isEmpty()
                        ? "the dump does not list them"
                        : "the dump lists them for only some namespaces, and not for " + Prose.list(lacking));
    }
}
