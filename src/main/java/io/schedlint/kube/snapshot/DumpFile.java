package io.schedlint.kube.snapshot;

import io.schedlint.kube.read.WatchedKind;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file of a dump, with what its path says about its contents.
 *
 * @param resource the plural name, such as pods
 * @param group null if the path does not say
 * @param namespace empty if the file is not about one namespace
 * @param isWhole whether the dump has all such objects, of that namespace or else of the cluster
 * @param isKubectls whether it follows the layout of kubectl's dump, which says little, so that other files match too
 */
record DumpFile(
        Path path, String resource, @Nullable String group, String namespace, boolean isWhole, boolean isKubectls) {
    private static final Pattern EXTENSION = Pattern.compile("\\.(json|ya?ml)$");

    /** Where a support bundle does not use Kubernetes' own name. */
    private static final Map<String, String> ALIASES =
            Map.of("pvs", "persistentvolumes", "pvcs", "persistentvolumeclaims", "resourcequota", "resourcequotas");

    /** @param form the end of a path, without its extension; a name in capitals stands for one step of it */
    private record Layout(String form, Pattern pattern, String resource, boolean isWhole) {
        Layout(String form, String resource, boolean isWhole) {
            this(form, Pattern.compile(".*/" + form.replaceAll("[A-Z]+", "(?<$0>[^/]+)")), resource, isWhole);
        }

        @Nullable
        String step(Matcher path, String name) {
            return form.contains(name) ? path.group(name) : null;
        }
    }

    private static final Layout KUBECTL = new Layout("NAMESPACE/RESOURCE", "", true);

    /** The first that matches counts. */
    private static final List<Layout> LAYOUTS = List.of(
            // A support bundle, which has no file for a namespace without objects of a custom kind.
            new Layout("cluster-resources/custom-resources/RESOURCE(/[^/]+)?", "", true),
            new Layout("cluster-resources/RESOURCE/NAMESPACE", "", true),
            new Layout("cluster-resources/RESOURCE", "", true),
            // must-gather and oc adm inspect.
            new Layout("cluster-scoped-resources/GROUP/RESOURCE(/[^/]+)?", "", true),
            new Layout("namespaces/NAMESPACE/pods/[^/]+/[^/]+", "pods", false),
            new Layout("namespaces/NAMESPACE/GROUP/RESOURCE/[^/]+", "", false),
            new Layout("namespaces/NAMESPACE/GROUP/RESOURCE", "", true),
            new Layout("namespaces/([^/]+)/\\1", "namespaces", false),
            KUBECTL);

    /** Null for a file that is neither JSON nor YAML. Of the folders above it, only the dump's own counts. */
    static @Nullable DumpFile of(Path root, Path path) {
        Matcher extension = EXTENSION.matcher(root.getFileName() + "/" + root.relativize(path));
        if (!extension.find()) {
            return null;
        }
        String stem =
                "/" + extension.replaceFirst("").replace(path.getFileSystem().getSeparator(), "/");
        for (Layout layout : LAYOUTS) {
            Matcher steps = layout.pattern().matcher(stem);
            if (steps.matches()) {
                String[] name = Objects.requireNonNullElse(layout.step(steps, "RESOURCE"), layout.resource())
                        .split("\\.", 2);
                String resource = name[0].replace("-", "").toLowerCase(Locale.ROOT);
                String group = name.length > 1 ? name[1] : layout.step(steps, "GROUP");
                return new DumpFile(
                        path,
                        ALIASES.getOrDefault(resource, resource),
                        "core".equals(group) ? "" : group,
                        Objects.requireNonNullElse(layout.step(steps, "NAMESPACE"), ""),
                        layout.isWhole(),
                        layout.equals(KUBECTL));
            }
        }
        return null;
    }

    boolean holds(WatchedKind kind) {
        // Without a group, "services" are Kubernetes' own and not Knative's.
        String meant = group == null && resource.equals("services") ? "" : group;
        return resource.equals(kind.plural())
                && (meant == null || meant.equals(kind.kind().group()));
    }
}
