package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.model.pod.AutoscalerFlags;
import io.schedlint.model.pod.Pod;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Reads cluster-autoscaler's flags from a pod. No other argument is kept or saved, since arguments may hold secrets. */
final class AutoscalerArguments {
    static final String FIELDS = "spec{containers{command args}}";

    private static final String MAX_NODES = "--max-nodes-total";
    private static final String EXPENDABLE = "--expendable-pods-priority-cutoff";
    private static final Pattern FLAG =
            Pattern.compile("(" + MAX_NODES + "|" + EXPENDABLE + ")[= ]\\s*(-?\\d{1,9})\\b");

    private AutoscalerArguments() {}

    static AutoscalerFlags read(Field pod) {
        StringJoiner line = new StringJoiner(" ");
        for (JsonNode container : pod.node().path("spec").path("containers")) {
            container.path("command").forEach(word -> line.add(word.asText()));
            container.path("args").forEach(word -> line.add(word.asText()));
        }
        if (line.length() == 0) {
            return AutoscalerFlags.DEFAULTS;
        }
        Map<String, Integer> flags = new HashMap<>();
        FLAG.matcher(line.toString())
                .results()
                .forEach(flag -> flags.put(flag.group(1), Integer.valueOf(flag.group(2))));
        return flags.isEmpty()
                ? AutoscalerFlags.DEFAULTS
                : new AutoscalerFlags(
                        Math.max(0, flags.getOrDefault(MAX_NODES, 0)),
                        flags.getOrDefault(EXPENDABLE, AutoscalerFlags.DEFAULTS.expendablePriority()));
    }

    static void save(Pod pod, ObjectNode saved) {
        AutoscalerFlags flags = pod.autoscalerFlags();
        if (!flags.equals(AutoscalerFlags.DEFAULTS) && saved.at("/spec/containers/0") instanceof ObjectNode container) {
            container
                    .putArray("args")
                    .add(MAX_NODES + "=" + flags.maxNodesTotal())
                    .add(EXPENDABLE + "=" + flags.expendablePriority());
        }
    }
}
