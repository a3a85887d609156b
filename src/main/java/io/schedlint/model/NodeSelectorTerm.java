package io.schedlint.model;

import java.util.List;
import java.util.Map;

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

    public boolean matches(String nodeName, Map<String, String> labels) {
        for (Requirement field : fields) {
            if (!field.accepts(nodeName)) {
                return false;
            }
        }
        return !isEmpty() && new LabelSelector(expressions).matches(labels);
    }
}
