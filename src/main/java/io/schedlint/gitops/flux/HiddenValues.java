package io.schedlint.gitops.flux;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.kube.manifest.Placeholders;
import io.schedlint.render.Trees;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a chart may be rendered with a placeholder for a value that is not known. A template can branch on any value,
 * so that is done only for what charts pass through as text: passwords, addresses, and the settings of a container. If such a
 * placeholder ends up in a field that scheduling reads, the workload is still unknown.
 */
final class HiddenValues {
    private static final Pattern SHAPES_PODS = Pattern.compile(
            "(?i).*(replica|resources|preset|nodeSelector|affinity|toleration|topology|priority|autoscaling|storageClass|hostNetwork|hostPort).*");
    private static final Pattern SWITCH =
            Pattern.compile("(?i)(enable|disable|use|create).*|.*(enabled|create|mode|type|kind|architecture)");
    private static final Pattern TEXT = Pattern.compile(
            "(?i).*(env|envs|envVars|password|passwd|secret|token|key|credentials|user|username|email|domain|host|hosts|hostname|hostnames|"
                    + "url|uri|server|endpoint|address|ip|ips|cidr|annotations|timezone|tz|args|command|image|tag|clientId|accountId|region|bucket)");

    private HiddenValues() {}

    /** @param text the value, with its placeholders */
    static boolean isPassedThrough(List<String> path, String text) {
        if (path.isEmpty() || path.stream().anyMatch(SHAPES_PODS.asMatchPredicate())) {
            return false;
        }
        boolean isInEnv = path.subList(0, path.size() - 1).stream()
                .anyMatch(key -> key.matches("(?i).*env(s|Vars)?|annotations"));
        boolean isPartOfText = Placeholders.PATTERN.matcher(text).replaceAll("").matches("(?s).*[./@:=\\s].*");
        return isInEnv
                || (!SWITCH.matcher(path.get(path.size() - 1)).matches()
                        && (isPartOfText || path.stream().anyMatch(TEXT.asMatchPredicate())));
    }

    /** The first placeholder of one of these variables that may change the pods; null if there is none. */
    static Placeholders.@Nullable Found firstThatMatters(JsonNode values, Set<String> variables) {
        return Placeholders.all(values).stream()
                .filter(found -> variables.contains(found.variable()))
                .filter(found -> !isPassedThrough(
                        found.path(), Trees.at(values, found.path()).asText()))
                .findFirst()
                .orElse(null);
    }

    /** Whether one of these variables may become the name of an object. Names are printed, so no Secret may supply them. */
    static boolean mayName(JsonNode values, Set<String> variables) {
        return Placeholders.all(values).stream()
                .anyMatch(found -> variables.contains(found.variable()) && isName(found.path()));
    }

    static boolean isName(List<String> path) {
        return !path.isEmpty()
                && path.get(path.size() - 1)
                        .matches("(?i)(full)?name(space)?Override|namespace|fullname"
                                + (path.size() <= 2 ? "|name" : ""));
    }
}
