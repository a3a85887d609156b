package io.schedlint.model.workload;

import io.schedlint.model.pod.InjectionSwitches;
import java.util.List;

/**
 * What decides whether a template's pods are created and can start, and has no bearing on where they are placed.
 *
 * @param serviceAccount empty for the namespace's default
 * @param os {@code spec.os.name}
 * @param inlineDrivers the drivers of its inline {@code csi} volumes
 * @param flaws what the API server accepts in a template but rejects in a pod
 * @param showsSecurity false if the template was saved without its security settings
 */
public record Traits(
        String serviceAccount,
        String os,
        InjectionSwitches switches,
        List<String> inlineDrivers,
        List<Flaw> flaws,
        boolean showsSecurity) {
    public static final Traits NONE = new Traits("", "", InjectionSwitches.NONE, List.of(), List.of(), false);

    /** @param value the image or the label key as it is written; empty for an overhead */
    public record Flaw(String pointer, Type type, String value) {
        public enum Type {
            IMAGE_HAS_WHITE_SPACE,
            /** A key is in both {@code matchLabelKeys} and {@code labelSelector}. */
            LABEL_KEY_IS_REPEATED,
            /** The pod's overhead differs from that of its RuntimeClass. */
            OVERHEAD_DIFFERS
        }
    }
}
