package io.schedlint.advice.queue;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.QueueOutcome;
import io.schedlint.engine.kinds.QueueIntegration;
import io.schedlint.engine.queue.QueueDecision;
import io.schedlint.engine.queue.QueueObstacle;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.NearMiss;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.queue.FlavorResource;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.ResourceFlavor;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains Kueue's decision on a workload. It names no object of another namespace. */
public final class QueueCauses {
    private static final String READ_STATUS =
            "if it stays there, read the status of its Workload: kubectl get workloads.kueue.x-k8s.io";

    private final Evidence evidence;
    private final QueueOutcome outcome;
    private final QueueDecision decision;
    private final QueueRemedies remedies;
    private final String queue;

    private QueueCauses(Evidence evidence, QueueOutcome outcome) {
        this.evidence = evidence;
        this.outcome = outcome;
        decision = outcome.decision();
        remedies = new QueueRemedies(evidence, outcome);
        queue = decision.queue() == null
                ? "its ClusterQueue"
                : "ClusterQueue " + decision.queue().name();
    }

    /** @param ofPods the causes that its pods have once they are admitted */
    public static List<Cause> explain(Evidence evidence, QueueOutcome outcome, List<Cause> ofPods) {
        QueueCauses causes = new QueueCauses(evidence, outcome);
        return Stream.concat(causes.explain().stream(), ofPods.stream().map(causes::withFlavorRemedies))
                .sorted(Comparator.comparing(Cause::isNote))
                .toList();
    }

    private Cause withFlavorRemedies(Cause cause) {
        return cause.code() == Code.SELECTOR_VALUE
                ? new Cause(
                                cause.code(),
                                cause.pointer(),
                                cause.message(),
                                cause.involved(),
                                cause.bound(),
                                cause.isNote(),
                                cause.direction(),
                                cause.hint(),
                                remedies::correctFlavors)
                        .curedBy(cause.remedies())
                : cause;
    }

    private List<Cause> explain() {
        List<Cause> causes = new ArrayList<>();
        List<QueueObstacle> ofFlavors = new ArrayList<>();
        for (QueueObstacle obstacle : outcome.obstacles()) {
            Cause cause = ofWholeQueue(obstacle);
            if (cause != null) {
                causes.add(cause);
            } else {
                ofFlavors.add(obstacle);
            }
        }
        if (!ofFlavors.isEmpty()) {
            causes.add(0, ofFlavors(ofFlavors));
        }
        if (decision.state() == QueueDecision.State.ADMITTED
                && decision.effects().admitted() != null) {
            causes.add(ofAdmission());
        }
        return causes;
    }

    /** Returns null for an obstacle that is about one flavor. */
    private @Nullable Cause ofWholeQueue(QueueObstacle obstacle) {
        String namespace = evidence.workload().namespace();
        if (obstacle instanceof QueueObstacle.Missing missing) {
            return ofMissing(missing);
        }
        if (obstacle instanceof QueueObstacle.Inactive inactive) {
            return ofInactive(inactive.key());
        }
        if (obstacle instanceof QueueObstacle.NoQueueName) {
            return cause(
                            Code.QUEUE_INACTIVE,
                            "Kueue is configured to hold jobs that name no queue, and this one names none")
                    .hint("add the label " + Kueue.QUEUE_LABEL, "")
                    .curedBy(remedies::otherQueues);
        }
        if (obstacle instanceof QueueObstacle.NamespaceNotManaged) {
            return cause(
                            Code.QUEUE_INACTIVE,
                            "Kueue suspends a Job that names a queue, but never starts it, because it does not manage namespace "
                                    + namespace)
                    .hint("remove the queue label", "add the namespace to Kueue's managedJobsNamespaceSelector")
                    .curedBy(remedies::leaveQueue);
        }
        if (obstacle instanceof QueueObstacle.NamespaceNotSelected) {
            LabelSelector selector = Objects.requireNonNull(decision.queue()).namespaceSelector();
            String why = selector == null
                    ? "has no namespaceSelector, so it admits workloads from no namespace"
                    : "admits only namespaces with " + selector + ", which excludes namespace " + namespace;
            return cause(Code.QUEUE_NAMESPACE, "Kueue's " + queue + " " + why)
                    .about(Bound.ALL)
                    .hint(
                            "use another queue",
                            selector == null
                                    ? "set namespaceSelector: {} in the ClusterQueue"
                                    : "label the namespace to match")
                    .curedBy(remedies::otherQueues);
        }
        if (obstacle instanceof QueueObstacle.NotCovered uncovered) {
            return cause(
                            Code.QUEUE_QUOTA,
                            "the pods request %s, but Kueue's %s has no quota for that resource"
                                    .formatted(uncovered.resource(), queue))
                    .involving(queue, uncovered.resource())
                    .about(Bound.ALL)
                    .hint("remove the request", "add the resource to the ClusterQueue's coveredResources")
                    .curedBy(remedies::otherQueues)
                    .curedBy(fix -> remedies.dropRequest(fix, uncovered.resource()));
        }
        if (obstacle instanceof QueueObstacle.StrictOrder) {
            return cause(turnCode(), "Kueue's %s is StrictFIFO, and %s".formatted(queue, ahead()))
                    .involving(queue)
                    .hint("the workload starts only after those ahead of it, even if quota is free")
                    .curedBy(remedies::otherQueues);
        }
        if (obstacle instanceof QueueObstacle.NoQuotaToSurge) {
            return cause(
                            Code.QUEUE_QUOTA,
                            "the rollout needs one more pod before it can delete an old one, but Kueue's " + queue
                                    + " has no quota free for it")
                    .hint("allow an unavailable pod in the rollout, or raise the quota");
        }
        return ofDoubt(obstacle);
    }

