package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.PodCreation;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.model.Behaviour;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodAdditions;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Priority;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.policy.PriorityClass;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.policy.RuntimeClass;
import io.schedlint.model.queue.ResourceFlavor;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.workload.DryRunResult;
import io.schedlint.model.workload.Traits;
import io.schedlint.model.workload.VerticalScaler;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns a template into a pod, in the order of the API server's admission plugins. */
public final class PodAdmission {
    private static final List<Toleration> DEFAULT_TOLERATIONS = List.of(
            Toleration.exists("node.kubernetes.io/not-ready", Taint.NO_EXECUTE),
            Toleration.exists("node.kubernetes.io/unreachable", Taint.NO_EXECUTE));

    private final ClusterView view;
    private final Workload workload;
    private final PodSpec written;
    private final Assumptions assumptions;
    private final PodAdditions additions;
    private final List<Refusal> refusals = new ArrayList<>();
    private final List<Refusal> ofNewClaims = new ArrayList<>();
    /** Whether the pod has passed admission already: it is under review, stored, or returned by a dry run. */
    private final boolean hasPassed;

    private PodAdmission(ClusterView view, Workload workload, Assumptions assumptions) {
        this.view = view;
        this.workload = workload;
        boolean cameBack = workload.template().probe() instanceof DryRunResult.Passed;
        this.assumptions = cameBack ? assumptions.withoutGuesses(view.namespace(workload.namespace())) : assumptions;
        additions = this.assumptions.additions();
        PodUpdate update = assumptions.isFromFile() ? PodUpdate.of(view, workload) : null;
        PodSpec known = workload.template().knownSpec();
        written = update != null && update.isResize() ? update.onItsNode(known) : known;
        hasPassed =
                cameBack || (workload.isBarePod() && written.priority().value() != null && !assumptions.isFromFile());
    }

    /** @param sibling a pod of the same revision, if the workload has one */
    public static AdmittedPod admit(
            ClusterView view, Workload workload, Assumptions assumptions, @Nullable Pod sibling) {
        Workload assumed = assumptions.uncertainty() == Assumptions.Uncertainty.POD_MAY_DIFFER
                ? PossibleChanges.of(view, workload).applyTo(view, workload)
                : workload;
        return new PodAdmission(view, assumed, assumptions).admit(sibling);
    }

    private AdmittedPod admit(@Nullable Pod sibling) {
        PodCreation kind = PodCreation.of(workload);
        Map<String, String> labels = kind.labels(workload, sibling);
        if (workload.template().probe() instanceof DryRunResult.Passed passed) {
            labels.putAll(passed.addedLabels());
        } else if (workload.template().probe() instanceof DryRunResult.Refused refused) {
            refusals.add(new Refusal.DryRunRejected(refused));
        }
        Namespace namespace = view.namespace(workload.namespace());
        NodeRules targeting = kind.nodeRules(workload.template().spec());
        RuntimeClass runtime = runtimeClass();
        Sizing sizing = size(runtime == null ? written.sizing().overhead() : runtime.overhead());

        NodeRules rules = kind.nodeRules(written).plusTolerations(tolerations(sizing));
        for (ResourceFlavor flavor : workload.queueRequest().givenFlavors()) {
            rules = rules.plusSelector(flavor.nodeLabels()).plusTolerations(flavor.tolerations());
        }
        if (assumptions.appliesNamespaceSelector()) {
            rules = merge(rules, namespace.nodeSelector(), namespace.key());
            if (namespace.selectorIsCertain()) {
                targeting = targeting.plusSelector(namespace.nodeSelector());
            }
        }
        if (runtime != null) {
            rules = merge(rules.plusTolerations(runtime.tolerations()), runtime.nodeSelector(), runtime.key());
        }
        if (!additions.nodeSelector().isEmpty()) {
            rules = rules.plusSelector(additions.nodeSelector()).plusSelector(rules.nodeSelector());
        }
        PodSpec spec = written.with(sizing, rules, ControllerPod.commonRules(workload, labels), priority());
        if (!workload.template().claims().isEmpty()) {
            spec = spec.withVolumes(ControllerPod.volumes(
                    workload, written.volumes(), workload.strategy().firstOrdinal()));
        }
        if (!additions.schedulerName().isEmpty()) {
            spec = spec.withSchedulerName(additions.schedulerName());
        }
        Pod pod = workload.isBarePod()
                ? Pod.fresh(workload.namespace(), workload.name(), labels, spec, workload.owner())
                : Pod.fresh(workload.namespace(), kind.namePrefix(workload), labels, spec, workload.asOwner());
        // A LimitRange that could not be read may supply what a quota demands.
        if (!view.unreadable().contains(Kind.LIMIT_RANGE)) {
            view.list(Kind.RESOURCE_QUOTA, pod.namespace(), Quota.class)
                    .forEach(quota -> refusals.addAll(QuotaRules.unspecified(
                            quota, pod, workload.source().isExact() ? Refusal.Weight.LASTING : Refusal.Weight.LIKELY)));
        }
        if (!hasPassed) {
            new CreationChecks(view, workload, pod, refusals).atTheApiServer();
        }
        refusals.addAll(KubeletRules.refusals(view, workload, pod));
        // If a pod of this revision exists, the controller has already passed these checks.
        if (sibling == null) {
            refusals.addAll(kind.refusals(workload));
            refusals.addAll(ObjectAdmission.refusals(view, workload, assumptions.isFromFile()));
        }
        return new AdmittedPod(
                workload,
                pod,
                targeting,
                refusals,
                ofNewClaims,
                hasPerReplicaRules(kind.replicaLabels(workload, 0).keySet()));
    }

