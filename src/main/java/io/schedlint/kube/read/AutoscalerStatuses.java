package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.AutoscalerStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads cluster-autoscaler's status: YAML from version 1.30, and plain text before. */
final class AutoscalerStatuses {
    private static final Pattern SIZES =
            Pattern.compile("cloudProviderTarget=(\\d{1,9}) \\(minSize=\\d{1,9}, maxSize=(\\d{1,9})\\)");
    private static final Pattern REGISTERED = Pattern.compile("\\bregistered=(\\d{1,9})");

    private AutoscalerStatuses() {}

    static AutoscalerStatus read(ObjectKey key, String text) {
        List<AutoscalerStatus.Group> groups =
                text.stripLeading().startsWith("Cluster-autoscaler status at") ? fromText(text) : fromYaml(text);
        return new AutoscalerStatus(key, groups == null ? List.of() : groups, groups != null);
    }

    /** Writes only the fields that are read. This drops the cloud's error messages, which may name accounts. */
    static String rewrite(AutoscalerStatus status) {
        ObjectNode yaml =
                Json.NODES.objectNode().put("autoscalerStatus", status.understood() ? "Running" : "Initializing");
        ArrayNode groups = yaml.putArray("nodeGroups");
        for (AutoscalerStatus.Group group : status.groups()) {
            groups.addObject()
                    .put("name", group.name())
                    .putObject("health")
                    .put("cloudProviderTarget", group.target())
                    .put("maxSize", group.maxSize())
                    .putObject("nodeCounts")
                    .putObject("registered")
                    .put("total", group.registered());
        }
        return Json.text(yaml);
    }

    private static @Nullable List<AutoscalerStatus.Group> fromYaml(String text) {
        try {
            Field status = Field.strict(Documents.single(text, "status").value());
            boolean running = status.get("autoscalerStatus")
                    .word(status.get("nodeGroups").isPresent() ? "Running" : "")
                    .equals("Running");
            return running ? status.get("nodeGroups").list(AutoscalerStatuses::group) : null;
        } catch (InputException e) {
            return null;
        }
    }

    private static AutoscalerStatus.Group group(Field group) {
        Field health = group.get("health");
        int target = health.get("cloudProviderTarget").count(0);
        return new AutoscalerStatus.Group(
                group.get("name").node().asText(),
                target,
                health.get("maxSize").required().count(0),
                health.get("nodeCounts").get("registered").get("total").count(target));
    }

    private static @Nullable List<AutoscalerStatus.Group> fromText(String text) {
        int start = text.indexOf("NodeGroups:");
        if (start < 0) {
            return text.contains("Cluster-wide:") ? List.of() : null;
        }
        List<AutoscalerStatus.Group> groups = new ArrayList<>();
        String name = null;
        for (String line : text.substring(start).lines().map(String::strip).toList()) {
            Matcher sizes = SIZES.matcher(line);
            if (line.startsWith("Name:")) {
                if (name != null) {
                    return null;
                }
                name = line.substring("Name:".length()).strip();
            } else if (name != null && sizes.find()) {
                int target = Integer.parseInt(sizes.group(1));
                Matcher registered = REGISTERED.matcher(line);
                groups.add(new AutoscalerStatus.Group(
                        name,
                        target,
                        Integer.parseInt(sizes.group(2)),
                        registered.find() ? Integer.parseInt(registered.group(1)) : target));
                name = null;
            }
        }
        // A group without sizes might be one that can grow.
        return name == null ? List.copyOf(groups) : null;
    }
}
