package io.schedlint.model.workload;

import io.schedlint.model.pod.Switches;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What decides whether a template's pods are created and can start, and has no bearing on where they are placed.
 *
 * @param serviceAccount empty for the namespace's default
 * @param os {@code spec.os.name}
 * @param flaws what the API server takes in a template, and refuses in a pod
 * @param showsSecurity false for what was saved without its security settings
 */
public record Traits(String serviceAccount, String os, Switches switches, List<Flaw> flaws, boolean showsSecurity) {
    public static final Traits NONE = new Traits("", "", Switches.NONE, List.of(), false);

    /** @param mended the value that puts it right; null if the field is to go */
    public record Flaw(
            String pointer, String problem, @Nullable String mended) {}
}
