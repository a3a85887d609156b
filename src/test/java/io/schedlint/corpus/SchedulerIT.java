package io.schedlint.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Patches;
import io.schedlint.model.result.Judgement;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.RandomCase;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the engine against the real scheduler. {@code -Dschedlint.seeds=N} tries more random cases, and
 * {@code -Dschedlint.everyFix=true} the first fix of every written case instead of a sample.
 */
class SchedulerIT {
    private static final Set<String> SAMPLE_OF_FIXES = Set.of(
            "gpu-label-of-another-platform",
            "three-replicas-two-nodes",
            "quota-needs-limits-the-init-container-lacks",
            "host-spread-counts-the-tainted-control-plane",
            "update-with-no-quota-left-for-the-surge-pod");

    private ControlPlane plane;

    @BeforeEach
    void emptyTheCluster() {
        plane = ControlPlane.shared();
    }

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("schedlint.seeds", 10));
    }

    static Stream<RecordedCase> withAPatch() {
        return RecordedCase.written().stream()
                .filter(recorded ->
                        Boolean.getBoolean("schedlint.everyFix") || SAMPLE_OF_FIXES.contains(recorded.name()))
                .filter(recorded -> recorded.judge().fixes().stream()
                        .anyMatch(fix -> !fix.patch().isEmpty()));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void placesAsManyPodsAndGivesTheSameReasons(int seed) {
        RandomCase drawn = new RandomCase(seed);
        Judgement predicted = drawn.cluster().judge(drawn.workload());
        plane.load("{apiVersion: v1, kind: Namespace, metadata: {name: shop}}\n"
                + drawn.cluster().objects().stream()
                        .map(object -> "---\n" + object + "\n")
                        .collect(Collectors.joining()));

        plane.apply(drawn.workload().toString()).succeeded();

        Io.await("the scheduler to agree with " + Scenario.summary(predicted)).untilAsserted(() -> {
            List<JsonNode> pods = plane.settle().stream()
                    .filter(pod -> pod.get("metadata").has("ownerReferences"))
                    .toList();
            assertThat(pods)
                    .hasSize(predicted.wanted())
                    .filteredOn(SchedulerIT::isPlaced)
                    .hasSize(predicted.placed());
            if (predicted.placed() == 0) {
                assertThat(pods.get(0).at("/status/conditions/0/message").asText())
                        .startsWith(predicted.schedulerMessage());
            }
        });
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("withAPatch")
    void theFirstFixGetsEveryPodPlaced(RecordedCase recorded) {
        Judgement judgement = recorded.judge();
        plane.load(recorded.cluster());
        if (!recorded.before().isEmpty()) {
            plane.apply(recorded.before()).succeeded();
            plane.settle();
        }
        Set<String> earlier = plane.settle().stream()
                .map(pod -> pod.at("/metadata/uid").asText())
                .collect(Collectors.toSet());
        int wanted = judgement.wanted();

        for (ObjectNode manifest : TestDocuments.objects(recorded.workload())) {
            JsonNode applied = manifest;
            if (manifest.get("kind").asText().equals(judgement.workload().kind().title())) {
                applied = Patches.apply(judgement.fixes().get(0).patch(), manifest);
                wanted = applied.at("/spec/replicas")
                        .asInt(applied.at("/spec/parallelism").asInt(wanted));
            }
            plane.apply(applied.toString()).succeeded();
        }

        int expected = wanted;
        boolean keepsItsPods = !recorded.before().isEmpty()
                && TestDocuments.objects(recorded.before())
                        .get(0)
                        .at("/spec/template")
                        .equals(TestDocuments.objects(recorded.workload())
                                .get(0)
                                .at("/spec/template"))
                && judgement.fixes().get(0).patch().stream()
                        .noneMatch(step -> step.path().startsWith("/spec/template"));
        Io.await("every pod to be placed")
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(plane.settle())
                        .filteredOn(
                                pod -> !earlier.contains(pod.at("/metadata/uid").asText())
                                        || (keepsItsPods && pod.get("metadata").has("ownerReferences")))
                        .hasSize(expected)
                        .allMatch(SchedulerIT::isPlaced));
    }

    private static boolean isPlaced(JsonNode pod) {
        return pod.get("spec").has("nodeName");
    }
}
