package io.schedlint.engine.queue;

import static io.schedlint.testing.Queues.admitted;
import static io.schedlint.testing.Queues.cluster;
import static io.schedlint.testing.Queues.clusterQueue;
import static io.schedlint.testing.Queues.configuration;
import static io.schedlint.testing.Queues.in;
import static io.schedlint.testing.Queues.job;
import static io.schedlint.testing.Queues.localQueue;
import static io.schedlint.testing.Queues.object;
import static io.schedlint.testing.Queues.pending;
import static io.schedlint.testing.Queues.unconfigured;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.audit.Audit;
import io.schedlint.cluster.ClusterView;
import io.schedlint.config.SettingsFile;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.read.SubmittedObjects;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Threshold;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Mode;
import io.schedlint.testing.Queues;
import io.schedlint.testing.Scenario;
import io.schedlint.whatif.change.AffectedWorkloads;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The rules that follow Kueue's source, and that no recording shows. */
class QueueRulesTest {
    private static final String GPU = "limits: {nvidia.com/gpu: 1}";
    private static final String PREEMPTS = "preemption: {withinClusterQueue: LowerPriority}";

    private static ObjectNode jobSet(int leaders, int workers) {
        String set =
                "{name: %s, replicas: 1, template: {spec: {parallelism: %d, completions: %2$d, template: {spec: %s}}}}";
        String pod = Scenario.podSpec(GPU).toString();
        return in(
                "training",
                Scenario.map(
                        "apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, metadata: {name: web, namespace: shop}, spec: {suspend: true, replicatedJobs: ["
                                + set.formatted("leader", leaders, pod) + ", " + set.formatted("workers", workers, pod)
                                + "]}"));
    }

    private static ObjectNode cronJob(int pods) {
        ObjectNode cronJob = Scenario.workload("CronJob", "suspend: true, parallelism: " + pods, GPU);
        cronJob.withObject("/spec/jobTemplate/metadata/labels").put(Queues.LABEL, "training");
        return cronJob;
    }

    private static ObjectNode edited(ObjectNode workload, String pointer, String fields) {
        workload.withObject(pointer).setAll(Scenario.map(fields));
        return workload;
    }

    private static ObjectNode deployment(int replicas) {
        return in("training", Scenario.deployment(replicas, GPU));
    }

    private static Scenario checkedBy(String controller) {
        return cluster("a100 8", "admissionChecksStrategy: {admissionChecks: [{name: check}]}")
                .with(object(
                        "AdmissionCheck",
                        "check",
                        "spec: {controllerName: " + controller
                                + "}, status: {conditions: [{type: Active, status: 'True'}]}"));
    }

    private static Scenario configured(String settings) {
        return unconfigured("a100 8", "").with(configuration(settings));
    }

    private static Scenario fullOfLowPriority(String settings) {
        return unconfigured("a100 8 used=8", PREEMPTS)
                .with(configuration(settings))
                .with(admitted("shop/sweep", -1, "research", "a100", 8));
    }

