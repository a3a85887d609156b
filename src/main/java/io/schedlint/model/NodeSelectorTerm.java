package io.schedlint.model;

import java.util.List;

/**
 * One alternative of a required node affinity. An empty term matches no node.
 *
 * @param expressions {@code matchExpressions}, in the order written
 * @param fields {@code matchFields}, which are about {@code metadata.name}
 */
public record NodeSelectorTerm(List<Requirement> expressions, List<Requirement> fields) {
    public boolean isEmpty() {
        return expressions.isEmpty() && fields.isEmpty();
    }
}
