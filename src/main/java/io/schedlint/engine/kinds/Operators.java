package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Kind;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.workload.Operated;
import io.schedlint.model.workload.Workload;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Relates a custom resource to other objects: those that its operator has made, and those that it draws on. */
public final class Operators {
    /** Owners may form a ring. */
    static final int DEEPEST = 4;

    private Operators() {}

    /** With what other objects decide about the template of an operator's resource. Any other workload stays as it is. */
    public static Workload resolved(ClusterView view, Workload workload) {
        Operated operated = workload.operated();
        if (operated == null) {
            return workload;
        }
        Workload lender = operated.lender() == null ? null : view.workload(operated.lender());
        if (lender != null) {
            return workload.withTemplate(lender.podSets().get(0).template().lentTo(operated.marks()));
        }
        // Operators name claims in their own ways, but all after the resource. Those that exist are not made again.
        boolean mayHaveClaims = !workload.template().claims().isEmpty()
                && view.list(Kind.PERSISTENT_VOLUME_CLAIM, workload.namespace(), Claim.class).stream()
                        .anyMatch(claim -> claim.name().contains(workload.name()));
        return mayHaveClaims ? workload.withTemplate(workload.template().withoutClaims()) : workload;
    }

    /** The topmost; null if the view holds none. A pod is given as a workload. */
    public static @Nullable Workload resourceBehind(ClusterView view, Workload made) {
        Workload resource = null;
        Workload at = made;
        for (int depth = 0; depth < DEEPEST && at != null && at.owner() != null; depth++) {
            Workload controller = view.controller(at.namespace(), at.owner());
            at = controller == null && at.operated() == null ? byMarks(view, at) : controller;
            resource = at != null && at.operated() != null ? at : resource;
        }
        return resource;
    }

    /** Some operators make their pods through kinds that are not read. */
    private static @Nullable Workload byMarks(ClusterView view, Workload made) {
        Set<Map.Entry<String, String>> labels =
                made.podSets().get(0).template().labels().entrySet();
        return view.operatedKinds().stream()
                .flatMap(kind -> view.list(kind, made.namespace(), Workload.class).stream())
                .filter(resource -> resource.podSets().stream()
                        .map(set -> Objects.requireNonNull(set.source().operated()))
                        .anyMatch(set -> set.areMarksUnique()
                                && labels.containsAll(set.marks().entrySet())))
                .findFirst()
                .orElse(null);
    }
}
