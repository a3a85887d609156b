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

    private static final Pattern TEXT_OF_UNHEALTHY = Pattern.compile("Health:\\s+Unhealthy");
    private static final Pattern TEXT_OF_BACKOFF = Pattern.compile("ScaleUp:\\s+Backoff");
    private static final String HEALTHY = "Healthy";
    private static final String UNHEALTHY = "Unhealthy";
    private static final String BACKOFF = "Backoff";

    private AutoscalerStatuses() {}

    static AutoscalerStatus read(ObjectKey key, String text) {
        AutoscalerStatus status = text.stripLeading().startsWith("Cluster-autoscaler status at")
                ? fromText(key, text)
                : fromYaml(key, text);
        return status != null ? status : new AutoscalerStatus(key, List.of(), false, true);
    }

    /** Writes only the fields that are read. This drops the cloud's error messages, which may name accounts. */
    static String rewrite(AutoscalerStatus status) {
        ObjectNode yaml =
                Json.NODES.objectNode().put("autoscalerStatus", status.understood() ? "Running" : "Initializing");
        yaml.putObject("clusterWide")
                .putObject("health")
                .put("status", status.isClusterHealthy() ? HEALTHY : UNHEALTHY);
        ArrayNode groups = yaml.putArray("nodeGroups");
        for (AutoscalerStatus.Group group : status.groups()) {
            ObjectNode saved = groups.addObject().put("name", group.name());
            saved.putObject("health")
                    .put("status", group.health() == AutoscalerStatus.Health.UNHEALTHY ? UNHEALTHY : HEALTHY)
                    .put("cloudProviderTarget", group.target())
                    .put("maxSize", group.maxSize())
                    .putObject("nodeCounts")
                    .putObject("registered")
                    .put("total", group.registered());
            if (group.health() == AutoscalerStatus.Health.BACKOFF) {
                saved.putObject("scaleUp").put("status", BACKOFF);
            }
        }
        return Json.text(yaml);
    }

    private static @Nullable AutoscalerStatus fromYaml(ObjectKey key, String text) {
        try {
            Field status = Field.strict(Documents.single(text, "status").value());
            boolean running = status.get("autoscalerStatus")
                    .word(status.get("nodeGroups").isPresent() ? "Running" : "")
                    .equals("Running");
            boolean isHealthy = !status.at("/clusterWide/health/status").text().equals(UNHEALTHY);
            return running
                    ? new AutoscalerStatus(
                            key, status.get("nodeGroups").list(AutoscalerStatuses::group), true, isHealthy)
                    : null;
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
                health.get("nodeCounts").get("registered").get("total").count(target),
                health(
                        health.get("status").text().equals(UNHEALTHY),
                        group.at("/scaleUp/status").text().equals(BACKOFF)));
    }

    private static AutoscalerStatus.Health health(boolean isUnhealthy, boolean isInBackoff) {
        if (isInBackoff) {
            return AutoscalerStatus.Health.BACKOFF;
        }
        return isUnhealthy ? AutoscalerStatus.Health.UNHEALTHY : AutoscalerStatus.Health.HEALTHY;
    }

    private static @Nullable AutoscalerStatus fromText(ObjectKey key, String text) {
        if (!text.contains("Cluster-wide:") && !text.contains("NodeGroups:")) {
            return null;
        }
        String[] sections = text.split("(?m)^[ \\t]*Name:", -1);
        List<AutoscalerStatus.Group> groups = new ArrayList<>();
        for (String section : List.of(sections).subList(1, sections.length)) {
            Matcher sizes = SIZES.matcher(section);
            if (!sizes.find()) {
                // A group without sizes might be one that can grow.
                return null;
            }
            int target = Integer.parseInt(sizes.group(1));
            Matcher registered = REGISTERED.matcher(section);
            groups.add(new AutoscalerStatus.Group(
                    section.lines().findFirst().orElseThrow().strip(),
                    target,
                    Integer.parseInt(sizes.group(2)),
                    registered.find() ? Integer.parseInt(registered.group(1)) : target,
                    health(
                            TEXT_OF_UNHEALTHY.matcher(section).find(),
                            TEXT_OF_BACKOFF.matcher(section).find())));
        }
        return new AutoscalerStatus(
                key,
                List.copyOf(groups),
                true,
                !TEXT_OF_UNHEALTHY.matcher(sections[0]).find());
    }
}
