package io.schedlint.filter;

import io.schedlint.cluster.ClusterView;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Behaviour;
import io.schedlint.model.result.Judgement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Why no node fits a pod. Each node counts only under the first filter that rejects it.
 *
 * @param refusal a PreFilter's message, which replaces the rejections
 */
public record FitError(ClusterView view, @Nullable String refusal, List<Rejection> rejections) {
    /** kube-scheduler's message, up to the end of the node counts. */
    public String message() {
        String reasons = refusal != null
                ? refusal
                : rejections.stream()
                        .filter(rejection -> rejection.reason() != Reason.NOT_NAMED
                                || !view.has(Behaviour.MESSAGE_OMITS_UNNAMED_NODES))
                        .map(rejection -> rejection.nodes().size() + " " + rejection.text(view))
                        .sorted()
                        .collect(Collectors.joining(", "));
        return "0/" + view.nodes().size() + " nodes are available: " + reasons + ".";
    }

    /** A node that one filter turns down for several reasons counts once, under all of them together. */
    public List<Judgement.Dropout> dropouts() {
        if (refusal != null) {
            return List.of(
                    new Judgement.Dropout("PreFilter", refusal, view.nodes().size()));
        }
        List<Judgement.Dropout> dropouts = new ArrayList<>();
        rejections.stream()
                .collect(Collectors.groupingBy(
                        rejection -> rejection.reason().filter(), LinkedHashMap::new, Collectors.toList()))
                .forEach((filter, found) -> dropouts.add(new Judgement.Dropout(
                        filter,
                        found.stream().map(rejection -> rejection.text(view)).collect(Collectors.joining(", ")),
                        Rejection.nodesOf(found).size())));
        return dropouts;
    }
}
