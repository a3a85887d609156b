package io.schedlint.engine.admission;

import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.pod.SpreadConstraint;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The pod as a workload's controller hands it to the API server. */
final class ControllerPod {

    private ControllerPod() {}

    static PodRules podRules(Workload workload, Map<String, String> labels) {
        PodRules rules = workload.template().spec().podRules();
        if (rules.equals(PodRules.NONE)) {
            return rules;
        }
        List<SpreadConstraint> spread = new ArrayList<>();
        for (SpreadConstraint constraint : rules.spread()) {
            // A daemon pod's affinity names one node, which is then the only domain; a label that differs from
            // replica to replica makes each a group of its own. Either way only the key is asked for.
            boolean standsAlone = (WorkloadKinds.of(workload).isDaemon() && constraint.honorsNodeAffinity())
                    || isPerReplica(workload, constraint.matchLabelKeys(), constraint.selector());
            spread.add(standsAlone ? constraint.countingNoPod() : constraint);
        }
        List<AffinityTerm> avoided = new ArrayList<>(rules.antiAffinity());
        avoided.removeIf(term -> isPerReplica(workload, term.matchLabelKeys(), term.selector()));
        return new PodRules(
                resolved(rules.affinity(), labels), resolved(avoided, labels), spread, rules.prefersAcrossNamespaces());
    }

    /** A claim template takes the place of a volume of the same name. */
    static List<Volume> volumes(Workload workload, List<Volume> written, int ordinal) {
        List<Volume> volumes = new ArrayList<>();
        for (Volume.Ephemeral template : workload.template().claims()) {
            String claim = template.name() + "-" + workload.name() + "-" + ordinal;
            volumes.add(new Volume.Claimed(template.name(), claim, template.spec()));
        }
        Set<String> replaced = volumes.stream().map(Volume::name).collect(Collectors.toSet());
        written.stream().filter(volume -> !replaced.contains(volume.name())).forEach(volumes::add);
        return volumes;
    }

    /** Whether a rule tells the replicas apart, so that it cannot be said to hold between any two of them. */
    private static boolean isPerReplica(
            Workload workload, List<String> matchLabelKeys, @Nullable LabelSelector selector) {
        List<String> keys = WorkloadKinds.of(workload).perReplicaLabels(workload);
        return !Collections.disjoint(keys, matchLabelKeys)
                || (selector != null
                        && selector.requirements().stream()
                                .anyMatch(requirement -> keys.contains(requirement.key())
                                        && requirement.operator() == Requirement.Operator.NOT_IN));
    }

    private static List<AffinityTerm> resolved(List<AffinityTerm> terms, Map<String, String> labels) {
        return terms.stream().map(term -> term.resolved(labels)).toList();
    }
}
