package io.schedlint.whatif.change;

import io.schedlint.advice.Advisor;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Submission;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.workload.Workload;
import io.schedlint.whatif.WorseRestart;
import io.schedlint.whatif.change.ClusterChange.Trigger;
import io.schedlint.workloads.StoredWorkloadJudge;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.TopLevelWorkloads;
import io.schedlint.workloads.WorkloadName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the workloads that a change makes worse. Their pods usually keep running, so each is judged as if its pods had
 * just been deleted, on the cluster as it is and as the change leaves it.
 */
public final class AffectedWorkloads {
    /**
     * @param workloads worst first
     * @param unfinished if time ran out, an object of the change that may affect more workloads; else null
     */
    public record Found(
            List<AffectedWorkload> workloads, @Nullable Trigger unfinished) {}

    private final ClusterChange change;
    private final TopLevelWorkloads stored;
    private final Deadline deadline;

    /**
     * @param applied the objects that the change creates or replaces
     * @param deleted the objects that it deletes
     */
    public AffectedWorkloads(
            ClusterView cluster, List<ClusterObject> applied, Set<ObjectKey> deleted, Deadline deadline) {
        this.deadline = deadline;
        change = new ClusterChange(cluster, applied, deleted, deadline);
        stored = new TopLevelWorkloads(cluster);
    }

    /** A routine scale-up is not a fault, nor is a job's wait for its turn. An {@code unknown} is one if the pods find no place in what we can see. */
    private static boolean isFault(Assessment assessment) {
        return (assessment.fallsShort() || assessment.placed() < assessment.wanted())
                && !(assessment.admitted().kind().ends()
                        ? assessment.waitsRoutinely()
                        : assessment.autoscalerWillHelp());
    }

    /**
     * Checks the stored workloads that are not part of the change. Nothing recreates a bare pod, so those are left out.
     *
     * @param readsPods whether to include the pods of controllers that schedlint does not know, which takes a walk
     *     through every pod of the namespaces concerned
     */
    public Found outside(boolean readsPods) {
        if (change.triggers().isEmpty()) {
            return new Found(List.of(), null);
        }
        List<AffectedWorkload> found = new ArrayList<>();
        Trigger unfinished = null;
        try {
            deadline.bound(() -> {
                for (TopLevelWorkload workload : candidates(readsPods)) {
                    List<WorseRestart> parts =
                            worse(workload.asCreated().parts().stream().map(Submission::restart));
                    if (!parts.isEmpty()) {
                        found.add(new AffectedWorkload(workload.name(), parts));
                    }
                }
                return found;
            });
        } catch (Deadline.OutOfTime late) {
            unfinished = change.triggers().get(0);
        }
        found.sort(AffectedWorkload.WORST_FIRST);
        return new Found(found, unfinished);
    }

    /** Those that select their nodes come first, in case time runs out. */
    private List<TopLevelWorkload> candidates(boolean readsPods) {
        Set<String> namespaces = new TreeSet<>();
        boolean reachesAll = false;
        for (Trigger trigger : change.triggers()) {
            List<String> reached = trigger.namespaces(change.before());
            reachesAll |= reached == null;
            namespaces.addAll(Objects.requireNonNullElse(reached, List.of()));
        }
        List<TopLevelWorkload> all = new ArrayList<>();
        if (reachesAll) {
            all.addAll(stored.controllers());
            if (readsPods) {
                stored.forEachWithoutController(change.before().allPods(), all::add);
            }
        } else {
            for (String namespace : namespaces) {
                all.addAll(stored.controllers(namespace));
                if (readsPods) {
                    stored.forEachWithoutController(change.before().podsIn(namespace), all::add);
                }
            }
        }
        all.removeIf(workload ->
                workload.isBarePod() || change.includes(workload.parts().get(0).key()));
        all.sort(Comparator.comparing(workload -> !selectsNodes(workload.parts().get(0))));
        return all;
    }

