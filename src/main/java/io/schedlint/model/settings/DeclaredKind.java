package io.schedlint.model.settings;

import io.schedlint.model.Kind;
import io.schedlint.model.workload.OperatorPodSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An entry of the setting workloadKinds. docs/reference/settings.md describes each field; an absent pointer is empty.
 *
 * @param versions empty for whichever is served
 */
public record DeclaredKind(
        Kind kind,
        String resource,
        List<String> versions,
        OperatorPodSet.Runs runs,
        boolean exact,
        String suspend,
        List<String> finishedWhen,
        List<DeclaredSet> podSets) {
    /** In a JSON Pointer, this stands for every element of a list or map. */
    public static final String EACH = "/*";

    public record DeclaredSet(
            String name,
            String template,
            Map<String, String> fields,
            String container,
            String replicas,
            int defaultReplicas,
            String atLeast,
            String atMost,
            String times,
            String volumeClaimTemplates,
            Map<String, String> labels) {
        /** The pointers that it reads from a custom resource, except those of the template and the claims. */
        public List<String> pointers() {
            return Stream.concat(Stream.of(name, replicas, atLeast, atMost, times), fields.values().stream())
                    .filter(pointer -> pointer.startsWith("/"))
                    .toList();
        }

        /** The pointer to the list or map that has one pod set per element; empty if there is only one pod set. */
        public String collection() {
            return Stream.concat(Stream.of(template), pointers().stream())
                    .filter(pointer -> pointer.contains(EACH))
                    .map(pointer -> pointer.substring(0, pointer.indexOf(EACH)))
                    .findFirst()
                    .orElse("");
        }
    }

    public static String usualResource(Kind kind) {
        return kind.title().toLowerCase(Locale.ROOT) + "s";
    }

    /** A kind of which only the name is known. */
    public static DeclaredKind bare(Kind kind) {
        return new DeclaredKind(
                kind, usualResource(kind), List.of(), OperatorPodSet.Runs.ON_DEMAND, false, "", List.of(), List.of());
    }
}
