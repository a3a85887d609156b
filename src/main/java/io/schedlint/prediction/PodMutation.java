package io.schedlint.prediction;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.json.Json;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.engine.admission.PodAdmission;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.InjectedContainers;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How a pod differs from its template, beyond the changes that schedlint expects admission to make. */
final class PodMutation {
    private final List<String> changes = new ArrayList<>();
    private final ObjectNode declaration = Json.NODES.objectNode();

    private PodMutation(PodSpec expected, PodSpec actual) {
        tolerations(expected.nodeRules(), actual.nodeRules());
        selector(expected.nodeRules(), actual.nodeRules());
        if (!actual.schedulerName().equals(expected.schedulerName())) {
            changes.add("set the scheduler to " + actual.schedulerName());
            declaration.put("schedulerName", actual.schedulerName());
        }
        InjectedContainers injected = InjectedContainers.into(expected.sizing(), actual.sizing());
        injected.containers().forEach(container -> container("containers", container));
        injected.initContainers().forEach(container -> container("initContainers", container));
        Resources request = injected.addedTo(expected.sizing()).request();
        for (String resource : request.max(actual.sizing().request()).names()) {
            Quantity found = actual.sizing().request().get(resource);
            if (found.compareTo(request.get(resource)) != 0) {
                changes.add("changed the request for " + resource + " from "
                        + Prose.amount(resource, request.get(resource)) + " to " + Prose.amount(resource, found));
            }
        }
    }

    /** Compares the pod with the workload's closest template. Returns null if nothing differs. */
    static @Nullable PodMutation of(ClusterView view, Workload stored, Pod pod) {
        Assumptions known = Assumptions.likeliest(view, stored.namespace(), false);
        return stored.bySet().stream()
                .map(part -> new PodMutation(
                        PodAdmission.admit(view, part, known, pod).pod().spec(), pod.spec()))
                .min(Comparator.comparingInt(mutation -> mutation.changes.size()))
                .filter(mutation -> !mutation.changes.isEmpty())
                .orElse(null);
    }

    /** Such as "something added the toleration spot:NoSchedule". */
    String describe() {
        return "something " + String.join(", ", changes);
    }

    /** The {@code podAdditions} setting that declares this mutation; empty if nothing was added. */
    String setting(String namespace) {
        if (declaration.isEmpty()) {
            return "";
        }
        ObjectNode entry = Json.NODES.objectNode();
        entry.putArray("namespaces").add(namespace);
        entry.setAll(declaration);
        return "podAdditions: [" + Json.text(entry) + "]";
    }

    private void tolerations(NodeRules expected, NodeRules actual) {
        for (Toleration added : actual.tolerations()) {
            // Kubernetes adds the tolerations for node conditions by itself.
            if (!expected.tolerations().contains(added) && !added.key().startsWith("node.kubernetes.io/")) {
                changes.add("added the toleration " + added);
                ObjectNode entry = declaration.withArrayProperty("tolerations").addObject();
                String operator = added.match().name();
                putUnlessEmpty(entry, "key", added.key());
                entry.put("operator", operator.charAt(0) + operator.substring(1).toLowerCase(Locale.ROOT));
                putUnlessEmpty(entry, "value", added.value());
                putUnlessEmpty(entry, "effect", added.effect());
            }
        }
    }

    private void selector(NodeRules expected, NodeRules actual) {
        new TreeMap<>(actual.nodeSelector()).forEach((key, value) -> {
            if (!expected.nodeSelector().containsKey(key)) {
                changes.add("added the selector " + key + "=" + value);
                declaration.withObjectProperty("nodeSelector").put(key, value);
            }
        });
        new TreeMap<>(expected.nodeSelector()).forEach((key, value) -> {
            String found = actual.nodeSelector().get(key);
            if (!value.equals(found)) {
                changes.add(
                        found == null
                                ? "removed the selector " + key + "=" + value
                                : "changed the selector " + key + " from " + value + " to " + found);
            }
        });
        // The affinity of a DaemonSet pod is replaced by a matchFields term that ties it to its node.
        boolean isPinned =
                actual.affinity().stream().anyMatch(term -> !term.fields().isEmpty());
        if (!isPinned && !expected.affinity().equals(actual.affinity())) {
            changes.add("changed the required node affinity");
        }
    }

    private void container(String list, Container container) {
        changes.add("added the container " + container.name());
        ObjectNode entry = declaration.withArrayProperty(list).addObject().put("name", container.name());
        putUnlessEmpty(entry, "restartPolicy", container.sidecar() ? "Always" : "");
        Map<String, Resources> sides =
                new TreeMap<>(Map.of("requests", container.requests(), "limits", container.limits()));
        sides.forEach((side, resources) -> resources
                .amounts()
                .forEach((name, amount) -> entry.withObjectProperty("resources")
                        .withObjectProperty(side)
                        .put(name, amount.toString())));
    }

    private static void putUnlessEmpty(ObjectNode entry, String name, String value) {
        if (!value.isEmpty()) {
            entry.put(name, value);
        }
    }
}
