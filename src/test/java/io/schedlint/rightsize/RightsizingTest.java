package io.schedlint.rightsize;

import static io.schedlint.audit.Manifests.apart;
import static io.schedlint.audit.Manifests.budget;
import static io.schedlint.audit.Manifests.deployment;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.ownedBy;
import static io.schedlint.audit.Manifests.pod;
import static io.schedlint.audit.Manifests.running;
import static io.schedlint.audit.Manifests.view;
import static io.schedlint.audit.Manifests.workload;
import static io.schedlint.audit.Plans.daemon;
import static io.schedlint.audit.Plans.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.capacity.PoolCapacity;
import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.usage.NodeUse;
import io.schedlint.model.Labels;
import io.schedlint.model.Resources;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.TopLevelWorkloads;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RightsizingTest {
    private static final String NODE = node("n1", "4", "", "");
    private static final String API = running("shop/api", "2500m", "", "n1");
    private static final String IDLE = use("api-1-0", "100000000n", "10Mi");
    private static final String SEARCH = running("shop/search", "2", "", "");

    static Stream<Arguments> samples() {
        return Stream.of(
                arguments("cpu keeps three times its sample", API + IDLE, "api's cpu from 2500m to 300m"),
                arguments("and never less than 50m", API + use("api-1-0", "0", "1Mi"), "api's cpu from 2500m to 50m"),
                arguments(
                        "memory is not lowered",
                        API.replace("requests: {", "requests: {memory: 4Gi, ") + IDLE,
                        "api's cpu from 2500m to 300m"),
                arguments("a small cut is not worth it", API + use("api-1-0", "600m", "1Mi"), ""),
                arguments(
                        "the busiest pod decides",
                        running("shop/api", "2", "", "n1", "n1") + IDLE + use("api-1-1", "200m", "1Mi"),
                        "api's cpu from 2 to 600m"),
                arguments(
                        "most room comes first",
                        API + IDLE + running("shop/a", "1", "", "n1") + use("a-1-0", "100m", "1Mi"),
                        "api's cpu from 2500m to 300m; a's cpu from 1 to 300m"),
                arguments(
                        "a limit implies the request",
                        API.replace("requests:", "limits:").replaceFirst("(?s)(kind: Pod.*)limits:", "$1requests:")
                                + IDLE,
                        "api's cpu from 2500m to 300m"),
                arguments(
                        "a LimitRange's minimum holds",
                        API + IDLE + range("min: {cpu: 500m}"),
                        "api's cpu from 2500m to 500m"),
                arguments(
                        "and so does its ratio",
                        API.replace("resources: {", "resources: {limits: {cpu: '4'}, ")
                                + IDLE
                                + range("maxLimitRequestRatio: {cpu: '4'}"),
                        "api's cpu from 2500m to 1"),
                arguments(
                        "what an autoscaler scales on is left alone",
                        API + IDLE + scaler("metrics: [{type: Resource, resource: {name: cpu}}]"),
                        "api: HorizontalPodAutoscaler api scales on its cpu"),
                arguments(
                        "also by one container",
                        API + IDLE + scaler("metrics: [{type: ContainerResource, containerResource: {name: cpu}}]"),
                        "api: HorizontalPodAutoscaler api scales on its cpu"),
                arguments(
                        "or where an older snapshot does not say",
                        API + IDLE + scaler(""),
                        "api: HorizontalPodAutoscaler api scales on its cpu"),
                arguments(
                        "or KEDA does",
                        API + IDLE
                                + "---\n{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: k, namespace: shop}, spec: {scaleTargetRef: {name: api}, triggers: [{type: cpu}]}}\n",
                        "api: ScaledObject k scales on its cpu"),
                arguments(
                        "but not what it does not scale on",
                        API + IDLE + scaler("metrics: [{type: Resource, resource: {name: memory}}, {type: External}]"),
                        "api's cpu from 2500m to 300m"),
                arguments(
                        "a pod that is not ready says nothing",
                        API.replace("phase: Running", "phase: Running, conditions: [{type: Ready, status: 'False'}]")
                                + IDLE,
                        "api: none of its pods was ready"),
                arguments(
                        "nor does a malformed sample",
                        API + use("api-1-0", "lots", "1Mi"),
                        "api: container main was not measured"),
                arguments(
                        "an operator would undo the patch",
                        ownedBy("Workflow/etl", pod("shop/api-1-0", "etl", "n1", "2", "")) + IDLE,
                        "etl: Workflow etl sets its requests"),
                arguments(
                        "an init container may hold the room",
                        running(
                                        "shop/api",
                                        "2",
                                        "initContainers: [{name: init, resources: {requests: {cpu: '3'}}}]",
                                        "n1")
                                + IDLE,
                        "api: an init container requests as much anyway"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("samples")
    void fromOneSample(String rule, String cluster, String expected) {
        Rightsizing found = rightsize(NODE, cluster);

        assertThat(Stream.concat(
                                found.suggestions().stream().map(Suggestion::description),
                                found.leftAlone().stream()
                                        .map(kept -> kept.name().name() + ": " + kept.reason()))
                        .collect(Collectors.joining("; ")))
                .isEqualTo(expected);
        for (Suggestion suggestion : found.suggestions()) {
            Workload patched =
                    suggestion.part().manifest().patched(suggestion.fix().patch());
            assertThat(patched.template().spec().sizing().request().count(Resources.CPU))
                    .isEqualTo(suggestion.containers().get(0).suggested().count(Resources.CPU));
        }
    }

    static Stream<Arguments> waits() {
        String full = running("shop/api", "4", "", "n1");
        String proxy = "containers: [{name: proxy, resources: {requests: {cpu: '1'}}}, ";
        return Stream.of(
                arguments("one change is enough", API + IDLE + SEARCH, "search: api"),
                arguments(
                        "none is if the workload is too large",
                        API + IDLE + running("shop/search", "3800m", "", ""),
                        ""),
                arguments(
                        "or wants another node",
                        API + IDLE + running("shop/search", "2", "nodeSelector: {a: b}", ""),
                        ""),
                arguments("a rollout that finds no room for its first pod buys nothing", full + IDLE + SEARCH, ""),
                arguments(
                        "but one that stops the old pod first does",
                        full.replaceFirst("replicas: 1", "replicas: 1, strategy: {type: Recreate}") + IDLE + SEARCH,
                        "search: api"),
                arguments(
                        "it takes as many as it must",
                        idle(4, "900m") + running("shop/search", "2", "", ""),
                        "search: w0 w1"),
                arguments(
                        "also more than three",
                        idle(6, "600m") + running("shop/search", "3", "", ""),
                        "search: w0 w1 w2 w3 w4"),
                arguments(
                        "room on a node that it cannot use is no help",
                        API
                                + IDLE
                                + SEARCH
                                + node("n2", "16", "", "taints: [{key: k, effect: NoSchedule}]")
                                + running("shop/big", "12", "tolerations: [{key: k}]", "n2")
                                + use("big-1-0", "1m", "1Mi"),
                        "search: api"),
                arguments(
                        "a workload may be in its own way",
                        running("shop/api", "2500m", "", "n1", "") + IDLE,
                        "api: api"),
                arguments(
                        "a quota is room too",
                        running("shop/api", "1", "", "n1") + IDLE + deployment("shop/search", 1, "1", "")
                                + "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: q, namespace: shop}, spec: {hard: {cpu: 1500m}}}\n",
                        "search: api"),
                arguments(
                        "an injected container keeps its room",
                        running("shop/api", "1500m", "", "n1")
                                        .replaceFirst("(?s)(kind: Pod.*)containers: \\[", "$1" + proxy)
                                + IDLE
                                + running("other/search", "3", "", ""),
                        ""),
                arguments(
                        "a bare pod is made again",
                        pod("shop/api-1-0", "api", "n1", "4", "") + IDLE + SEARCH,
                        "search: api-1-0"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("waits")
    void unblocking(String rule, String cluster, String expected) {
        assertThat(rightsize(NODE, cluster).unblocks().stream()
                        .map(unblock -> unblock.name().name() + ": "
                                + unblock.changes().stream()
                                        .map(change -> change.name().name())
                                        .sorted()
                                        .collect(Collectors.joining(" ")))
                        .collect(Collectors.joining("; ")))
                .isEqualTo(expected);
    }

    static Stream<Arguments> spares() {
        String use =
                IDLE + use("api-1-1", "100m", "1Mi") + use("api-1-2", "100m", "1Mi") + use("api-1-3", "100m", "1Mi");
        String api = running("shop/api", "3", "", "n1", "n2", "n3", "n4") + use;
        return Stream.of(
                arguments("smaller pods share a node, and a second one stays in case that is lost", api, 2),
                arguments(
                        "unless they keep apart",
                        running("shop/api", "3", apart("api", Labels.HOSTNAME), "n1", "n2", "n3", "n4") + use,
                        0),
                arguments("or a budget lets none go", api + budget("api", "api", "maxUnavailable: 0"), 0),
                arguments(
                        "a bare pod keeps its node",
                        api
                                + pod("shop/x", "x", "n1", "0", "")
                                + pod("shop/y", "y", "n2", "0", "")
                                + pod("shop/z", "z", "n3", "0", ""),
                        1),
                arguments("what waits gets its room first", api + running("shop/search", "3", "", "", ""), 1),
                arguments(
                        "a pod that asks for nothing still needs what it uses",
                        api
                                + running("shop/hog", "0", "", "n1", "n2")
                                + use("hog-1-0", "1m", "6Gi")
                                + use("hog-1-1", "1m", "6Gi"),
                        1));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("spares")
    void nodesThatCouldGo(String rule, String pods, int expected) {
        Rightsizing found =
                rightsize(NODE, node("n2", "4", "", ""), node("n3", "4", "", ""), node("n4", "4", "", ""), pods);

        assertThat(found.spareNodes().get("")).hasSize(expected);
        assertThat(found.spareNodesNow().get("")).isEmpty();
    }

    static Stream<Arguments> losses() {
        String two = NODE + node("n2", "4", "", "");
        String three = two + node("n3", "4", "", "");
        String onSsd = "nodeSelector: {disk: ssd}";
        String ssd = node("s1", "4", "disk: ssd", "") + node("s2", "4", "disk: ssd", "");
        return Stream.of(
                arguments("the only other node stays", two + running("shop/api", "1", "", "n1"), 0),
                arguments("a third may go", three + running("shop/api", "1", "", "n1"), 1),
                arguments("unless the two are too full", three + running("shop/api", "3", "", "n1", "n2"), 0),
                arguments(
                        "or their pods must keep apart",
                        three + running("shop/api", "1", apart("api", Labels.HOSTNAME), "n1", "n2"),
                        0),
                arguments(
                        "the loss of a large node needs several small ones",
                        three + node("large", "16", "", "") + running("shop/api", "3", "", "large", "large"),
                        1),
                arguments(
                        "a pod that depends on one node anyway keeps no other",
                        three + node("s1", "4", "disk: ssd", "") + running("shop/db", "1", onSsd, "s1"),
                        3),
                arguments("the node that stays must suit the pod", two + ssd + running("shop/db", "1", onSsd, "s1"), 2),
                arguments(
                        "moved pods may not take the room that another would need",
                        NODE
                                + ssd
                                + running("shop/db", "3", onSsd, "s1")
                                + pod("shop/bare", "bare", "s2", "0", "")
                                + running("shop/api", "2", "", "n1"),
                        0));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("losses")
    void theNodesThatStayHaveRoomForTheLossOfOne(String rule, String cluster, int spare) {
        assertThat(rightsize(cluster).spareNodesNow().get("")).hasSize(spare);
    }

    @Test
    void poolsAreNamedAsInTheAuditAndSumWhatWasMeasured() {
        ClusterView view = view(
                node("n1", "4", "pool: a", ""),
                node("n2", "4", Labels.INSTANCE_TYPE + ": big", ""),
                API,
                IDLE,
                running("shop/b", "1", "", "n1"));

        assertThat(PoolCapacity.of(view, NodeUse.of(view)))
                .extracting(
                        pool -> pool.name() + " " + pool.usage(Resources.CPU).taken() + " "
                                + pool.usage(Resources.CPU).used() + " " + pool.unmeasured())
                .containsExactly("a 3500m 100m 1", "big 0 0 0");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            api-1-0,                                                         Deployment api
            api-5b8f7c9d6c-x7k2p,                                            Deployment api
            api-worker-5b8f7c9d6c-x7k2p,                                     Deployment api-worker
            api-removed-5b8f7c9d6c-x7k2p,                                    ''
            api-db-12,                                                       StatefulSet api-db
            api-cache-0,                                                     ''
            api-db-5b8f7c9d6c-x7k2p,                                         Deployment api-db
            agent-x7k2p,                                                     DaemonSet agent
            nightly-29012345-x7k2p,                                          CronJob nightly
            nightly-29012345-3-x7k2p,                                        CronJob nightly
            a-name-so-long-that-the-api-server-cuts-its-pods-names-5b8x7k2p, Deployment a-name-so-long-that-the-api-server-cuts-its-pods-names
            """)
    void aPastPodIsKnownByItsName(String pod, String workload) {
        ClusterView view = view(
                API,
                deployment("shop/api-worker", 1, "1", ""),
                deployment("shop/api-db", 1, "1", ""),
                deployment("shop/a-name-so-long-that-the-api-server-cuts-its-pods-names", 1, "1", ""),
                workload("StatefulSet", "shop/api-db", "", "1", ""),
                workload("CronJob", "shop/nightly", "", "1", ""),
                daemon("1"));

        assertThat(new PastPodOwners(view, "shop", new TopLevelWorkloads(view).controllers())
                        .of(pod).stream()
                                .map(name -> name.kind() + " " + name.name())
                                .collect(Collectors.joining()))
                .isEqualTo(workload);
    }

    private static String idle(int workloads, String cpu) {
        return IntStream.range(0, workloads)
                .mapToObj(index -> running("shop/w" + index, cpu, "", "n1") + use("w" + index + "-1-0", "1m", "1Mi"))
                .collect(Collectors.joining());
    }

    private static String range(String rule) {
        return "---\n{apiVersion: v1, kind: LimitRange, metadata: {name: r, namespace: shop}, spec: {limits: [{type: Container, "
                + rule + "}]}}\n";
    }

    private static String scaler(String metrics) {
        return "---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: api, namespace: shop},"
                + " spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, maxReplicas: 3, "
                + metrics + "}}\n";
    }

    private static Rightsizing rightsize(String... documents) {
        return Rightsizing.of(UsageReadings.sampled(view(documents)), null, step -> {});
    }
}
