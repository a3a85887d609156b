package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.InjectedContainers;
import io.schedlint.model.pod.PodAdditions;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One set of assumptions about how admission changes a pod, beyond what every cluster does.
 *
 * @param firstLimitRange which of several LimitRanges is applied first, since the API server uses no fixed order
 * @param isFromFile whether the API server has yet to see the workload
 */
public record Assumptions(
        Uncertainty uncertainty,
        PodAdditions additions,
        boolean appliesNamespaceSelector,
        int firstLimitRange,
        boolean isFromFile) {

    /** How these assumptions differ from the likeliest ones. */
    public enum Uncertainty {
        NONE,
        NAMESPACE_SELECTOR_IS_OFF,
        NAMESPACE_TOLERATIONS_ARE_ON,
        CONTAINERS_ARE_INJECTED,
        TOLERATIONS_ARE_INJECTED,
        SELECTOR_IS_INJECTED,
        SCHEDULER_IS_INJECTED,
        ANOTHER_LIMIT_RANGE_IS_FIRST,
        POD_MAY_DIFFER
    }

    /** Derives the likeliest assumptions from the settings, the platform and the namespace's annotations. */
    public static Assumptions likeliest(ClusterView view, String namespace, boolean isFromFile) {
        PodAdditions additions = PodAdditions.tolerating(
                areNamespaceTolerationsConfirmed(view, namespace)
                        ? view.namespace(namespace).defaultTolerations()
                        : List.of(),
                view.platform().toleratesRequestedDevices());
        for (ClusterSettings.Declared declared : view.settings().podAdditions()) {
            if (declared.namespaces().isEmpty() || declared.namespaces().contains(namespace)) {
                additions = declared.additions().plus(additions);
            }
        }
        return new Assumptions(
                Uncertainty.NONE,
                additions,
                !Boolean.FALSE.equals(view.settings().podNodeSelector()),
                0,
                isFromFile);
    }

    /** The other assumptions that are plausible in this cluster. A failure that one of them avoids is not proved. */
    public List<Assumptions> alternatives(ClusterView view, String namespace) {
        List<Assumptions> alternatives = new ArrayList<>();
        PodAdditions seen = view.additionsPossibleIn(namespace);
        Assumptions base = this;
        if (appliesNamespaceSelector && !isNamespaceSelectorConfirmed(view, namespace)) {
            base = new Assumptions(Uncertainty.NAMESPACE_SELECTOR_IS_OFF, additions, false, 0, isFromFile);
            alternatives.add(base);
        }
        if (!areNamespaceTolerationsConfirmed(view, namespace)) {
            base = base.adding(
                    Uncertainty.NAMESPACE_TOLERATIONS_ARE_ON,
                    PodAdditions.tolerating(view.namespace(namespace).defaultTolerations(), false));
            alternatives.add(base);
        }
        boolean seenDevices =
                seen.toleratesRequestedDevices() && view.settings().extendedResourceToleration() == null;
        if (!seen.tolerations().isEmpty() || (seenDevices && !additions.toleratesRequestedDevices())) {
            base = base.adding(
                    Uncertainty.TOLERATIONS_ARE_INJECTED, PodAdditions.tolerating(seen.tolerations(), seenDevices));
            alternatives.add(base);
        }
        PodAdditions local = view.pods().namespaces().contains(namespace) ? view.additionsSeenIn(namespace) : seen;
        if (!local.nodeSelector().isEmpty()) {
            alternatives.add(
                    base.adding(Uncertainty.SELECTOR_IS_INJECTED, PodAdditions.selecting(local.nodeSelector())));
        }
        if (!local.schedulerName().isEmpty()) {
            alternatives.add(
                    base.adding(Uncertainty.SCHEDULER_IS_INJECTED, PodAdditions.scheduledBy(local.schedulerName())));
        }
        int ranges = view.list(Kind.LIMIT_RANGE, namespace, LimitRange.class).size();
        for (int first = 1; first < ranges; first++) {
            alternatives.add(new Assumptions(
                    Uncertainty.ANOTHER_LIMIT_RANGE_IS_FIRST,
                    base.additions,
                    base.appliesNamespaceSelector,
                    first,
                    isFromFile));
        }
        return alternatives;
    }

    /** Also assumes what an operator's configuration or an add-on may do to this workload's pods. */
    public List<Assumptions> alternatives(ClusterView view, Workload workload) {
        List<Assumptions> alternatives = alternatives(view, workload.namespace());
        if (PossibleChanges.of(view, workload).any()) {
            List<Assumptions> bases =
                    alternatives.isEmpty() ? List.of(this) : List.of(this, alternatives.get(alternatives.size() - 1));
            bases.forEach(base -> alternatives.add(base.adding(Uncertainty.POD_MAY_DIFFER, PodAdditions.NONE)));
        }
        return alternatives;
    }

    /** Adds the injected containers that running pods have. Returns null if all of them are assumed already. */
    public @Nullable Assumptions withSeenContainers(ClusterView view, Workload workload) {
        InjectedContainers seen = workload.isBarePod() && !isFromFile
                ? InjectedContainers.NONE
                : view.injectedInto(
                        workload.namespace(), workload.template().traits().switches());
        if (seen.equals(InjectedContainers.NONE)) {
            return null;
        }
        PodAdditions more = additions.plus(PodAdditions.injecting(seen));
        return more.injected().equals(additions.injected())
                ? null
                : new Assumptions(Uncertainty.CONTAINERS_ARE_INJECTED, more, appliesNamespaceSelector, 0, isFromFile);
    }

    /** Whether an injected container is assumed that was seen only in the pods of other namespaces. */
    public boolean injectsFromOtherNamespace(ClusterView view, String namespace) {
        InjectedContainers own = likeliest(view, namespace, isFromFile)
                .additions
                .injected()
                .plus(view.additionsSeenIn(namespace).injected());
        return !own.plus(additions.injected()).equals(own);
    }

    /** For a pod from a dry run. OpenShift's DaemonSets still pick nodes by the namespace's selector. */
    Assumptions withoutGuesses(Namespace namespace) {
        return new Assumptions(
                Uncertainty.NONE,
                PodAdditions.NONE,
                appliesNamespaceSelector && namespace.selectorIsCertain(),
                0,
                isFromFile);
    }

    /** PodTolerationRestriction is on in OpenShift. Elsewhere it counts as off unless running pods show its effect. */
    private static boolean areNamespaceTolerationsConfirmed(ClusterView view, String name) {
        List<Toleration> defaults = view.namespace(name).defaultTolerations();
        return defaults.isEmpty()
                || view.nodes().labelKeys().contains("node.openshift.io/os_id")
                || view.additionsSeenIn(name).tolerations().containsAll(defaults);
    }

    private Assumptions adding(Uncertainty why, PodAdditions more) {
        return new Assumptions(why, more.plus(additions), appliesNamespaceSelector, 0, isFromFile);
    }

    private static boolean isNamespaceSelectorConfirmed(ClusterView view, String name) {
        Namespace namespace = view.namespace(name);
        return namespace.selectorIsCertain()
                || view.settings().podNodeSelector() != null
                || view.additionsSeenIn(name)
                        .nodeSelector()
                        .entrySet()
                        .containsAll(namespace.nodeSelector().entrySet());
    }
}