    private @Nullable Cause ofDoubt(QueueObstacle obstacle) {
        if (obstacle instanceof QueueObstacle.PendingCheck pending) {
            return cause(
                            Code.QUEUED,
                            "Kueue admits the workload only when the admission check %s passes, which %s decides"
                                    .formatted(
                                            pending.check().key().name(),
                                            pending.check().controller()))
                    .hint(READ_STATUS);
        }
        if (obstacle instanceof QueueObstacle.NotModelled unmodelled) {
            return cause(
                            Code.QUEUED,
                            "Kueue holds the workload in the queue %s, and schedlint does not predict how Kueue handles %s"
                                    .formatted(outcome.membership().queue(), unmodelled.feature()))
                    .hint(READ_STATUS);
        }
        if (obstacle instanceof QueueObstacle.ChargeUnknown) {
            return cause(
                            Code.QUEUED,
                            "Kueue may still admit the workload, depending on the defaults and tolerations that its pods are given")
                    .hint("write every request and toleration in the template");
        }
        if (obstacle instanceof QueueObstacle.ConfigurationUnknown) {
            ObjectKey map = evidence.view().settings().kueueConfig();
            return outcome.membership().configuration() == null
                    ? cause(Code.QUEUED, "the outcome depends on Kueue's configuration, which could not be read")
                            .hint(
                                    "let schedlint read the ConfigMap %s/%s, or name the right one in the setting kueueConfig"
                                            .formatted(map.namespace(), map.name()))
                    : cause(Code.QUEUED, "the namespace has a default queue, but Kueue has not put this workload in it")
                            .hint(READ_STATUS);
        }
        return null;
    }

    private Cause ofMissing(QueueObstacle.Missing missing) {
        ObjectKey key = missing.key();
        List<String> known = evidence.view().list(key.kind(), key.namespace(), ClusterObject.class).stream()
                .map(each -> each.key().name())
                .toList();
        String meant = NearMiss.among(key.name(), known);
        String message = missing.namedBy() == null
                ? "Kueue holds the workload, because %s does not exist%s"
                        .formatted(title(key), key.namespace().isEmpty() ? "" : " in namespace " + key.namespace())
                : "Kueue holds the workload, because %s names %s, which does not exist"
                        .formatted(title(missing.namedBy()), title(key));
        String others = known.isEmpty() || !key.kind().equals(Kueue.LOCAL_QUEUE)
                ? ""
                : "; the namespace has " + Prose.list(known);
        Cause cause = cause(Code.QUEUE_INACTIVE, message + (meant == null ? others : "; did you mean " + meant + "?"))
                .involving(title(key));
        if (missing.namedBy() != null) {
            return cause.hint(
                            "create the " + key.kind().title() + ", or correct its name in " + title(missing.namedBy()))
                    .curedBy(remedies::otherQueues);
        }
        return cause.hint("correct the name", "create the " + key.kind().title())
                .curedBy(fix -> remedies.rename(fix, key, meant));
    }

    private Cause ofInactive(ObjectKey key) {
        Cause cause = cause(Code.QUEUE_INACTIVE, "").involving(title(key)).curedBy(remedies::otherQueues);
        String holds = "Kueue holds the workload, because ";
        if (key.kind().equals(Kueue.ADMISSION_CHECK)) {
            return cause.saying(holds + title(key) + " of " + queue + " is not active")
                    .hint("check that the controller of that AdmissionCheck is running");
        }
        if (key.kind().equals(Kueue.COHORT)) {
            return cause.saying(holds + "the parents of " + title(key) + " form a cycle")
                    .hint("correct parentName in the Cohorts");
        }
        if (key.kind().equals(Kueue.WORKLOAD)) {
            return cause.saying(holds + "its " + title(key) + " has been deactivated")
                    .hint("set spec.active to true in that Workload");
        }
        return cause.saying(holds + title(key) + " is stopped")
                .hint("set its stopPolicy to None")
                .curedBy(fix -> remedies.start(fix, key));
    }

