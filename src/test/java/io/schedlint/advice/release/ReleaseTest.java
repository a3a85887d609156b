package io.schedlint.advice.release;

import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.joining;
import static io.schedlint.testing.Scenario.map;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.Labels;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.testing.Scenario;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ReleaseTest {
    private static ObjectNode job(String name, String podSpec) {
        ObjectNode job = workload("Job", "", podSpec);
        job.withObject("/metadata").put("name", name);
        job.withObject("/spec/template/metadata/labels").put("app", name);
        return job;
    }

    private static List<String> outcomes(Scenario cluster, JsonNode... manifests) {
        return cluster.judgeRelease(manifests).stream().map(Scenario::summary).toList();
    }

    @Test
    void workloadsShareTheRoom() {
        assertThat(outcomes(nodes("a"), job("one", "requests: {cpu: 3}"), job("two", "requests: {cpu: 3}")))
                .containsExactly("waits 1/1 competition", "waits 0/1 competition");
    }

    @Test
    void itsOwnQuotaCountsWhereverItStands() {
        ObjectNode quota =
                map("apiVersion: v1, kind: ResourceQuota, metadata: {name: budget}, spec: {hard: {pods: 1}}");

        assertThat(outcomes(nodes("a"), job("one", ""), job("two", ""), quota))
                .containsExactly("waits 1/1 competition", "waits 0/1 competition");
    }

    @Test
    void aPartnerMayComeLater() {
        assertThat(outcomes(nodes("a"), job("one", joining("app: two", Labels.HOSTNAME)), job("two", "")))
                .containsExactly("schedulable 1/1", "schedulable 1/1");
    }

    @Test
    void aRepeatedDocumentDoesNotCompeteWithItself() {
        assertThat(outcomes(nodes("a"), job("one", "requests: {cpu: 3}"), job("one", "requests: {cpu: 3}")))
                .containsExactly("schedulable 1/1", "schedulable 1/1");
    }

    @Test
    void aVolumeGoesToOneClaim() {
        String spec = "storageClassName: '', accessModes: [ReadWriteOnce], ";
        Function<String, JsonNode> claim = name -> map("apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: "
                + name + "}, spec: {" + spec + "resources: {requests: {storage: 1Gi}}}");
        String mounts = "volumes: [{name: v, persistentVolumeClaim: {claimName: %s}}]";
        Scenario cluster =
                nodes("a").with("v1", "PersistentVolume", "disk", "spec: {" + spec + "capacity: {storage: 1Gi}}");

        assertThat(outcomes(
                        cluster,
                        claim.apply("x"),
                        claim.apply("y"),
                        job("one", mounts.formatted("x")),
                        job("two", mounts.formatted("y"))))
                .containsExactly("schedulable 1/1", "waits 0/1 claim-unbound");
    }

    private static ObjectNode app(String name, int replicas, String podSpec) {
        ObjectNode app = workload("StatefulSet", "replicas: " + replicas, podSpec);
        app.withObject("/metadata").put("name", name);
        return app;
    }

    private static ObjectNode cpus(String name, int cpus) {
        return app(name, 1, "requests: {cpu: " + cpus + "}");
    }

    private static ObjectNode annotated(ObjectNode object, String annotations) {
        object.withObject("/metadata").set("annotations", map(annotations));
        return object;
    }

    static Stream<Arguments> releases() {
        String gpu = "nodeSelector: {pool: gpu}, requests: {cpu: 3}";
        ObjectNode daemon = workload("DaemonSet", "", "requests: {cpu: 1}");
        ObjectNode account = map("apiVersion: v1, kind: ServiceAccount, metadata: {name: migrator}");
        ObjectNode migration = annotated(job("migrate", "serviceAccountName: migrator"), "helm.sh/hook: pre-install");
        Supplier<Scenario> withAccounts = () -> nodes("a").with("v1", "ServiceAccount", "default", "");
        return Stream.of(
                arguments("it just fits", nodes("a"), List.of(cpus("x", 2), cpus("y", 2)), "schedulable 2/2", ""),
                arguments(
                        "more cpu than there is",
                        nodes("a"),
                        List.of(cpus("x", 3), cpus("y", 3)),
                        "never 1/2 total-capacity",
                        "need cpu 6, but the nodes that they may use have 4, add 1 node like a"),
                arguments(
                        "more large pods than nodes",
                        nodes("a; b; c"),
                        List.of(app("x", 2, "requests: {cpu: 3}"), app("y", 2, "requests: {cpu: 3}")),
                        "never 3/4 total-capacity",
                        "have 4 pods that each request cpu 3 or more"),
                arguments(
                        "too much for one pool",
                        nodes("a; g pool=gpu"),
                        List.of(app("x", 1, gpu), app("y", 1, gpu), cpus("z", 1)),
                        "never 2/3 total-capacity",
                        "x and y together need cpu 6"),
                arguments(
                        "others hold the room",
                        nodes("a").pod("db", "a", "", "requests: {cpu: 1}"),
                        List.of(cpus("x", 2), cpus("y", 2)),
                        "waits 1/2 no-room",
                        "do not all fit now"),
                arguments(
                        "a pool makes up for it",
                        nodes("a").settings("nodePools: [{name: more, maxNodes: 3}]"),
                        List.of(cpus("x", 3), cpus("y", 3)),
                        "waits 1/2",
                        ""),
                arguments(
                        "a Job's pods end",
                        nodes("a"),
                        List.of(cpus("x", 3), job("y", "requests: {cpu: 3}")),
                        "waits 1/2 no-room",
                        ""),
                arguments(
                        "so may a bare pod",
                        nodes("a"),
                        List.of(cpus("x", 3), workload("Pod", "", "restartPolicy: Never, requests: {cpu: 3}")),
                        "waits 1/2 no-room",
                        ""),
                arguments(
                        "its daemon is part of the node",
                        nodes("a"),
                        List.of(cpus("x", 4), daemon),
                        "never 1/2 total-capacity",
                        "need cpu 5"),
                arguments(
                        "a waived part counts for nothing",
                        nodes("a"),
                        List.of(annotated(cpus("x", 3), "schedlint.io/ignore: all"), cpus("y", 3)),
                        "schedulable 1/2",
                        ""),
                arguments(
                        "what cannot run takes no room",
                        nodes("a"),
                        List.of(app("x", 2, "requests: {cpu: 3}"), cpus("y", 3)),
                        "never 2/3",
                        ""),
                arguments(
                        "a later update frees the room",
                        nodes("a").running(cpus("y", 3), "a"),
                        List.of(cpus("x", 3), cpus("y", 1)),
                        "schedulable 2/2",
                        ""),
                arguments(
                        "one fix for a quota",
                        nodes("a").quota("hard: {requests.cpu: 1}"),
                        List.of(cpus("x", 1), cpus("y", 1), cpus("z", 1)),
                        "never 1/3 quota-exceeded",
                        "raise requests.cpu of ResourceQuota budget to 3"),
                arguments(
                        "also where each is too much",
                        nodes("a").quota("hard: {requests.cpu: 1}"),
                        List.of(cpus("x", 2), cpus("y", 2)),
                        "never 0/2 quota-exceeded",
                        "budget to 4"),
                arguments(
                        "one fix for a quota and the nodes",
                        nodes("a").quota("hard: {requests.cpu: 4}"),
                        List.of(cpus("x", 3), cpus("y", 3)),
                        "never 1/2 quota-exceeded total-capacity",
                        "budget to 6; and add 1 node like a"),
                arguments(
                        "a pre-install hook shares nothing",
                        nodes("a"),
                        List.of(cpus("x", 3), annotated(job("y", "requests: {cpu: 3}"), "helm.sh/hook: pre-install")),
                        "schedulable 2/2",
                        ""),
                arguments(
                        "a post-install hook runs beside the rest",
                        nodes("a"),
                        List.of(annotated(job("y", "requests: {cpu: 3}"), "helm.sh/hook: post-install"), cpus("x", 3)),
                        "waits 1/2",
                        ""),
                arguments(
                        "a test fails no install",
                        nodes("a"),
                        List.of(cpus("x", 3), annotated(job("y", "requests: {cpu: 9}"), "helm.sh/hook: test")),
                        "schedulable 1/1",
                        ""),
                arguments(
                        "a hook lacks the release's account",
                        withAccounts.get(),
                        List.of(account, migration),
                        "waits 0/1",
                        ""),
                arguments(
                        "unless that is a hook too",
                        withAccounts.get(),
                        List.of(
                                annotated(account.deepCopy(), "helm.sh/hook: pre-install, helm.sh/hook-weight: '-1'"),
                                migration),
                        "schedulable 1/1",
                        ""),
                arguments(
                        "and not a later one",
                        withAccounts.get(),
                        List.of(
                                annotated(account.deepCopy(), "helm.sh/hook: pre-install, helm.sh/hook-weight: '1'"),
                                migration),
                        "waits 0/1",
                        ""),
                arguments(
                        "an upgrade's hook finds the account",
                        withAccounts.get(),
                        List.of(account, annotated(migration.deepCopy(), "helm.sh/hook: pre-upgrade")),
                        "schedulable 1/1",
                        ""));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("releases")
    void judgesTheWhole(String rule, Scenario cluster, List<ObjectNode> manifests, String outcome, String words) {
        Judgement whole = cluster.release(manifests.toArray(JsonNode[]::new)).whole();

        assertThat(Scenario.summary(whole)).isEqualTo(outcome);
        assertThat(Stream.concat(
                                        whole.findings().stream().map(Finding::message),
                                        whole.fixes().stream().map(Fix::description))
                                .toList()
                        + " " + whole.findings())
                .contains(words);
    }

    @Test
    void aShortageIsToldOnce() {
        Release release = nodes("a").quota("hard: {requests.cpu: 1}").release(cpus("x", 2), cpus("y", 2));

        assertThat(release.whole().fixes()).hasSize(1);
        assertThat(release.parts()).allSatisfy(part -> assertThat(part.fixes()).isEmpty());
        assertThat(release.parts().toString()).doesNotContain("raise");
    }

    @Test
    void onlyThoseThatCompeteWait() {
        assertThat(outcomes(nodes("a"), cpus("x", 3), cpus("y", 3), app("z", 1, "requests: {memory: 1Gi}")))
                .containsExactly("waits 1/1 competition", "waits 0/1 competition", "schedulable 1/1");
    }

    @Test
    void noMessageNamesAPodThatDoesNotExist() {
        List<Judgement> parts = nodes("a")
                .judgeRelease(
                        deployment(1, "requests: {cpu: 3}"),
                        annotated(job("y", "requests: {cpu: 3}"), "helm.sh/hook: post-install"));

        assertThat(parts.get(1).findings().get(0).hint()).contains("a new pod of Deployment web requests the most");
    }
}
