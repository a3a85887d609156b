package io.schedlint.engine.admission;

import io.schedlint.engine.kinds.PodCreation;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.pod.SpreadConstraint;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The pod as a workload's controller hands it to the API server. */
final class ControllerPod {

    private ControllerPod() {}

    /** The affinity and spread rules of one replica, whose labels are all known. */
    static PodRules ownRules(Workload workload, Map<String, String> labels) {
        PodRules rules = workload.template().knownSpec().podRules();
        return new PodRules(
                resolved(rules.affinity(), labels),
                resolved(rules.antiAffinity(), labels),
                PodCreation.of(workload).spread(rules.spread()),
                rules.prefersAcrossNamespaces());
    }

    /** The rules that hold between any two replicas. They are never stricter than one replica's own rules. */
    static PodRules commonRules(Workload workload, Map<String, String> labels) {
        PodRules rules = workload.template().knownSpec().podRules();
        if (rules.equals(PodRules.NONE)) {
            return rules;
        }
        Set<String> keys = PodCreation.of(workload).replicaLabels(workload, 0).keySet();
        if (keys.isEmpty()) {
            return ownRules(workload, labels);
        }
        List<SpreadConstraint> spread = new ArrayList<>();
        for (SpreadConstraint constraint : rules.spread()) {
            spread.add(constraint.mentions(keys) ? constraint.countingNoPod() : constraint);
        }
        // Anti-affinity to every other index does hold between any two replicas.
        List<AffinityTerm> avoided = rules.antiAffinity().stream()
                .filter(term -> !term.selectsByAny(keys))
                .toList();
        return new PodRules(
                resolved(rules.affinity(), labels),
                resolved(avoided, labels).stream()
                        .map(term -> term.ignoring(keys))
                        .toList(),
                spread,
                rules.prefersAcrossNamespaces());
    }

    /** A claim template takes the place of a volume of the same name. */
    static List<Volume> volumes(Workload workload, List<Volume> written, int ordinal) {
        List<Volume> volumes = new ArrayList<>();
        for (Volume.Ephemeral template : workload.template().claims()) {
            String claim = template.name() + "-" + PodCreation.of(workload).namePrefix(workload) + "-" + ordinal;
            volumes.add(new Volume.Claimed(template.name(), claim, template.spec()));
        }
        Set<String> replaced = volumes.stream().map(Volume::name).collect(Collectors.toSet());
        written.stream().filter(volume -> !replaced.contains(volume.name())).forEach(volumes::add);
        return volumes;
    }

    private static List<AffinityTerm> resolved(List<AffinityTerm> terms, Map<String, String> labels) {
        return terms.isEmpty()
                ? terms
                : terms.stream().map(term -> term.resolved(labels)).toList();
    }
}