    /** One finding for all the flavors that it could use, since it needs only one of them. */
    private Cause ofFlavors(List<QueueObstacle> obstacles) {
        boolean isNever = decision.state() == QueueDecision.State.NEVER;
        boolean lacksQuota = obstacles.stream().anyMatch(QueueObstacle.TooLittleQuota.class::isInstance);
        boolean lacksRoom = obstacles.stream().anyMatch(QueueObstacle.TooLittleRoom.class::isInstance);
        Code code = lacksQuota ? Code.QUEUE_QUOTA : lacksRoom ? Code.QUEUE_TOPOLOGY : Code.QUEUE_FLAVOR;
        String reasons = new FlavorText(evidence, outcome, queue).of(obstacles);
        Cause cause = cause(decision.state() == QueueDecision.State.WAITS_ITS_TURN ? Code.QUEUE_TURN : code, "")
                .involving(queue)
                .about(isNever ? Bound.ALL : null)
                .curedBy(fix -> remedies.ofFlavors(fix, obstacles));
        if (decision.state() == QueueDecision.State.WAITS_ITS_TURN) {
            String others = decision.ahead() == 0 ? "" : "; " + ahead();
            return cause.saying("the workload waits its turn in Kueue: " + reasons + others)
                    .hint("it starts when other workloads finish");
        }
        return switch (code) {
            case QUEUE_QUOTA ->
                cause.saying("Kueue cannot admit the workload: " + reasons).hint("ask for less", "raise the quota");
            case QUEUE_TOPOLOGY ->
                cause.saying("Kueue cannot admit the workload: " + reasons)
                        .hint("ask for less", "add nodes to the flavor's topology");
            default ->
                cause.saying("no flavor of Kueue's " + queue + " suits the pods: " + reasons)
                        .hint("change the pods to match one of the flavors", "use another queue");
        };
    }

    /** A note, unless the choice of flavor is what keeps the pods Pending. */
    private Cause ofAdmission() {
        List<String> flavors = Stream.concat(
                        decision.granted().stream()
                                .flatMap(grant -> grant.flavors().stream())
                                .map(ResourceFlavor::name),
                        Objects.requireNonNull(decision.effects().admitted()).usage().keySet().stream()
                                .map(FlavorResource::flavor)
                                .sorted())
                .distinct()
                .toList();
        String admits = "Kueue %s %s in %s with %s"
                .formatted(
                        outcome.obstacles().stream().anyMatch(QueueObstacle.PendingCheck.class::isInstance)
                                ? "reserves quota for"
                                : "admits",
                        outcome.membership().unit() == QueueIntegration.Unit.WHOLE
                                        && decision.grantedPods() < outcome.wanted()
                                ? decision.grantedPods() + " of its " + outcome.wanted() + " pods"
                                : "the workload",
                        queue,
                        flavors.isEmpty()
                                ? "no flavor, since its pods request nothing"
                                : Prose.named("flavor", flavors));
        int victims = decision.effects().victims().size();
        if (victims > 0) {
            admits += ", by preempting " + Prose.count(victims, "other workload");
        }
        Assessment pods = outcome.pods();
        if (pods != null
                && pods.verdict() == Verdict.NEVER
                && evidence.assessment().verdict() == Verdict.WAITS) {
            return cause(
                            Code.QUEUE_FLAVOR,
                            admits
                                    + ", where its pods cannot run; Kueue tries another flavor only while this flavor's quota is in use")
                    .involving(queue)
                    .hint("select the labels of another flavor", "change the order of the flavors in the ClusterQueue")
                    .curedBy(remedies::otherFlavors);
        }
        boolean runsInPart = pods != null
                && pods.verdict() == Verdict.WAITS
                && outcome.placed() > 0
                && outcome.membership().unit() == QueueIntegration.Unit.WHOLE
                && !pods.autoscalerWillHelp();
        return cause(Code.QUEUED, admits)
                .hint(
                        runsInPart
                                ? "if Kueue is configured to wait for all pods to be ready, it will evict the job and queue it again"
                                : "")
                .asNote("");
    }

    private Code turnCode() {
        return decision.state() == QueueDecision.State.WAITS_ITS_TURN ? Code.QUEUE_TURN : Code.QUEUE_QUOTA;
    }

    private String ahead() {
        return "%s %s ahead of it"
                .formatted(Prose.count(decision.ahead(), "pending workload"), Prose.is(decision.ahead()));
    }

    private Cause cause(Code code, String message) {
        return Cause.of(code, outcome.membership().pointer()).saying(message);
    }

    private static String title(ObjectKey key) {
        return key.kind().title() + " " + key.name();
    }
}
