package io.schedlint.advice.cause;

import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Severity;
import java.util.List;
import java.util.function.Consumer;

/**
 * A finding before the verdict has given it a severity.
 *
 * @param pointer the JSON Pointer of the field at fault
 * @param remedies worked out only when fixes are asked for, and only where there is a manifest
 */
public record Cause(
        Code code, Weight weight, String pointer, String message, String hint, Consumer<List<Remedy>> remedies) {
    public enum Weight {
        /** It would stop the workload on an idle cluster too. */
        LASTING,
        PASSING,
        NOTE;

        public static Weight lastingIf(boolean isLasting) {
            return isLasting ? LASTING : PASSING;
        }
    }

    public Cause(Code code, Weight weight, String pointer, String message, String hint) {
        this(code, weight, pointer, message, hint, unused -> {});
    }

    public Cause weighing(Weight other) {
        return new Cause(code, other, pointer, message, hint, remedies);
    }

    public Finding toFinding(Severity severity) {
        StringBuilder field = new StringBuilder();
        for (String step : pointer.split("/")) {
            if (!step.isEmpty()) {
                boolean isIndex = Character.isDigit(step.charAt(0));
                field.append(isIndex ? "[" + step + "]" : (field.isEmpty() ? "" : ".") + step);
            }
        }
        return new Finding(code, severity, field.toString(), message, hint);
    }
}
