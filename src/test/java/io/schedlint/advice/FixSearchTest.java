package io.schedlint.advice;

import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Patches;
import io.schedlint.model.result.Fix;
import io.schedlint.testing.RandomCase;
import io.schedlint.testing.Scenario;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FixSearchTest {
    private static final String SPEC = "/spec/template/spec/";

    static Stream<Arguments> bestFixes() {
        String tolerates = "tolerations: [{key: k, value: v, effect: NoExecute, tolerationSeconds: 5}]";
        return Stream.of(
                arguments(
                        "a slash in a key is escaped",
                        nodes("a example.com/disk=ssd"),
                        deployment(1, "nodeSelector: {example.com/disk: SSD}"),
                        Fix.Rank.REPAIR,
                        "replace nodeSelector/example.com~1disk ssd"),
                arguments(
                        "a mended effect loses its time",
                        nodes("a k=v:NoSchedule"),
                        deployment(1, tolerates),
                        Fix.Rank.REPAIR,
                        "replace tolerations/0/effect NoSchedule, remove tolerations/0/tolerationSeconds null"),
                arguments(
                        "a unit is mended on both sides",
                        nodes("a"),
                        deployment(1, "requests: {cpu: 250}, limits: {cpu: 500}"),
                        Fix.Rank.REPAIR,
                        "replace containers/0/resources/requests/cpu 250m, replace containers/0/resources/limits/cpu 500m"),
                arguments(
                        "one fix cures both causes",
                        nodes("a pool=gpu k=v:NoSchedule; b"),
                        deployment(1, "nodeSelector: {pool: GPU}"),
                        Fix.Rank.SUPPLY,
                        "replace nodeSelector/pool gpu, add tolerations [{key=k, operator=Equal, value=v, effect=NoSchedule}]"),
                arguments(
                        "missing parents are added",
                        nodes("a").quota("hard: {limits.cpu: 4}"),
                        deployment(1, ""),
                        Fix.Rank.CONCESSION,
                        "add containers/0/resources {limits={cpu=100m}}"),
                arguments(
                        "the largest request is what is free",
                        nodes("a").pod("p", "a", "", "requests: {cpu: 1}"),
                        deployment(2, "requests: {cpu: 5}"),
                        Fix.Rank.CONCESSION,
                        "replace containers/0/resources/requests/cpu 1500m"),
                arguments(
                        "an old pod's room counts where it goes first",
                        nodes("a").running(workload("StatefulSet", "", "requests: {cpu: 1}"), "a"),
                        workload("StatefulSet", "", "requests: {cpu: 5}"),
                        Fix.Rank.CONCESSION,
                        "replace containers/0/resources/requests/cpu 4"),
                arguments(
                        "one step goes before two",
                        nodes("a; b").running(deployment(1, Scenario.ONE_PER_NODE), "a"),
                        deployment(3, Scenario.ONE_PER_NODE),
                        Fix.Rank.CONCESSION,
                        "replace /spec/replicas 2"),
                arguments(
                        "a control plane is not tolerated unasked",
                        nodes("a node-role.kubernetes.io/control-plane:NoSchedule"),
                        deployment(1, ""),
                        Fix.Rank.CLUSTER,
                        ""),
                arguments(
                        "a condition is never tolerated",
                        nodes("a node.kubernetes.io/disk-pressure:NoSchedule"),
                        deployment(1, ""),
                        Fix.Rank.CLUSTER,
                        ""));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("bestFixes")
    void offersFirst(String rule, Scenario cluster, ObjectNode workload, Fix.Rank rank, String patch) {
        Fix best = cluster.judge(workload).fixes().get(0);

        assertThat(best.rank()).isEqualTo(rank);
        assertThat(best.patch().stream()
                        .map(step -> step.op() + " " + step.path().replace(SPEC, "") + " " + step.value())
                        .collect(Collectors.joining(", ")))
                .isEqualTo(patch);
    }

    @Test
    void offersNothingThatDoesNotWork() {
        String unbindable = "nodeSelector: {disk: SSD}, volumes: [{name: v, persistentVolumeClaim: {claimName: gone}}]";

        assertThat(nodes("a disk=ssd").judge(deployment(1, unbindable)).fixes()).isEmpty();
    }

    @Property(seed = "9", tries = 150)
    void everyPatchMakesTheWorkloadSchedulable(@ForAll long seed) {
        RandomCase drawn = new RandomCase(seed, 2);
        List<Fix> fixes = drawn.cluster().judge(drawn.workload()).fixes();

        assertThat(fixes).hasSizeLessThanOrEqualTo(3).isSortedAccordingTo(Comparator.comparing(Fix::rank));
        for (Fix fix : fixes) {
            if (fix.rank() != Fix.Rank.CLUSTER) {
                JsonNode patched = Patches.apply(fix.patch(), drawn.workload());
                assertThat(drawn.cluster().outcome(patched))
                        .as(fix.description())
                        .matches("schedulable [1-9].*");
                assertThat(patched.at(SPEC + "tolerations").findValuesAsText("key"))
                        .isSubsetOf("dedicated");
            }
        }
    }
}