    private boolean hasPerReplicaRules(Set<String> keys) {
        if (keys.isEmpty()) {
            return false;
        }
        PodRules rules = written.podRules();
        List<AffinityTerm> terms = new ArrayList<>(rules.affinity());
        terms.addAll(rules.antiAffinity());

        return view.pods().hasAntiAffinityTermReading(workload.namespace(), keys)
                || rules.spread().stream().anyMatch(constraint -> constraint.mentions(keys))
                || terms.stream()
                        .anyMatch(term ->
                                term.selectsByAny(keys) || !Collections.disjoint(keys, term.mismatchLabelKeys()));
    }

    private Sizing size(Resources overhead) {
        List<LimitRange> ranges = new ArrayList<>(view.list(Kind.LIMIT_RANGE, workload.namespace(), LimitRange.class));
        Collections.rotate(ranges, -assumptions.firstLimitRange());
        LimitRanger ranger = new LimitRanger(ranges, refusals);
        for (Volume.Ephemeral template : workload.template().claims()) {
            // Existing claims are reused, even if the LimitRange has changed since.
            String first = template.name() + "-" + workload.name() + "-"
                    + workload.strategy().firstOrdinal();
            if (view.find(new ObjectKey(Kind.PERSISTENT_VOLUME_CLAIM, workload.namespace(), first), Claim.class)
                    == null) {
                ranger.checkClaim(template.name(), template.spec());
            } else {
                new LimitRanger(ranges, ofNewClaims).checkClaim(template.name(), template.spec());
            }
        }
        for (Volume volume : written.volumes()) {
            if (volume instanceof Volume.Ephemeral claim) {
                ranger.checkClaim(claim.name(), claim.spec());
            }
        }
        Sizing stated = hasPassed ? written.sizing() : additions.injected().addedTo(written.sizing());
        // The API server drops the fields that its version does not support.
        if (assumptions.isFromFile() && !view.has(Behaviour.POD_LEVEL_RESOURCES)) {
            stated = Sizing.of(
                    stated.containers(), stated.initContainers(), Resources.NONE, Resources.NONE, stated.overhead());
        }
        VerticalScaler scaler = VerticalScaling.scalerOf(view, workload);
        if (scaler != null) {
            Sizing defaulted = new LimitRanger(ranges, new ArrayList<>()).apply(stated, stated.overhead(), false);
            stated = VerticalScaling.apply(scaler, defaulted, ranges);
        }
        Sizing sizing = ranger.apply(stated, overhead, view.has(Behaviour.POD_LEVEL_DEFAULTS_COME_LAST));
        if (!workload.source().isExact()) {
            refusals.replaceAll(
                    refusal -> refusal instanceof Refusal.OutOfRange range ? range.ofIncompletePod() : refusal);
        }
        if (!hasPassed) {
            refusals.addAll(SizeValidity.refusals(sizing, stated));
        }
        return sizing;
    }

