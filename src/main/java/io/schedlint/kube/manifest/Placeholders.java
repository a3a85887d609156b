package io.schedlint.kube.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.model.workload.PatchOperation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the <code>${VARIABLE}</code>s that Flux or envsubst has yet to fill in, where a verdict could depend on them. */
public final class Placeholders {
    /** Its first group is the variable's name. */
    public static final Pattern PATTERN = Pattern.compile("\\$\\{#?([A-Za-z_]\\w*)[^}\\n]*}");

    /** The fields that say what a container runs, and not where or whether. */
    private static final Set<String> HARMLESS_FIELDS = Set.of(
            "env",
            "envFrom",
            "command",
            "args",
            "image",
            "imagePullPolicy",
            "imagePullSecrets",
            "workingDir",
            "lifecycle",
            "livenessProbe",
            "readinessProbe",
            "startupProbe",
            "volumeMounts",
            "configMap",
            "secret",
            "projected",
            "nfs",
            "hostname",
            "subdomain",
            "hostAliases",
            "dnsConfig",
            "schedule",
            "timeZone");

    /** The annotations, and the labels of the object itself, that something acts on before a pod is placed. */
    private static final Pattern ACTIVE_KEYS = Pattern.compile(
            "kueue|pod-security|scheduler|storage-?class|inject|sidecar|istio|linkerd|openshift|hook|sync-wave|autoscaling");

    /** @param path the keys and indices that lead to the field */
    public record Found(List<String> path, String variable) {
        String pointer() {
            return path.stream().map(PatchOperation::step).collect(Collectors.joining());
        }
    }

    private Placeholders() {}

    /** Those in fields of a Kubernetes object that may matter for scheduling. */
    public static List<Found> in(JsonNode object) {
        return all(object).stream().filter(found -> matters(found.path())).toList();
    }

    /** Those in any value or key of a tree. */
    public static List<Found> all(JsonNode tree) {
        List<Found> found = new ArrayList<>();
        collect(tree, new ArrayList<>(), found);
        return found;
    }

    private static void collect(JsonNode node, List<String> path, List<Found> found) {
        if (node.isTextual()) {
            collect(node.asText(), path, found);
        }
        for (int index = 0; node.isArray() && index < node.size(); index++) {
            path.add(Integer.toString(index));
            collect(node.get(index), path, found);
            path.remove(path.size() - 1);
        }
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            path.add(field.getKey());
            collect(field.getKey(), path, found);
            collect(field.getValue(), path, found);
            path.remove(path.size() - 1);
        }
    }

    private static void collect(String text, List<String> path, List<Found> found) {
        if (text.contains("${")) {
            PATTERN.matcher(text).results().forEach(match -> found.add(new Found(List.copyOf(path), match.group(1))));
        }
    }

    /** Whether a field of a Kubernetes object may matter for scheduling. */
    private static boolean matters(List<String> path) {
        String key = path.get(path.size() - 1);
        String parent = path.size() < 2 ? "" : path.get(path.size() - 2);
        if (parent.equals("annotations") || (parent.equals("labels") && path.size() == 3)) {
            return ACTIVE_KEYS.matcher(key).find();
        }
        if (parent.equals("labels") && key.endsWith("version")) {
            return false;
        }
        // A label may be called "env" too.
        boolean isLabel = parent.equals("labels") || parent.equals("matchLabels") || parent.equals("nodeSelector");
        return isLabel || Collections.disjoint(path, HARMLESS_FIELDS);
    }
}
