package io.schedlint.report.audit;

import io.schedlint.document.json.Json;
import io.schedlint.document.json.Patches;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Fix;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.report.ShellWords;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code kubectl patch} lines that are safe to paste into sh, bash, zsh and fish: whatever a manifest holds, each is one
 * line of printable ASCII in which nothing is expanded.
 *
 * @param clusterFlags such as {@code --context=prod}, so that the line reaches the cluster that was judged
 */
public record Kubectl(List<String> clusterFlags) {
    public static final Kubectl PLAIN = new Kubectl(List.of());

    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9.-]*");

    /** Returns null for a fix to the cluster, an immutable field, or a name that no API server would accept. */
    public @Nullable String patch(ObjectKey workload, Fix fix) {
        if (fix.patch().isEmpty()
                || needsRecreation(workload, fix)
                || !NAME.matcher(workload.name()).matches()
                || !NAME.matcher(workload.namespace()).matches()) {
            return null;
        }
        StringJoiner line = new StringJoiner(" ").add("kubectl");
        clusterFlags.forEach(flag -> line.add(ShellWords.quoted(flag)));
        // Knative's Service is not the only service, nor CloudNativePG's the only cluster.
        String group =
                workload.kind().group().contains(".") ? "." + workload.kind().group() : "";
        return line + " patch " + workload.kind().title().toLowerCase(Locale.ROOT) + group + " " + workload.name()
                + " -n " + workload.namespace() + " --type=json -p '" + json(fix) + "'";
    }

    /** What to show under a fix: the command, else the patch to apply by hand, else nothing. */
    public String instruction(ObjectKey workload, Fix fix) {
        String command = patch(workload, fix);
        if (command != null || fix.patch().isEmpty()) {
            return Objects.requireNonNullElse(command, "");
        }
        return "# kubectl cannot patch this: change the manifest and create it again: " + json(fix);
    }

    /** JSON's own escapes take the place of the shell's, which differ from shell to shell. */
    private static String json(Fix fix) {
        String json = Json.text(Patches.toJson(fix.patch())).replace("\\\\", "\\u005c");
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
