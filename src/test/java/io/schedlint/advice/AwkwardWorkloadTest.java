package io.schedlint.advice;

import static io.schedlint.testing.Crowd.CONTAINER;
import static io.schedlint.testing.Crowd.each;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.sun.management.ThreadMXBean;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.filter.FilterChain;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.Effort;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Crowd;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Very long lists in a pod's spec. Bytes allocated stand for work here, since they do not depend on the machine. */
class AwkwardWorkloadTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int MANY = 4000;
    private static final ClusterView VIEW =
            Crowd.view(Crowd.nodes(2000), Crowd.deployment(0, 2000, ""), Crowd.localVolumes("data", 2000));
    private static final String REQUIRED = "\"requiredDuringSchedulingIgnoredDuringExecution\":";
    private static final String MATCHING =
            "{\"topologyKey\":\"kubernetes.io/hostname\",\"maxSkew\":1,\"labelSelector\":{\"matchExpressions\":[{\"key\":\"k%d\",\"operator\":\"DoesNotExist\"}]}}";

    private static String terms(String sort, String term) {
        return "\"affinity\":{\"" + sort + "\":{" + REQUIRED + "[" + each(MANY, term::formatted) + "]}}," + CONTAINER;
    }

    private static String nodeTerms(String expression) {
        return "\"affinity\":{\"nodeAffinity\":{" + REQUIRED + "{\"nodeSelectorTerms\":["
                + each(MANY, ("{\"matchExpressions\":[" + expression + "]}")::formatted) + "]}}}," + CONTAINER;
    }

    private static String listed(String field, String item) {
        return "\"" + field + "\":[" + each(MANY, index -> item.formatted(index + 1)) + "]";
    }

    static Stream<Arguments> podSpecs() {
        String selector = "\"nodeSelector\":{" + each(MANY, "\"k%d\":\"v\""::formatted) + "},";
        return Stream.of(
                arguments("anti-affinity", terms("podAntiAffinity", MATCHING)),
                arguments("affinity", terms("podAffinity", MATCHING)),
                arguments(
                        "unknown topology keys",
                        terms("podAntiAffinity", "{\"topologyKey\":\"k%d\",\"labelSelector\":{}}")),
                arguments("spread", listed("topologySpreadConstraints", MATCHING) + "," + CONTAINER),
                arguments(
                        "comparisons",
                        nodeTerms("{\"key\":\"kubernetes.io/hostname\",\"operator\":\"Gt\",\"values\":[\"%d\"]}")),
                arguments("a selector times terms", selector + nodeTerms("{\"key\":\"t%d\",\"operator\":\"Exists\"}")),
                arguments(
                        "devices",
                        listed("containers", "{\"name\":\"c%d\",\"resources\":{\"limits\":{\"example.com/d%<d\":1}}}")),
                arguments("host ports", listed("containers", "{\"name\":\"c%d\",\"ports\":[{\"hostPort\":%<d}]}")),
                arguments(
                        "missing claims",
                        listed("volumes", "{\"name\":\"v%d\",\"persistentVolumeClaim\":{\"claimName\":\"c%<d\"}}") + ","
                                + CONTAINER),
                arguments(
                        "local volumes",
                        listed(
                                        "volumes",
                                        "{\"name\":\"v%d\",\"ephemeral\":{\"volumeClaimTemplate\":{\"spec\":{\"storageClassName\":\"data\"}}}}")
                                + "," + CONTAINER));
    }

    private static Judgement judge(Workload workload) {
        return Advisor.judge(VIEW, Submission.create(workload), new Advisor.Options(Duration.ofMinutes(5), false, 1));
    }

    private static Workload deployment(int replicas, String podSpec) {
        return (Workload) Bundle.objects(Crowd.workload("Deployment", "web", replicas, "", podSpec), "shop")
                .get(0);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("podSpecs")
    void noLongStretchOfWorkEscapesItsLimit(String what, String podSpec) {
        Workload workload = deployment(3000, podSpec);
        long start = Effort.spent();
        long[] last = {THREADS.getCurrentThreadAllocatedBytes()};
        LongSummaryStatistics stretches = new LongSummaryStatistics();
        Runnable note = () -> {
            long allocated = THREADS.getCurrentThreadAllocatedBytes();
            stretches.accept(allocated - last[0]);
            last[0] = allocated;
        };
        Effort.within(
                () -> {
                    note.run();
                    if (Effort.spent() - start > 8_000_000) {
                        throw new Deadline.OutOfTime("the test's patience");
                    }
                },
                () -> judge(workload));
        note.run();
        assertThat(stretches.getMax()).isLessThan(16 << 20);
    }

    @Test
    void termsWithOneTopologyKeyShareTheirCounts() {
        Workload workload = deployment(2, terms("podAntiAffinity", MATCHING));
        Pod pod = Pod.fresh("shop", "web", Map.of(), workload.template().spec(), null);
        long before = THREADS.getCurrentThreadAllocatedBytes();
        assertThat(new FilterChain(VIEW, pod).feasible().size()).isEqualTo(1998);
        assertThat(THREADS.getCurrentThreadAllocatedBytes() - before).isLessThan(8 << 20);
    }

    @Test
    void anOverdrawnBudgetIsNotToldAsANegativeTime() {
        Judgement judgement = Advisor.judge(
                VIEW,
                Submission.create(deployment(1, CONTAINER)),
                new Advisor.Options(Duration.ofMillis(-184), false, 1));
        assertThat(judgement.findings())
                .singleElement()
                .extracting(Finding::message)
                .isEqualTo("no verdict was reached within 0 ms");
    }
}
