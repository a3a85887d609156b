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
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
        if (needsRecreation(workload, fix) || !hasOnlyValidNames(workload, fix.followUp())) {
            return null;
        }
        StringJoiner program = new StringJoiner(" ").add("kubectl");
        clusterFlags.forEach(flag -> program.add(ShellWords.quoted(flag)));
        List<String> steps = steps(workload, fix.patch(), fix.followUp());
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

    private static List<String> steps(ObjectKey workload, List<PatchOperation> patch, Fix.FollowUp then) {
        String namespace = " -n " + workload.namespace();
        List<String> steps = new ArrayList<>();
        if (!then.deletedFirst().isEmpty()) {
            steps.add("annotate pod " + String.join(" ", then.deletedFirst()) + namespace
                    + " --overwrite controller.kubernetes.io/pod-deletion-cost=" + Integer.MIN_VALUE);
        }
        if (!patch.isEmpty()) {
            steps.add(patchStep(workload, patch));
        }
        if (!then.deletedPods().isEmpty()) {
            steps.add("delete pod " + String.join(" ", then.deletedPods()) + namespace + " --ignore-not-found");
        }
        if (!then.retried().isEmpty()) {
            steps.add("delete pod" + namespace + " -l " + selector(then.retried())
                    + " --field-selector spec.nodeName= --ignore-not-found");
        }
        for (ObjectKey controller : then.backingOff()) {
            steps.add("annotate " + object(controller) + " --overwrite schedlint.io/retry=now");
            steps.add("annotate " + object(controller) + " schedlint.io/retry-");
        }
        if (!then.afterRollout().isEmpty()) {
            steps.add("rollout status " + object(workload));
            steps.add(patchStep(workload, then.afterRollout()));
        }
        return steps;
    }

    private static String patchStep(ObjectKey workload, List<PatchOperation> patch) {
        return "patch " + object(workload) + " --type=json -p '" + json(patch) + "'";
    }

    private static String object(ObjectKey key) {
        // Knative's Service is not the only service, nor CloudNativePG's the only cluster.
        String group = key.kind().group().contains(".") ? "." + key.kind().group() : "";
        return key.kind().title().toLowerCase(Locale.ROOT) + group + " " + key.name() + " -n " + key.namespace();
    }

    private static String selector(Map<String, String> labels) {
        return new TreeMap<>(labels)
                .entrySet().stream()
                        .map(label -> label.getKey() + "=" + label.getValue())
                        .collect(Collectors.joining(","));
    }

    /** A snapshot may hold names that would mean something to the shell, or to kubectl as flags. */
    private static boolean hasOnlyValidNames(ObjectKey workload, Fix.FollowUp then) {
        List<String> names = new ArrayList<>(List.of(workload.name(), workload.namespace()));
        names.addAll(then.deletedPods());
        then.backingOff().forEach(controller -> names.add(controller.name()));
        return names.stream().allMatch(NAME.asMatchPredicate())
                && LABELS.matcher(selector(then.retried())).matches();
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
