package io.schedlint.advice.release;

import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.Advisor;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class InFlightPodsTest {
    private static ObjectNode app(String name, int replicas, int cpus) {
        ObjectNode app = Scenario.deployment(replicas, "requests: {cpu: " + cpus + "}");
        app.withObject("/metadata").put("name", name);
        app.withObject("/spec/template/metadata/labels").put("app", name);
        return app;
    }

    private static Submission submitted(ObjectNode workload) {
        return Submission.create(
                (Workload) Bundle.objects(workload.toString(), "shop").get(0));
    }

    static Stream<Arguments> cases() {
        ObjectNode api = app("api", 2, 2);
        ObjectNode set = workload("StatefulSet", "replicas: 2", "requests: {cpu: 2}");
        String budget = "hard: {requests.cpu: 6}";
        return Stream.of(
                arguments("they fit only singly", nodes("a"), List.of(api), app("shop", 1, 1), true),
                arguments(
                        "an autoscaler's minimum is on its way too",
                        nodes("a")
                                .with(
                                        "autoscaling/v2",
                                        "HorizontalPodAutoscaler",
                                        "api",
                                        "spec: {minReplicas: 3, maxReplicas: 3, scaleTargetRef: {kind: Deployment, name: api}}"),
                        List.of(app("api", 1, 1)),
                        app("shop", 1, 2),
                        true),
                arguments("they just fit", nodes("a cpu:5"), List.of(api), app("shop", 1, 1), false),
                arguments(
                        "a pod that is there counts once",
                        nodes("a cpu:5").running(api, "a"),
                        List.of(api),
                        app("shop", 1, 1),
                        false),
                arguments(
                        "also before its owner is seen",
                        nodes("a cpu:5").pod("api-1", "a", "app: api", "requests: {cpu: 2}"),
                        List.of(api),
                        app("shop", 1, 1),
                        false),
                arguments(
                        "a quota has room for one", nodes("a; b").quota(budget), List.of(api), app("shop", 1, 3), true),
                arguments(
                        "its status may be ahead of the pods",
                        nodes("a; b")
                                .with(
                                        "v1",
                                        "ResourceQuota",
                                        "budget",
                                        "spec: {" + budget + "}, status: {used: {requests.cpu: 4}}"),
                        List.of(api),
                        app("shop", 1, 2),
                        false),
                arguments("one order that works is enough", nodes("a; b"), List.of(api), app("shop", 1, 4), false),
                arguments(
                        "what cannot be placed takes nothing",
                        nodes("a"),
                        List.of(app("api", 1, 9)),
                        app("shop", 1, 4),
                        false),
                arguments("an earlier version is no rival", nodes("a"), List.of(api), api, false),
                arguments(
                        "the view shows pods that are yet to come",
                        nodes("a").running(set, "a"),
                        List.of(),
                        app("shop", 1, 1),
                        true),
                arguments(
                        "pods of a scheduler that may not be installed may never come",
                        nodes("a")
                                .running(workload(
                                        "StatefulSet", "replicas: 2", "requests: {cpu: 2}, schedulerName: absent")),
                        List.of(),
                        app("shop", 1, 1),
                        false),
                arguments(
                        "nor may those that a webhook has handed to one",
                        nodes("a").runningAs(set, Scenario.podSpec("requests: {cpu: 2}, schedulerName: absent"), ""),
                        List.of(),
                        app("shop", 1, 1),
                        false),
                arguments(
                        "nor those behind a scheduling gate",
                        nodes("a")
                                .running(workload(
                                        "StatefulSet",
                                        "replicas: 2",
                                        "requests: {cpu: 2}, schedulingGates: [{name: hold}]")),
                        List.of(),
                        app("shop", 1, 1),
                        false),
                arguments(
                        "a daemon comes to every node",
                        nodes("a"),
                        List.of(workload("DaemonSet", "", "requests: {cpu: 1}")),
                        app("shop", 1, 4),
                        true));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void countsThePodsOnTheirWay(
            String rule, Scenario cluster, List<ObjectNode> admitted, ObjectNode workload, boolean waits) {
        ClusterView view = cluster.view();
        Advisor.Options options = new Advisor.Options(Duration.ofMinutes(1), false, 1);
        List<InFlightPods.InFlightWorkload> others = admitted.stream()
                .flatMap(other -> InFlightPods.of(Advisor.advise(view, submitted(other), options)).stream())
                .toList();
        Submission own = submitted(workload);
        Judgement crowded =
                InFlightPods.judgeWithInFlightPods(view, own, Advisor.advise(view, own, options), others, options);

        assertThat(crowded == null ? null : crowded.verdict()).isEqualTo(waits ? Verdict.WAITS : null);
    }
}
