package io.schedlint.gitops.build;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an object was rendered without. A value that is encrypted, undefined or secret stays in it as <code>${NAME}</code>.
 *
 * @param variables the names of those placeholders
 * @param withSecrets the object with the values from readable Secrets; null if it uses none
 * @param isConfidential values from a Secret were filled in
 * @param optional names an optional source of values that the repository lacks and the cluster may have; else empty
 */
public record UnseenValues(
        Set<String> variables, @Nullable JsonNode withSecrets, boolean isConfidential, String optional) {
    public static final UnseenValues NONE = new UnseenValues(Set.of(), null, false, "");

    public static String placeholder(String variable) {
        return "${" + variable + "}";
    }

    UnseenValues revealed() {
        return new UnseenValues(variables, null, true, optional);
    }

    /** What the objects that an installer renders take over from it. */
    public UnseenValues inherited() {
        return new UnseenValues(variables, null, isConfidential, optional);
    }

    public UnseenValues and(UnseenValues other) {
        Set<String> both = new HashSet<>(variables);
        both.addAll(other.variables);
        return new UnseenValues(
                both,
                other.withSecrets,
                isConfidential || other.isConfidential,
                optional.isEmpty() ? other.optional : optional);
    }
}
