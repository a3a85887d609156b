package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.Refusal;
import io.schedlint.engine.placement.Simulation;
import io.schedlint.engine.rollout.Progress;
import io.schedlint.engine.rollout.StatefulSetController;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import io.schedlint.model.manifest.Fields;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.IntOrPercent;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbered pods, each with claims of its own, and replaced one by one. */
final class StatefulSetKind extends WorkloadKind {
    private static final String STRATEGY = "/spec/updateStrategy";
    private static final String POLICY = "/spec/podManagementPolicy";
    private static final String FIRST_ORDINAL = "/spec/ordinals/start";
    /** No cluster holds more pods. */
    private static final int MOST_BELOW_PARTITION = 150_000;

    private static final int LONGEST_NAME = 52;
    private static final String CLAIMS = "/spec/volumeClaimTemplates";
    private static final String REVISION = "/status/updateRevision";

    private static final String EARLIER_REVISION = "/status/currentRevision";

    StatefulSetKind() {
        super(Kind.STATEFUL_SET, "statefulsets", "sts", new PodSet.Source("", USUAL.template(), USUAL.count(), CLAIMS));
    }

    @Override
    public List<String> fields() {
        return List.of(STRATEGY, POLICY, FIRST_ORDINAL, REVISION, EARLIER_REVISION);
    }

    @Override
    public Strategy strategy(Fields document) {
        Strategy pace = Strategy.read(
                document,
                STRATEGY,
                IntOrPercent.ZERO,
                IntOrPercent.ONE,
                Strategy.Type.ON_DELETE,
                Strategy.Type.RECREATE);
        return new Strategy(
                pace.type(),
                pace.maxSurge(),
                pace.maxUnavailable(),
                document.count(STRATEGY + "/rollingUpdate/partition", 0),
                document.oneOf(POLICY, "OrderedReady", "Parallel").equals("OrderedReady"),
                document.count(FIRST_ORDINAL, 0));
    }

    @Override
    public @Nullable Requirement podMark(Fields document) {
        return document.text(REVISION).isEmpty()
                ? null
                : Requirement.equal(Labels.REVISION_HASH, document.text(REVISION));
    }

    @Override
    public boolean isMidRollout(Fields document) {
        return document.has(EARLIER_REVISION)
                && !document.text(EARLIER_REVISION).equals(document.text(REVISION));
    }

    @Override
    public boolean adopts() {
        return true;
    }

    @Override
    public OwnPods orphans(ClusterView view, Workload created) {
        List<Pod> pods = ownerlessPods(view, created);
        pods.removeIf(pod -> StatefulSetController.ordinal(created, pod) < 0);
        return byLooks(pods, created.template().spec());
    }

    /** Below the partition it uses the last template that it rolled out in full, which only its history has. */
    @Override
    public Workload inForce(ClusterView view, Workload workload, Workload previous) {
        int wanted =
                Objects.requireNonNullElse(workload.replicas(), Objects.requireNonNullElse(previous.replicas(), 1));
        Workload stored = Objects.requireNonNullElse(view.find(previous.key(), Workload.class), previous);
        OwnPods own = OwnPods.of(view, stored);
        boolean hasEarlier = previous.template().revision().isMidRollout()
                || stored.template().revision().isMidRollout()
                || !own.outdated().isEmpty();
        return !hasEarlier || madeAsBefore(workload, wanted, own).isEmpty()
                ? workload
                : workload.with(new Unmodelled(
                        STRATEGY + "/rollingUpdate/partition",
                        "the missing pods below the partition come from an earlier template",
                        Unmodelled.Reach.EVERYTHING));
    }

    @Override
    public Set<Integer> madeAsBefore(Workload workload, int wanted, OwnPods own) {
        Strategy strategy = workload.strategy();
        int below = strategy.rolls() ? Math.min(MOST_BELOW_PARTITION, Math.min(wanted, strategy.partition())) : 0;
        Set<Integer> missing = IntStream.range(0, below)
                .mapToObj(index -> strategy.firstOrdinal() + index)
                .collect(Collectors.toCollection(TreeSet::new));
        Stream.of(own.current(), own.outdated())
                .flatMap(List::stream)
                .forEach(pod -> missing.remove(StatefulSetController.ordinal(workload, pod)));
        return missing;
    }

    @Override
    public boolean isMutable(String pointer) {
        return !pointer.startsWith(CLAIMS) && !pointer.startsWith(POLICY);
    }

    @Override
    public List<String> generatedLabels() {
        return List.of(Labels.REVISION_HASH);
    }

    @Override
    public Map<String, String> replicaLabels(Workload workload, int ordinal) {
        return Map.of(
                "statefulset.kubernetes.io/pod-name",
                workload.name() + "-" + ordinal,
                "apps.kubernetes.io/pod-index",
                "" + ordinal);
    }

    @Override
    public String namePrefix(Workload workload) {
        return workload.name();
    }

    @Override
    public OwnPods ownPods(ClusterView view, Workload stored, Revision wanted) {
        return byMark(view, stored, wanted);
    }

    @Override
    public Progress roll(Simulation simulation, int wanted, List<Pod> kept, List<Pod> outdated) {
        return new StatefulSetController(simulation, wanted).run(kept, outdated);
    }

    @Override
    public boolean isHeldBack(Workload workload, Pod pod) {
        return StatefulSetController.isBelowPartition(workload, pod);
    }

    @Override
    public Pacing pacing(Workload workload, int wanted) {
        return new Pacing(STRATEGY, "replacing one pod at a time", Map.of());
    }

    @Override
    public List<String> countedFirst(ClusterView view, Workload workload) {
        return revisionIfNew(view, workload);
    }

    /** The hash has ten characters for three templates in four, nine for nearly all others, and fewer than eight for one in 400. */
    @Override
    public List<Refusal> refusals(Workload workload) {
        int length = workload.name().length();
        return length <= LONGEST_NAME
                ? List.of()
                : List.of(new Refusal.NameTooLong(
                        length,
                        LONGEST_NAME,
                        length > LONGEST_NAME + 2 ? Refusal.Weight.LASTING : Refusal.Weight.LIKELY));
    }
}