    private List<Toleration> tolerations(Sizing sizing) {
        List<Toleration> added = new ArrayList<>(DEFAULT_TOLERATIONS);
        added.addAll(additions.tolerations());
        // GKE taints a compute class's nodes, and lets the pods that use the class tolerate that.
        computeClasses()
                .forEach(name -> added.add(
                        new Toleration(Labels.COMPUTE_CLASS, Toleration.Match.EQUAL, name, Taint.NO_SCHEDULE)));
        if (additions.toleratesRequestedDevices()) {
            for (String resource : sizing.request().names()) {
                if (Resources.isExtended(resource)) {
                    added.add(Toleration.exists(resource, Taint.NO_SCHEDULE));
                }
            }
        }
        return added;
    }

    private List<String> computeClasses() {
        NodeRules rules = written.nodeRules();
        String selected = rules.nodeSelector()
                .getOrDefault(
                        Labels.COMPUTE_CLASS,
                        view.namespace(workload.namespace()).labels().get(Labels.DEFAULT_COMPUTE_CLASS));
        List<String> classes = new ArrayList<>(selected == null ? List.of() : List.of(selected));
        for (NodeSelectorTerm term : rules.affinity()) {
            for (Requirement nodeRequirement : term.expressions()) {
                if (nodeRequirement.key().equals(Labels.COMPUTE_CLASS) && !nodeRequirement.accepts(null)) {
                    classes.addAll(nodeRequirement.values());
                }
            }
        }
        return classes;
    }

    private NodeRules merge(NodeRules rules, Map<String, String> selector, ObjectKey source) {
        if (selector.isEmpty()) {
            return rules;
        }
        new TreeMap<>(selector).forEach((key, expected) -> {
            String stated = rules.nodeSelector().getOrDefault(key, expected);
            if (!stated.equals(expected)) {
                refusals.add(new Refusal.SelectorClash(source, key, stated, expected));
            }
        });
        return rules.plusSelector(selector);
    }

    private @Nullable RuntimeClass runtimeClass() {
        String name = written.runtimeClassName();
        RuntimeClass found = view.find(ObjectKey.of(Kind.RUNTIME_CLASS, name), RuntimeClass.class);
        // If RuntimeClasses could not be read, only a successful dry run shows that this one exists.
        boolean isVouchedFor = workload.template().probe() instanceof DryRunResult.Passed
                && view.unreadable().contains(Kind.RUNTIME_CLASS);
        if (found == null && !name.isEmpty() && !isVouchedFor) {
            refusals.add(new Refusal.Missing(Kind.RUNTIME_CLASS, name));
        } else if (!hasPassed && !isOverheadOf(found)) {
            refusals.add(new Refusal.InvalidField(
                    new Traits.Flaw(workload.source().spec() + "/overhead", Traits.Flaw.Type.OVERHEAD_DIFFERS, "")));
        }
        return found;
    }

    private boolean isOverheadOf(@Nullable RuntimeClass runtime) {
        Resources stated = written.sizing().overhead();
        return stated.isEmpty()
                || (runtime != null
                        && stated.names().equals(runtime.overhead().names())
                        && stated.names().stream()
                                .allMatch(name ->
                                        stated.count(name) == runtime.overhead().count(name)));
    }

    private Priority priority() {
        Priority stated = written.priority();
        if (hasPassed && stated.value() != null) {
            return stated;
        }
        PriorityClass found = priorityClass(stated.className());
        if (found == null) {
            refusals.add(new Refusal.Missing(Kind.PRIORITY_CLASS, stated.className()));
            return stated;
        }
        if (stated.value() != null && stated.value() != found.value()) {
            refusals.add(new Refusal.PriorityClash("priority", "" + stated.value(), found.name(), "" + found.value()));
        }
        if (!stated.preemptionPolicy().isEmpty() && !stated.preemptionPolicy().equals(found.preemptionPolicy())) {
            refusals.add(new Refusal.PriorityClash(
                    "preemptionPolicy", stated.preemptionPolicy(), found.name(), found.preemptionPolicy()));
        }
        return new Priority(found.name(), found.value(), found.preemptionPolicy());
    }

    private @Nullable PriorityClass priorityClass(String name) {
        if (name.isEmpty()) {
            PriorityClass lowest = PriorityClass.NONE;
            for (PriorityClass each : view.list(Kind.PRIORITY_CLASS, "", PriorityClass.class)) {
                if (each.globalDefault() && (!lowest.globalDefault() || each.value() < lowest.value())) {
                    lowest = each;
                }
            }
            return lowest;
        }
        PriorityClass builtIn = PriorityClass.BUILT_IN.get(name);
        return builtIn != null ? builtIn : view.find(ObjectKey.of(Kind.PRIORITY_CLASS, name), PriorityClass.class);
    }
}
