package io.schedlint.model.result;

import java.util.List;

/**
 * One cause of a verdict, or one note. The texts quote names and values from manifests and clusters unescaped, so
 * whoever displays them must escape them.
 *
 * @param field the place in the manifest, such as {@code spec.template.spec.containers[0].resources}
 * @param message what is wrong, in a sentence with no capital and no full stop
 * @param hint what to change, in the same form
 * @param involved the names and numbers that tell it from other findings of its code, such as a taint and its nodes.
 *     The audit groups findings by them. Empty for a code whose findings it does not tell apart.
 * @param isHintInFix whether the hint only offers remedies, so that it adds nothing where a fix is shown
 */
public record Finding(
        Code code,
        Severity severity,
        String field,
        String message,
        String hint,
        List<String> involved,
        boolean isHintInFix) {
    public Finding(Code code, Severity severity, String field, String message, String hint, List<String> involved) {
        this(code, severity, field, message, hint, involved, false);
    }

    public Finding withoutHint() {
        return new Finding(code, severity, field, message, "", involved);
    }

    public Finding(Code code, Severity severity, String field, String message, String hint) {
        this(code, severity, field, message, hint, List.of());
    }
}
