package io.schedlint.filter;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Behaviour;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.Pod;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Decides which pods an affinity term selects. */
public final class TermScope {
    private TermScope() {}

    /** For a term of the pod that is being placed. */
    public static boolean selects(ClusterView view, Pod owner, AffinityTerm term, Pod other) {
        return term.selects(other.labels()) && reaches(view, owner, term, other.namespace());
    }

    /** For a term of a pod that is on a node already. */
    public static boolean repels(ClusterView view, String ownerNamespace, AffinityTerm term, Pod newPod) {
        return term.selects(newPod.labels()) && covers(view, ownerNamespace, term, newPod.namespace());
    }

    /** Each group of placed pods that a term of the pod selects. */
    public static void forEachSelected(ClusterView view, Pod owner, AffinityTerm term, Consumer<List<Pod>> action) {
        LabelSelector selector = term.selector();
        if (selector != null && term.crossesNamespaces()) {
            view.pods().forEachMatching(namespace -> reaches(view, owner, term, namespace), selector, action);
        } else if (selector != null) {
            view.pods().forEachMatching(owner.namespace(), selector, action);
        }
    }

    private static boolean reaches(ClusterView view, Pod owner, AffinityTerm term, String namespace) {
        LabelSelector selector = term.namespaceSelector();
        boolean reachesAll = selector != null
                && selector.matches(Map.of())
                && (selector.requirements().isEmpty() || view.has(Behaviour.SELECTORS_ARE_TRIED_ON_NO_LABELS));
        return reachesAll || covers(view, owner.namespace(), term, namespace);
    }

    private static boolean covers(ClusterView view, String ownerNamespace, AffinityTerm term, String namespace) {
        if (!term.crossesNamespaces()) {
            return namespace.equals(ownerNamespace);
        }
        LabelSelector selector = term.namespaceSelector();
        return term.namespaces().contains(namespace)
                || (selector != null
                        && selector.matches(view.namespace(namespace).labels()));
    }
}
