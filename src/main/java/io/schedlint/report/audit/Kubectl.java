package io.schedlint.report.audit;

import io.schedlint.document.json.Json;
import io.schedlint.document.json.Patches;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Fix;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.report.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes kubectl lines that are safe to paste into sh, bash, zsh and fish: whatever a manifest holds, each is one
 * line of printable ASCII in which nothing is expanded.
 *
 * @param clusterFlags such as {@code --context=prod}, so that the line reaches the cluster that was judged
 */
public record Kubectl(List<String> clusterFlags) {
    public static final Kubectl PLAIN = new Kubectl(List.of());

    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9.-]*");
    private static final Pattern LABELS = Pattern.compile("([A-Za-z0-9][A-Za-z0-9_./=,-]*)?");

    /**
     * All the steps of a fix, each of which runs only if those before it succeeded. Returns null for a fix to the cluster, an
     * immutable field, or a name that no API server would accept.
     */
    public @Nullable String patch(ObjectKey workload, Fix fix) {
        List<String> pods = fix.followUp().deletedPods();
        String labels = new TreeMap<>(fix.followUp().retried())
                .entrySet().stream()
                        .map(label -> label.getKey() + "=" + label.getValue())
                        .collect(Collectors.joining(","));
        if (needsRecreation(workload, fix)
                || !LABELS.matcher(labels).matches()
                || !Stream.concat(Stream.of(workload.name(), workload.namespace()), pods.stream())
                        .allMatch(NAME.asMatchPredicate())) {
            return null;
        }
        // Knative's Service is not the only service, nor CloudNativePG's the only cluster.
        String group =
                workload.kind().group().contains(".") ? "." + workload.kind().group() : "";
        String namespace = " -n " + workload.namespace();
        String object = workload.kind().title().toLowerCase(Locale.ROOT) + group + " " + workload.name() + namespace;
        List<String> steps = new ArrayList<>();
        if (!fix.followUp().deletedFirst().isEmpty()) {
            steps.add("annotate pod " + String.join(" ", fix.followUp().deletedFirst()) + namespace
                    + " --overwrite controller.kubernetes.io/pod-deletion-cost=" + Integer.MIN_VALUE);
        }
        if (!fix.patch().isEmpty()) {
            steps.add(patchStep(object, fix.patch()));
        }
        if (!pods.isEmpty()) {
            steps.add("delete pod " + String.join(" ", pods) + namespace + " --ignore-not-found");
        }
        if (!labels.isEmpty()) {
            steps.add("delete pod" + namespace + " -l " + labels + " --field-selector spec.nodeName=");
        }
        if (!fix.followUp().afterRollout().isEmpty()) {
            steps.add("rollout status " + object);
            steps.add(patchStep(object, fix.followUp().afterRollout()));
        }
        StringJoiner program = new StringJoiner(" ").add("kubectl");
        clusterFlags.forEach(flag -> program.add(ShellWords.quoted(flag)));
        return steps.isEmpty()
                ? null
                : steps.stream().map(step -> program + " " + step).collect(Collectors.joining(" && "));
    }

    /** What to show under a fix: the command, else the patch to apply by hand, else nothing. */
    public String instruction(ObjectKey workload, Fix fix) {
        String command = patch(workload, fix);
        if (command != null || fix.patch().isEmpty()) {
            return Objects.requireNonNullElse(command, "");
        }
        return "# kubectl cannot patch this: change the manifest and create it again: " + json(fix.patch());
    }

    private static String patchStep(String object, List<PatchOperation> patch) {
        return "patch " + object + " --type=json -p '" + json(patch) + "'";
    }

    /** JSON's own escapes take the place of the shell's, which differ from shell to shell. */
    private static String json(List<PatchOperation> patch) {
        String json = Json.text(Patches.toJson(patch)).replace("\\\\", "\\u005c");
        StringBuilder safe = new StringBuilder();
        for (int index = 0; index < json.length(); index++) {
            char character = json.charAt(index);
            if (character == '\'' || character > '~') {
                safe.append(String.format(Locale.ROOT, "\\u%04x", (int) character));
            } else {
                safe.append(character);
            }
        }
        return safe.toString();
    }

    private static boolean needsRecreation(ObjectKey workload, Fix fix) {
        return !fix.patch().stream().map(PatchOperation::path).allMatch(KindSchemas.of(workload.kind())::isMutable);
    }
}
