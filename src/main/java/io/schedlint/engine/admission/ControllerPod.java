package io.schedlint.engine.admission;

import io.schedlint.model.Kind;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.SpreadConstraint;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The pod as a workload's controller hands it to the API server. */
final class ControllerPod {
    private static final List<Toleration> DAEMON_TOLERATIONS = List.of(
            Toleration.exists("node.kubernetes.io/not-ready", Taint.NO_EXECUTE),
            Toleration.exists("node.kubernetes.io/unreachable", Taint.NO_EXECUTE),
            Toleration.exists("node.kubernetes.io/disk-pressure", Taint.NO_SCHEDULE),
            Toleration.exists("node.kubernetes.io/memory-pressure", Taint.NO_SCHEDULE),
            Toleration.exists("node.kubernetes.io/pid-pressure", Taint.NO_SCHEDULE),
            Toleration.exists(Taint.CORDON.key(), Taint.NO_SCHEDULE));
    private static final Toleration WITHOUT_NETWORK =
            Toleration.exists("node.kubernetes.io/network-unavailable", Taint.NO_SCHEDULE);
    private static final String FRESH = "schedlint-new";

    private ControllerPod() {}

    /** @param sibling a pod of the same revision, whose generated labels the new one shares */
    static Map<String, String> labels(Workload workload, @Nullable Pod sibling) {
        Map<String, String> labels = workload.template().labels();
        if (workload.kind() == Kind.POD || workload.kind() == Kind.REPLICA_SET) {
            return labels;
        }
        Map<String, String> all = new HashMap<>(labels);
        for (String key : generatedKeys(workload)) {
            all.putIfAbsent(key, sibling == null ? FRESH : sibling.labels().getOrDefault(key, FRESH));
        }
        if (workload.kind() == Kind.JOB && !labels.containsKey("job-name")) {
            all.put("job-name", workload.name());
            all.put("batch.kubernetes.io/job-name", workload.name());
        }
        return all;
    }

    static NodeRules nodeRules(Workload workload) {
        PodSpec spec = workload.template().spec();
        if (workload.kind() != Kind.DAEMON_SET) {
            return spec.nodeRules();
        }
        NodeRules rules = spec.nodeRules().plusTolerations(DAEMON_TOLERATIONS);
        return spec.hostNetwork() ? rules.plusTolerations(List.of(WITHOUT_NETWORK)) : rules;
    }

    static PodRules podRules(Workload workload, Map<String, String> labels) {
        PodRules rules = workload.template().spec().podRules();
        if (rules.equals(PodRules.NONE)) {
            return rules;
        }
        List<SpreadConstraint> spread = new ArrayList<>();
        for (SpreadConstraint constraint : rules.spread()) {
            // A daemon pod's affinity names one node, which is then the only domain; a label that differs from
            // replica to replica makes each a group of its own. Either way only the key is asked for.
            boolean standsAlone = (workload.kind() == Kind.DAEMON_SET && constraint.honorsNodeAffinity())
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

    private static List<String> generatedKeys(Workload workload) {
        if (workload.kind() == Kind.DEPLOYMENT) {
            return List.of(Labels.TEMPLATE_HASH);
        }
        List<String> keys = new ArrayList<>(perReplicaKeys(workload));
        if (workload.kind() == Kind.STATEFUL_SET) {
            keys.add(Labels.REVISION_HASH);
        } else if (workload.kind() == Kind.DAEMON_SET) {
            keys.addAll(List.of(Labels.REVISION_HASH, Labels.TEMPLATE_GENERATION));
        } else {
            keys.addAll(List.of(
                    "job-name",
                    "batch.kubernetes.io/job-name",
                    "controller-uid",
                    "batch.kubernetes.io/controller-uid"));
        }
        return keys;
    }

    private static List<String> perReplicaKeys(Workload workload) {
        if (workload.kind() == Kind.STATEFUL_SET) {
            return List.of("statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index");
        }
        return workload.template().indexed() ? List.of("batch.kubernetes.io/job-completion-index") : List.of();
    }

    /** Whether a rule tells the replicas apart, so that it cannot be said to hold between any two of them. */
    private static boolean isPerReplica(
            Workload workload, List<String> matchLabelKeys, @Nullable LabelSelector selector) {
        List<String> keys = perReplicaKeys(workload);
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