    static Stream<Arguments> cases() {
        String tooLarge = "requests: {cpu: 64}";
        return Stream.of(
                arguments(
                        "pod sets are admitted together",
                        cluster("a100 8", ""),
                        jobSet(1, 7),
                        "schedulable 8/8 queued"),
                arguments(
                        "pod sets that fit one by one exceed the quota together",
                        cluster("a100 8", ""),
                        jobSet(2, 7),
                        "never 0/9 queue-quota"),
                arguments(
                        "pod sets may get different flavors",
                        cluster("a100 4; t4 8", ""),
                        jobSet(2, 7),
                        "schedulable 9/9 queued"),
                arguments(
                        "Kueue does not go back to an earlier pod set's flavor",
                        cluster("a100 8; t4 2", ""),
                        jobSet(2, 7),
                        "waits 0/9 queue-quota"),
                arguments("pod sets wait together", cluster("a100 8 used=1", ""), jobSet(1, 7), "waits 0/8 queue-turn"),
                arguments(
                        "a CronJob is queued by its job template",
                        cluster("a100 8", ""),
                        cronJob(9),
                        "never 0/9 queue-quota"),
                arguments(
                        "a suspended CronJob creates no job",
                        cluster("a100 8", ""),
                        edited(cronJob(9), "/spec", "suspend: true"),
                        "schedulable 0/0"),
                arguments(
                        "a CronJob's own label reaches no Job",
                        cluster("a100 8", ""),
                        in("training", Scenario.workload("CronJob", "parallelism: 9", GPU)),
                        "schedulable 9/9"),
                arguments(
                        "replicas are spread over flavors",
                        cluster("a100 2; t4 2", ""),
                        deployment(4),
                        "schedulable 4/4 queued"),
                arguments(
                        "replicas exceed all flavors",
                        cluster("a100 2; t4 2", ""),
                        deployment(5),
                        "never 4/5 queue-quota"),
                arguments(
                        "a kind without its integration ignores the label",
                        configured(""),
                        deployment(9),
                        "schedulable 9/9"),
                arguments(
                        "a StatefulSet is a pod group",
                        cluster("a100 8", ""),
                        in("training", Scenario.workload("StatefulSet", "replicas: 9", GPU)),
                        "unknown 0/9 queued"),
                arguments(
                        "an elastic job is not predicted",
                        cluster("a100 8", ""),
                        edited(job(9, ""), "/metadata/annotations", "kueue.x-k8s.io/elastic-job: 'true'"),
                        "unknown 0/9 queued"),
                arguments(
                        "a namespace that is not in the view may have the label",
                        cluster("a100 8", "namespaceSelector: {matchLabels: {team: ml}}"),
                        job(1, ""),
                        "unknown 0/1 queue-namespace"),
                arguments(
                        "another controller may run other pods",
                        cluster("a100 8", ""),
                        edited(job(9, ""), "/spec", "managedBy: example.com/other"),
                        "unknown 0/9 queue-quota not-modelled"),
                arguments(
                        "a field that is not known may change the pods",
                        cluster("a100 8", ""),
                        edited(jobSet(2, 7), "/spec", "shrink: true"),
                        "unknown 0/9 queue-quota not-modelled"),
                arguments(
                        "a variable may name any queue",
                        cluster("a100 8", ""),
                        in("${QUEUE}", job(1, "")),
                        "unknown 0/0 not-modelled"),
                arguments(
                        "a check has the last word", checkedBy("example.com/budget"), job(1, ""), "unknown 1/1 queued"),
                arguments(
                        "a check does not hide the quota",
                        checkedBy("example.com/budget"),
                        job(9, ""),
                        "never 0/9 queue-quota"),
                arguments(
                        "a check does not hide a selector",
                        checkedBy("example.com/budget"),
                        job(1, "nodeSelector: {disk: ssd}"),
                        "never 0/1 selector-key queued"),
                arguments(
                        "provisioning may add any kind of node",
                        checkedBy("kueue.x-k8s.io/provisioning-request"),
                        job(1, "nodeSelector: {disk: ssd}"),
                        "unknown 0/1 queued selector-key"),
                arguments(
                        "MultiKueue runs it elsewhere",
                        checkedBy("kueue.x-k8s.io/multikueue"),
                        job(1, "nodeSelector: {disk: ssd}"),
                        "unknown 0/1 queued"),
                arguments(
                        "without the configuration a resource may be excluded",
                        unconfigured("a100 8", ""),
                        job(9, ""),
                        "unknown 0/9 queue-quota queued"),
                arguments(
                        "usage shows that a resource is charged",
                        unconfigured("a100 8 used=1", ""),
                        job(9, ""),
                        "never 0/9 queue-quota"),
                arguments(
                        "without the configuration a Deployment may not be queued",
                        unconfigured("a100 8 used=1", ""),
                        deployment(9),
                        "unknown 0/9 queue-quota queued"),
                arguments(
                        "what fails in a queue and outside it is proved",
                        unconfigured("a100 8", ""),
                        job(1, tooLarge),
                        "never 0/1 queue-quota"),
                arguments(
                        "undeclared resources may be ignored",
                        configured("resources: {quotaCheckStrategy: IgnoreUndeclared}"),
                        job(1, "requests: {cpu: 1}"),
                        "schedulable 1/1 queued"),
                arguments(
                        "a transformation is charged in place of its input",
                        configured(
                                "resources: {transformations: [{input: cpu, strategy: Replace, outputs: {nvidia.com/gpu: 4}}]}"),
                        job(2, "requests: {cpu: 1}"),
                        "never 0/2 queue-quota"),
                arguments("a lower priority is preempted", fullOfLowPriority(""), job(4, ""), "schedulable 4/4 queued"),
                arguments(
                        "fair sharing promises no preemption",
                        fullOfLowPriority("fairSharing: {}"),
                        job(4, ""),
                        "waits 0/4 queue-turn"),
                arguments(
                        "a lending limit keeps quota from the cohort",
                        cluster("a100 4", "cohortName: all")
                                .with(clusterQueue("other", "a100 8 lendingLimit=2", "cohortName: all")),
                        job(7, ""),
                        "never 0/7 queue-quota"),
                arguments(
                        "cohorts in a cycle hold every queue under them",
                        cluster("a100 8", "cohortName: a")
                                .with(object("Cohort", "a", "spec: {parentName: b}"))
                                .with(object("Cohort", "b", "spec: {parentName: a}")),
                        job(1, ""),
                        "waits 0/1 queue-inactive"),
                arguments(
                        "StrictFIFO lets a higher priority go first",
                        cluster("a100 8", "queueingStrategy: StrictFIFO").with(pending("shop/low", -1)),
                        job(1, ""),
                        "schedulable 1/1 queued"),
                arguments(
                        "a job that would not run afterwards does not merely wait",
                        cluster("a100 8 used=8", ""),
                        job(1, "priorityClassName: urgent"),
                        "waits 0/1 queue-turn priority-class"),
                arguments(
                        "an admitted job needs no more quota",
                        cluster("a100 8 used=8", "")
                                .with(job(8, ""))
                                .with(admitted("shop/web", 0, "research", "a100", 8)),
                        job(8, ""),
                        "schedulable 8/8"),
                arguments(
                        "a pending job is not ahead of itself",
                        cluster("a100 8", "queueingStrategy: StrictFIFO")
                                .with(job(1, ""))
                                .with(pending("shop/web", 0)),
                        job(1, ""),
                        "schedulable 1/1 queued"),
                arguments(
                        "unreadable queues prove nothing",
                        cluster("a100 8", "").unreadable(Kueue.COHORT),
                        job(9, ""),
                        "unknown 0/0 queued"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void judges(String rule, Scenario cluster, ObjectNode workload, String outcome) {
        assertThat(cluster.outcome(workload)).isEqualTo(outcome);
    }

    @Test
    void aJobThatWaitsItsTurnPassesStrictAndStuck() {
        Judgement waiting = cluster("a100 8 used=8", "").judge(job(1, ""));
        Judgement misspelt = cluster("a100 8", "").judge(in("trianing", job(1, "")));

        assertThat(List.of(waiting, misspelt)).extracting(Mode.STRICT::denies).containsExactly(false, true);
        assertThat(List.of(waiting, misspelt))
                .extracting(Threshold.STUCK::isReachedBy)
                .containsExactly(false, true);
    }

    @Test
    void namesNoWorkloadOfAnotherNamespace() {
        Scenario cluster = cluster("a100 8 used=8", "")
                .with(localQueue("lab", "training", "research"))
                .with(admitted("lab/secret", 0, "research", "a100", 6))
                .with(admitted("shop/sweep", 0, "research", "a100", 2))
                .with(pending("lab/hidden", 0));

        assertThat(cluster.judge(job(4, "")).findings().get(0).message())
                .contains("8 of its 8 in use by Job sweep, 1 other workload", "1 pending workload is ahead")
                .doesNotContain("secret", "hidden", "lab");
    }

    @Test
    void offersAnotherQueueFewerPodsAndMoreQuota() {
        Scenario cluster = cluster("a100 8", "")
                .with(clusterQueue("large", "a100 16", ""))
                .with(localQueue("shop", "batch", "large"));

        assertThat(cluster.judge(job(12, "")).fixes())
                .extracting(Fix::description)
                .containsExactly(
                        "submit the workload to the queue batch",
                        "run 8 pods at a time instead of 12",
                        "raise the nominalQuota of nvidia.com/gpu on flavor a100 in ClusterQueue research to 12");
    }

    @Test
    void jobsThatAreAppliedTogetherShareTheQuota() {
        List<Judgement> both =
                cluster("a100 8", "").judgeRelease(job(6, ""), edited(job(6, ""), "/metadata", "name: second"));

        assertThat(both).extracting(Judgement::verdict).containsExactly(Verdict.SCHEDULABLE, Verdict.WAITS);
        assertThat(both.get(1).waitsRoutinely()).isTrue();
    }

    @Test
    void aClusterQueueFromAFileKeepsItsUsage() {
        assertThat(cluster("a100 8 used=8", "")
                        .judgeRelease(clusterQueue("research", "a100 10", ""), job(4, ""))
                        .get(0)
                        .waitsItsTurn())
                .isTrue();
    }

    @Test
    void theAuditKeepsJobsThatWaitTheirTurnApart() {
        ClusterView view = cluster("a100 8 used=8", "")
                .with(job(4, ""))
                .with(pending("shop/web", 0))
                .with(edited(job(12, ""), "/metadata", "name: huge"))
                .with(pending("shop/huge", 0))
                .with(edited(cronJob(2), "/metadata", "name: nightly"))
                .view();

        Audit audit =
                Audit.of(view, SettingsFile.parse("", "settings.yaml"), null, Instant.parse("2026-01-02T00:00:00Z"));

        assertThat(audit.faults())
                .extracting(fault -> fault.name().name() + " " + fault.state().title() + " "
                        + fault.verdict().title() + " " + fault.since())
                .containsExactly(
                        "huge not-created never 2026-01-01T00:00:00Z", "web queued waits 2026-01-01T00:00:00Z");
    }

    @Test
    void aSmallerQuotaAffectsWhatCanNoLongerBeAdmitted() {
        ClusterView view = cluster("a100 8 used=6", "")
                .with(edited(cronJob(6), "/metadata", "name: nightly"))
                .with(edited(cronJob(2), "/metadata", "name: hourly"))
                .with(job(6, ""))
                .with(admitted("shop/web", 0, "research", "a100", 6))
                .view();
        ClusterObject smaller = SubmittedObjects.read(KindSet.BUILT_IN, clusterQueue("research", "a100 4", ""), "");

        AffectedWorkloads.Found found =
                new AffectedWorkloads(view, List.of(smaller), Set.of(), Deadline.none()).outside(false);

        assertThat(found.workloads())
                .extracting(affected -> affected.name().name())
                .containsExactly("nightly");
    }

    @Test
    void steersAJobPastAFlavorWithoutNodes() {
        Scenario cluster = cluster("h100 8; a100 8", "").with(Queues.flavor("h100", ""));

        assertThat(cluster.judge(job(1, "")).fixes().get(0).description())
                .startsWith("select the nodes of flavor a100");
    }

    @Test
    void correctsAMisspeltLabelInTheFlavor() {
        Scenario cluster =
                cluster("a100 8", "").with(object("ResourceFlavor", "a100", "spec: {nodeLabels: {gpu: A100}}"));

        assertThat(cluster.judge(job(1, "")).fixes().get(0).description())
                .isEqualTo("change gpu=A100 to gpu=a100 in ResourceFlavor a100");
    }

    @Test
    void correctsTheQueueOfAResourceWithSeveralPodSets() {
        Judgement judgement = cluster("a100 8", "").judge(in("trianing", jobSet(1, 7)));

        assertThat(judgement.findings()).hasSize(1);
        assertThat(judgement.fixes()).extracting(Fix::description).containsExactly("use the queue training");
    }

    @Test
    void shrinksOnePodSetSoThatAllFitTheQuota() {
        assertThat(cluster("a100 8", "").judge(jobSet(1, 9)).fixes())
                .extracting(Fix::description)
                .containsExactly("run 7 pods at a time instead of 9");
    }
}
