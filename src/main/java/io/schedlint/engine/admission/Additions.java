package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Injection;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.settings.ClusterSettings.PodAddition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One account of what happens to a pod between its template and the scheduler, beyond what is certain everywhere.
 *
 * @param nodeSelector added for the keys that the pod lacks
 * @param schedulerName empty to leave it alone
 * @param firstLimitRange of several LimitRanges, which comes first: the API server takes them in no fixed order
 */
public record Additions(
        Doubt doubt,
        List<Toleration> tolerations,
        boolean toleratesRequestedDevices,
        Map<String, String> nodeSelector,
        boolean appliesNamespaceSelector,
        String schedulerName,
        int firstLimitRange) {

    /** What this account assumes, unlike the likeliest one. */
    public enum Doubt {
        NONE,
        NAMESPACE_SELECTOR_IS_OFF,
        TOLERATIONS_ARE_INJECTED,
        SELECTOR_IS_INJECTED,
        SCHEDULER_IS_INJECTED,
        ANOTHER_LIMIT_RANGE_IS_FIRST
    }

    /** By the settings, the platform and the namespace's annotations. */
    public static Additions likeliest(ClusterView view, String namespace) {
        List<Toleration> tolerations = new ArrayList<>(view.namespace(namespace).defaultTolerations());
        Map<String, String> selector = new HashMap<>();
        String scheduler = "";
        for (PodAddition addition : view.settings().podAdditions()) {
            if (addition.namespaces().isEmpty() || addition.namespaces().contains(namespace)) {
                tolerations.addAll(addition.tolerations());
                selector.putAll(addition.nodeSelector());
                scheduler = addition.schedulerName().isEmpty() ? scheduler : addition.schedulerName();
            }
        }
        boolean appliesNamespaceSelector = !Boolean.FALSE.equals(view.settings().podNodeSelector());
        return new Additions(
                Doubt.NONE,
                tolerations,
                view.platform().toleratesRequestedDevices(),
                selector,
                appliesNamespaceSelector,
                scheduler,
                0);
    }

    /** The other accounts that the cluster gives reason for. A fault that one of them cures is not proved. */
    public List<Additions> alternatives(ClusterView view, String namespace) {
        List<Additions> alternatives = new ArrayList<>();
        Injection seen = view.injectedAnywhere();
        Additions base = this;
        if (appliesNamespaceSelector && !isNamespaceSelectorConfirmed(view, namespace)) {
            base = new Additions(
                    Doubt.NAMESPACE_SELECTOR_IS_OFF,
                    tolerations,
                    toleratesRequestedDevices,
                    nodeSelector,
                    false,
                    schedulerName,
                    0);
            alternatives.add(base);
        }
        boolean seenDevices =
                seen.toleratesRequestedDevices() && view.settings().extendedResourceToleration() == null;
        if (!seen.tolerations().isEmpty() || (seenDevices && !toleratesRequestedDevices)) {
            List<Toleration> all = new ArrayList<>(tolerations);
            all.addAll(seen.tolerations());
            base = new Additions(
                    Doubt.TOLERATIONS_ARE_INJECTED,
                    all,
                    toleratesRequestedDevices || seenDevices,
                    nodeSelector,
                    base.appliesNamespaceSelector,
                    schedulerName,
                    0);
            alternatives.add(base);
        }
        Injection local = view.pods().namespaces().contains(namespace) ? view.injectedIn(namespace) : seen;
        if (!local.nodeSelector().isEmpty()) {
            alternatives.add(base.varied(Doubt.SELECTOR_IS_INJECTED, local.nodeSelector(), schedulerName, 0));
        }
        if (!local.schedulerName().isEmpty()) {
            alternatives.add(base.varied(Doubt.SCHEDULER_IS_INJECTED, nodeSelector, local.schedulerName(), 0));
        }
        int ranges = view.list(Kind.LIMIT_RANGE, namespace, LimitRange.class).size();
        for (int first = 1; first < ranges; first++) {
            alternatives.add(base.varied(Doubt.ANOTHER_LIMIT_RANGE_IS_FIRST, nodeSelector, schedulerName, first));
        }
        return alternatives;
    }

    private Additions varied(Doubt why, Map<String, String> selector, String scheduler, int firstRange) {
        return new Additions(
                why, tolerations, toleratesRequestedDevices, selector, appliesNamespaceSelector, scheduler, firstRange);
    }

    private static boolean isNamespaceSelectorConfirmed(ClusterView view, String name) {
        Namespace namespace = view.namespace(name);
        return namespace.selectorIsCertain()
                || view.settings().podNodeSelector() != null
                || view.injectedIn(name)
                        .nodeSelector()
                        .entrySet()
                        .containsAll(namespace.nodeSelector().entrySet());
    }
}
