package io.schedlint.kube;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.Advisor;
import io.schedlint.audit.Audit;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.autoscaling.PoolSources;
import io.schedlint.engine.Submission;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.settings.Settings;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Io;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Whatever one namespace stores, the verdicts of another stand, and the audit gets through. */
class TenantIsolationTest {
    private static final List<ObjectNode> SAMPLES = Stream.of("every-kind", "operators")
            .flatMap(file ->
                    TestDocuments.objects(Io.read(Path.of("src/test/resources/snapshot/" + file + ".yaml"))).stream())
            .filter(TenantIsolationTest::isATenants)
            .toList();

    /** Each gives the JSON text of a value, since some are too deep for a tree. */
    private static final List<Function<JsonNode, String>> ODDITIES = List.of(
            value -> '"' + "x".repeat(700_000) + '"',
            value -> "{\"" + "k".repeat(60_000) + "\":" + value + "}",
            value -> "[".repeat(9000) + "]".repeat(9000),
            value -> "{\"a\":".repeat(9000) + "1" + "}".repeat(9000),
            value -> "9".repeat(5000),
            value -> "2147483647",
            value -> "-1",
            value -> "null",
            value -> "[" + "{},".repeat(100_000) + "{}]",
            value -> repeated(value, 200),
            value -> repeated(value, 900),
            value -> repeated(value, 20_000));

    private static boolean isATenants(ObjectNode sample) {
        WatchedKind kind = WatchedKinds.find(
                sample.get("apiVersion").asText(), sample.get("kind").asText());
        return kind != null && kind.isNamespaced() && !PoolSources.OF_AUTOSCALERS.contains(kind.kind());
    }

    /** The first entry of a list or map many times over, under names that all have one hash code. */
    private static String repeated(JsonNode value, int times) {
        String entry = value.isEmpty() ? "\"1\"" : value.elements().next().toString();
        return IntStream.range(0, Math.min(times, 1_400_000 / (entry.length() + 35)))
                .mapToObj(number -> value.isArray() ? entry : '"' + colliding(number) + "\":" + entry)
                .collect(Collectors.joining(",", value.isArray() ? "[" : "{", value.isArray() ? "]" : "}"));
    }

    private static String colliding(int number) {
        return IntStream.range(0, 15)
                .mapToObj(bit -> (number >> bit & 1) == 0 ? "Aa" : "BB")
                .collect(Collectors.joining());
    }

    private static void addFields(JsonNode node, List<Map.Entry<ObjectNode, String>> fields) {
        node.fieldNames().forEachRemaining(name -> fields.add(Map.entry((ObjectNode) node, name)));
        node.forEach(child -> addFields(child, fields));
    }

    private static String odd(Random random) {
        ObjectNode object = SAMPLES.get(random.nextInt(SAMPLES.size())).deepCopy();
        ObjectNode metadata = object.withObject("/metadata").put("namespace", "tenant");
        if (object.at("/spec/nodeName").isTextual()) {
            object.withObject("/spec").put("nodeName", "theirs");
        }
        List<Map.Entry<ObjectNode, String>> fields = new ArrayList<>();
        addFields(object, fields);
        // The API server does check these.
        fields.removeIf(field -> (field.getKey().equals(object)
                        && List.of("apiVersion", "kind", "metadata").contains(field.getValue()))
                || (field.getKey().equals(metadata) && field.getValue().startsWith("name")));
        Map<String, String> texts = new HashMap<>();
        for (int change = 0; change < 2 && !fields.isEmpty(); change++) {
            Map.Entry<ObjectNode, String> field = fields.remove(random.nextInt(fields.size()));
            String mark = "odd-value-" + change;
            texts.put(
                    '"' + mark + '"',
                    ODDITIES.get(random.nextInt(ODDITIES.size()))
                            .apply(field.getKey().get(field.getValue())));
            field.getKey().put(field.getValue(), mark);
        }
        String text = object.toString();
        for (Map.Entry<String, String> odd : texts.entrySet()) {
            // Only once, since the other change may have repeated the mark.
            text = text.replaceFirst(odd.getKey(), Matcher.quoteReplacement(odd.getValue()));
        }
        return text;
    }

    @Property(seed = "22", tries = 60, shrinking = ShrinkingMode.OFF)
    void anotherNamespacesVerdictsStand(@ForAll long seed) {
        Random random = new Random(seed);
        String items = Stream.concat(
                        Stream.generate(() -> odd(random)).limit(8),
                        Scenario.nodes("ours pool=general; theirs tenant:NoSchedule").objects().stream()
                                .map(JsonNode::toString))
                .collect(Collectors.joining(","));
        ClusterView view = SnapshotReader.read(
                        "{\"kind\":\"List\",\"items\":[" + items + "]}", ClusterSettings.DEFAULTS)
                .warm();

        assertThat(Stream.of("", "nodeSelector: {pool: genral}", "requests: {cpu: 5}")
                        .map(podSpec -> verdict(view, podSpec)))
                .containsExactly(Verdict.SCHEDULABLE, Verdict.NEVER, Verdict.NEVER);
        assertThat(view.unreadableObjects())
                .allMatch(object ->
                        object.namespace().equals("tenant") && object.reason() == UnreadableObject.Reason.TOO_LARGE);
        assertThat(Audit.of(view, Settings.DEFAULTS, null, Instant.EPOCH)
                        .withFixes(view)
                        .nodes())
                .isEqualTo(2);
    }

    private static Verdict verdict(ClusterView view, String podSpec) {
        Workload workload =
                (Workload) Bundle.objects(Scenario.deployment(1, podSpec).toString(), "shop")
                        .get(0);
        return Advisor.judge(view, Submission.create(workload), new Advisor.Options(Duration.ofMinutes(1), false, 1))
                .verdict();
    }
}