    private static boolean selectsNodes(Workload part) {
        NodeRules rules = part.template().spec().nodeRules();
        return !rules.nodeSelector().isEmpty() || !rules.affinity().isEmpty();
    }

    /**
     * Checks a workload of the change. Judged as an update, it would keep its running pods and so seem fine.
     *
     * @return null if the rest of the change does it no harm
     */
    public @Nullable AffectedWorkload inside(Workload workload) {
        if (workload.isBarePod() || triggersFor(workload).isEmpty()) {
            return null;
        }
        try {
            List<WorseRestart> parts = deadline.bound(() -> worse(restartOf(workload).bySet().stream()));
            return parts.isEmpty() ? null : new AffectedWorkload(WorkloadName.of(workload.key()), parts);
        } catch (Deadline.OutOfTime late) {
            // The workload keeps its verdict as an update.
            return null;
        }
    }

    private Submission restartOf(Workload manifest) {
        Workload previous = change.before().workload(manifest.key());
        // A new DaemonSet is already in the changed view, with its pods.
        return new Submission(
                manifest, previous != null ? previous : change.after().workload(manifest.key()), true, true);
    }

    private List<WorseRestart> worse(Stream<Submission> restarts) {
        return restarts.map(restart -> worse(restart, change.after()))
                .filter(Objects::nonNull)
                .sorted(Comparator.comparing(WorseRestart::after, Comparator.reverseOrder()))
                .toList();
    }

    private @Nullable WorseRestart worse(Submission restart, ClusterView changed) {
        return WorseRestart.find(change.before(), changed, restart, AffectedWorkloads::isFault, deadline);
    }

    private List<Trigger> triggersFor(Workload workload) {
        return change.triggers().stream()
                .filter(trigger ->
                        trigger.reaches(workload.namespace()) && !trigger.key().equals(workload.key()))
                .sorted(Comparator.comparing(trigger -> trigger.namespace() == null))
                .toList();
    }

    /** The first object whose change alone harms the workload. If only several together do, it is the nearest. */
    public Trigger cause(AffectedWorkload affected) {
        Submission restart = affected.worst().restart();
        List<Trigger> triggers = triggersFor(restart.workload());
        try {
            return triggers.stream()
                    .filter(trigger -> triggers.size() == 1 || worse(restart, change.afterOnly(trigger)) != null)
                    .findFirst()
                    .orElse(triggers.get(0));
        } catch (Deadline.OutOfTime late) {
            return triggers.get(0);
        }
    }

    /** The judgement of a workload of the change, whose fixes apply to its manifest. */
    public Judgement judge(Workload manifest, Advisor.Options options) {
        return judge(restartOf(manifest), options);
    }

    /** The judgement of the worst part of a stored workload, under the workload's name and with the pods of all parts. */
    public Judgement judge(AffectedWorkload affected, Advisor.Options options) {
        Judgement worst = judge(affected.worst().restart(), options);
        long wanted = worst.wanted();
        long placed = worst.placed();
        for (WorseRestart part : affected.parts().subList(1, affected.parts().size())) {
            wanted += part.wanted();
            placed += part.placed();
        }
        WorkloadName name = affected.name();
        if (name.equals(WorkloadName.of(worst.workload()))) {
            return StoredWorkloadJudge.restated(worst, worst.workload(), wanted, placed);
        }
        // A patch to a pod or to what an operator created would be undone.
        List<Fix> fixes =
                worst.fixes().stream().filter(fix -> fix.patch().isEmpty()).toList();
        ObjectKey key = new ObjectKey(new Kind("", name.kind()), name.namespace(), name.name());
        return StoredWorkloadJudge.restated(worst.withFixes(fixes), key, wanted, placed);
    }

    private Judgement judge(Submission restart, Advisor.Options options) {
        Advisor.Options withoutFixes = new Advisor.Options(options.budget(), options.revealsOtherNamespaces(), 0);
        return WorseRestart.newFindingsFirst(
                StoredWorkloadJudge.judge(change.after(), restart, options),
                StoredWorkloadJudge.judge(change.before(), restart, withoutFixes));
    }
}
