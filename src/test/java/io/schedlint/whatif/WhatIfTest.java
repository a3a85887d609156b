package io.schedlint.whatif;

import static io.schedlint.audit.Manifests.apart;
import static io.schedlint.audit.Manifests.budget;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.ownedBy;
import static io.schedlint.audit.Manifests.pod;
import static io.schedlint.audit.Manifests.rows;
import static io.schedlint.audit.Manifests.running;
import static io.schedlint.audit.Manifests.spread;
import static io.schedlint.audit.Manifests.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.audit.Audit;
import io.schedlint.audit.Manifests;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.Labels;
import io.schedlint.model.node.Taint;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Threshold;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class WhatIfTest {
    private static final String NODES =
            node("n1", "4", "disk: ssd, " + Labels.ZONE + ": a", "") + node("n2", "4", Labels.ZONE + ": b", "");
    private static final String SSD = "nodeSelector: {disk: ssd}";
    private static final UnaryOperator<NodeChange> DRAIN = NodeChange::drain;
    private static final String URGENT = "priorityClassName: system-cluster-critical";

    static Stream<Arguments> changesToTheFirstNode() {
        UnaryOperator<NodeChange> unlabel = change -> change.unlabel("disk");
        return Stream.of(
                arguments("a pod with room elsewhere moves", DRAIN, running("shop/web", "2", "", "n1", "n2"), ""),
                arguments(
                        "a pod whose only node is drained never runs",
                        DRAIN,
                        running("shop/db", "1", SSD, "n1"),
                        "Deployment shop/db pending never 0/1"),
                arguments(
                        "displaced pods compete for the room",
                        DRAIN,
                        running("shop/a", "2", "", "n1")
                                + running("shop/b", "2", "", "n1")
                                + running("shop/c", "1", "", "n2"),
                        "Deployment shop/b pending waits 0/1"),
                arguments(
                        "an evicted pod's quota serves its replacement",
                        DRAIN,
                        running("shop/web", "1", "", "n1")
                                + "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: q, namespace: shop}, spec: {hard: {pods: '1'}}, status: {used: {pods: '1'}}}\n",
                        ""),
                arguments(
                        "a preempted pod is displaced in turn",
                        DRAIN,
                        running("shop/urgent", "3", URGENT, "n1") + running("shop/meek", "3", "", "n2"),
                        "Deployment shop/meek pending waits 0/1"),
                arguments(
                        "a drained zone still counts in a spread",
                        DRAIN,
                        running("shop/web", "1", spread("web", Labels.ZONE, ""), "n1", "n2"),
                        "Deployment shop/web pending waits 1/2"),
                arguments(
                        "unless the spread honours taints",
                        DRAIN,
                        running("shop/web", "1", spread("web", Labels.ZONE, "nodeTaintsPolicy: Honor"), "n1", "n2"),
                        ""),
                arguments(
                        "a DaemonSet's pod leaves with its node",
                        DRAIN,
                        workload("DaemonSet", "shop/agent", "", "3", "")
                                + ownedBy("DaemonSet/agent", pod("shop/agent-1", "agent", "n1", "3", ""))
                                + ownedBy("DaemonSet/agent", pod("shop/agent-2", "agent", "n2", "3", "")),
                        ""),
                arguments(
                        "the old pods of a stuck rollout are made again as they were",
                        DRAIN,
                        running("shop/web", "1", "", "n1") + stuckRollout(),
                        ""),
                arguments(
                        "and are missed if they cannot be",
                        DRAIN,
                        running("shop/web", "1", SSD, "n1") + stuckRollout(),
                        "Deployment shop/web pending never 0/1"),
                arguments("what was stuck before is not worse", DRAIN, running("shop/huge", "9", "", ""), ""),
                arguments(
                        "a CronJob loses the node of its next run",
                        DRAIN,
                        workload("CronJob", "shop/nightly", "", "1", SSD),
                        "CronJob shop/nightly cannot-come-back never 0/1"),
                arguments(
                        "an unknown controller's pods make one row",
                        DRAIN,
                        ownedBy("Workflow/etl", pod("shop/one", "etl", "n1", "1", SSD))
                                + ownedBy("Workflow/etl", pod("shop/two", "etl", "n1", "1", SSD)),
                        "Workflow shop/etl pending never 0/2"),
                arguments(
                        "a lost label evicts nothing",
                        unlabel,
                        running("shop/db", "1", SSD, "n1") + running("shop/web", "1", "", "n1"),
                        "Deployment shop/db cannot-come-back never 0/1"),
                arguments(
                        "nor does NoSchedule",
                        taint("NoSchedule"),
                        running("shop/db", "1", SSD, "n1"),
                        "Deployment shop/db cannot-come-back never 0/1"),
                arguments(
                        "NoExecute evicts",
                        taint("NoExecute"),
                        running("shop/db", "1", SSD, "n1"),
                        "Deployment shop/db pending never 0/1"),
                arguments(
                        "but not what tolerates it",
                        taint("NoExecute"),
                        running("shop/db", "1", SSD + ", tolerations: [{key: k, operator: Exists}]", "n1"),
                        ""));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void changesToTheFirstNode(String rule, UnaryOperator<NodeChange> change, String objects, String row) {
        assertThat(String.join("\n", rows(simulate(change, objects).worse())))
                .as(rule)
                .isEqualTo(row);
    }

    static Stream<Arguments> budgets() {
        String roomy = running("shop/web", "1", "", "n1", "n1", "n2");
        String tight = running("shop/web", "2", "", "n1", "n1", "n2", "n2");
        return Stream.of(
                arguments(
                        "one at a time is enough where replacements fit",
                        roomy + budget("b", "web", "maxUnavailable: 1"),
                        ""),
                arguments(
                        "no disruption at all",
                        roomy + budget("b", "web", "minAvailable: 100%"),
                        "minAvailable: 100% requires 3 ready pods, and 3 are ready now, so no pod can be evicted"),
                arguments(
                        "a replacement that stays Pending uses the budget up",
                        tight + budget("b", "web", "maxUnavailable: 1"),
                        "maxUnavailable: 1 requires 3 ready pods, and 4 are ready now, but 2 of the evicted pods would not run again"),
                arguments("a budget may cover all that is lost", tight + budget("b", "web", "minAvailable: 2"), ""),
                arguments(
                        "a budget for pods elsewhere",
                        running("shop/web", "1", "", "n2") + budget("b", "web", "maxUnavailable: 0"),
                        ""),
                arguments(
                        "two budgets for one pod",
                        roomy + budget("b", "web", "maxUnavailable: 3") + budget("c", "web", "maxUnavailable: 3"),
                        "PodDisruptionBudget c selects pod web-1-0 too, and a pod under two budgets cannot be evicted"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void budgets(String rule, String objects, String reason) {
        assertThat(simulate(DRAIN, objects).budgets().stream()
                        .map(BlockingBudget::reason)
                        .findFirst()
                        .orElse(""))
                .as(rule)
                .isEqualTo(reason);
    }

    static Stream<Arguments> budgetRemedies() {
        String two = running("shop/web", "1", "", "n1", "n2");
        return Stream.of(
                arguments(two + budget("b", "web", "maxUnavailable: 0"), "set maxUnavailable: 1"),
                arguments(
                        two + budget("b", "web", "minAvailable: 100%"), "replace minAvailable with maxUnavailable: 1"),
                arguments(
                        running("shop/web", "1", "", "n1") + budget("b", "web", "minAvailable: 1"),
                        "replace minAvailable with maxUnavailable: 1, which leaves no pod ready until the evicted one is replaced, or run 2 replicas"),
                arguments(
                        running("shop/web", "1", "", "n1", "n2", "") + budget("b", "web", "maxUnavailable: 1"),
                        "get 1 more pod ready first, or set maxUnavailable: 2"),
                arguments(
                        running("shop/web", "2", "", "n1", "n1", "n2", "n2") + budget("b", "web", "maxUnavailable: 1"),
                        "make room for the evicted pods first, or set maxUnavailable: 2"),
                arguments(
                        pod("shop/tool", "tool", "n1", "1", "") + budget("b", "tool", "minAvailable: 1"),
                        "set minAvailable: 0"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void budgetRemedies(String objects, String hint) {
        assertThat(simulate(DRAIN, objects).budgets())
                .extracting(BlockingBudget::hint)
                .containsExactly(hint);
    }

    @Test
    void nobodyIsToldToUncordonTheNodeThatWouldBeDrained() {
        String full = running("shop/web", "2", "", "n1") + running("shop/rest", "3", "", "n2");

        assertThat(simulate(DRAIN, full).worse().get(0).judgement().findings())
                .filteredOn(finding -> finding.code() == Code.NODE_UNAVAILABLE)
                .extracting(Finding::hint)
                .containsExactly("before the drain, make room on the other nodes or add a node");
    }

    @Test
    void aBarePodIsGoneForGoodAndTakesNoRoom() {
        WhatIfResult consequences = simulate(
                DRAIN,
                pod("shop/tool", "tool", "n1", "3", "")
                        + running("shop/web", "1", "", "n1")
                        + running("shop/rest", "2", "", "n2"));

        assertThat(consequences.barePods()).hasToString("[Pod shop/tool]");
        assertThat(consequences.worse()).isEmpty();
    }

    @Test
    void theCauseIsWhatTheChangeAdds() {
        String tooMany = running("shop/web", "3", SSD, "n1", "");

        assertThat(simulate(DRAIN, tooMany).worse().get(0).mainFinding().code()).isEqualTo(Code.NODE_UNAVAILABLE);
    }

    @Test
    void runningOutOfTimeIsNoAllClear() {
        ClusterView view = Manifests.view(NODES, running("shop/db", "1", SSD, "n1"));

        WhatIfResult late = WhatIf.simulate(
                view, List.of(NodeChange.none(view.nodes().node(0)).drain()), Deadline.after(Duration.ZERO));

        assertThat(late.complete()).isFalse();
        assertThat(late.reaches(Threshold.UNKNOWN)).isTrue();
    }

    /** One workload at a time, since among several it depends on the order who is left over. */
    @Test
    void theAuditsLossesAgreeWithDrains() {
        Random random = new Random(5);
        List<String> rules = List.of(
                "",
                SSD,
                apart("web", Labels.HOSTNAME),
                apart("web", Labels.ZONE),
                spread("web", Labels.ZONE, ""),
                spread("web", Labels.HOSTNAME, ""));
        int stranded = 0;
        for (int round = 0; round < 60; round++) {
            int size = 3 + random.nextInt(3);
            StringBuilder objects = new StringBuilder();
            for (int node = 0; node < size; node++) {
                objects.append(
                        node("n" + node, "4", Labels.ZONE + ": z" + node % 3 + (node < 3 ? ", disk: ssd" : ""), ""));
                objects.append(pod("other/filler-" + node, "filler", "n" + node, "" + random.nextInt(3), ""));
            }
            objects.append(running(
                    "shop/web",
                    "2",
                    rules.get(round % rules.size()),
                    List.of("n0", "n1", "n2").subList(0, 1 + random.nextInt(3)).toArray(String[]::new)));
            ClusterView view = Manifests.view(objects.toString());
            Set<String> drains = new TreeSet<>();
            for (String key : List.of(Labels.HOSTNAME, Labels.ZONE)) {
                for (String value : view.nodes().label(key).values()) {
                    List<NodeChange> changes = view.nodes().list().stream()
                            .filter(node -> node.labels().get(key).equals(value))
                            .map(node -> NodeChange.none(node).drain())
                            .toList();
                    if (!WhatIf.simulate(view, changes, Deadline.none()).worse().isEmpty()) {
                        drains.add(value);
                    }
                }
            }
            assertThat(Manifests.audit(objects.toString()).exposures().stream()
                            .flatMap(exposure -> Stream.concat(exposure.nodes().stream(), exposure.zones().stream())))
                    .as("%s", objects)
                    .containsExactlyInAnyOrderElementsOf(drains);
            stranded += drains.isEmpty() ? 0 : 1;
        }
        assertThat(stranded).isBetween(10, 50);
    }

    @Test
    void inTheAuditsLossesWorkloadsCompeteToo() {
        assertThat(Manifests.audit(
                                NODES,
                                running("shop/a", "2", "", "n1"),
                                running("shop/b", "2", "", "n1"),
                                pod("shop/c", "c", "n2", "1", ""))
                        .exposures())
                .extracting(exposure -> exposure.name() + " " + exposure.nodes() + exposure.zones())
                .containsExactly("Deployment shop/b [n1][a]");
    }

    @ParameterizedTest
    @CsvSource({
        "kubernetes.io/hostname, n1, ReadWriteOnce, [n1][a], 1",
        "topology.kubernetes.io/zone, a, ReadWriteOnce, [][a], 0",
        "topology.kubernetes.io/zone, a, ReadWriteOncePod, [][a], 0"
    })
    void aVolumeTiesItsPodToANodeOrAZone(String key, String value, String mode, String exposure, int worseByDrain) {
        String objects = node("n3", "4", Labels.ZONE + ": a", "")
                + workload(
                        "StatefulSet",
                        "shop/db",
                        "replicas: 1, volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [" + mode
                                + "]}}]",
                        "1",
                        "")
                + ownedBy(
                        "StatefulSet/db",
                        pod(
                                "shop/db-0",
                                "db",
                                "n1",
                                "1",
                                "volumes: [{name: data, persistentVolumeClaim: {claimName: data-db-0}}]"))
                + """
                ---
                apiVersion: v1
                kind: PersistentVolumeClaim
                metadata: {name: data-db-0, namespace: shop, annotations: {pv.kubernetes.io/bind-completed: "yes"}}
                spec: {accessModes: [%s], volumeName: disk}
                status: {phase: Bound}
                ---
                apiVersion: v1
                kind: PersistentVolume
                metadata: {name: disk}
                spec:
                  claimRef: {namespace: shop, name: data-db-0}
                  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: %s, operator: In, values: [%s]}]}]}}
                """.formatted(mode, key, value);
        Audit audit = Manifests.audit(NODES, objects);

        assertThat(audit.faults()).isEmpty();
        assertThat(audit.exposures())
                .extracting(found -> found.nodes() + "" + found.zones())
                .containsExactly(exposure);
        assertThat(simulate(DRAIN, objects).worse()).hasSize(worseByDrain);
    }

    private static String stuckRollout() {
        return Manifests.deployment("shop/web", 1, "9", "")
                + ownedBy("Deployment/web", workload("ReplicaSet", "shop/web", "replicas: 1", "9", ""));
    }

    private static UnaryOperator<NodeChange> taint(String effect) {
        return change -> change.taint(new Taint("k", "v", effect));
    }

    private static WhatIfResult simulate(UnaryOperator<NodeChange> change, String objects) {
        ClusterView view = Manifests.view(NODES, objects);
        return WhatIf.simulate(
                view, List.of(change.apply(NodeChange.none(view.nodes().node(0)))), Deadline.none());
    }
}
