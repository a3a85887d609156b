package io.schedlint.advice.cause;

import io.schedlint.filter.framework.Bound;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Severity;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.PodSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finding before the verdict has given it a severity. Its texts name no specific change to the manifest: only a
 * remedy does that, once the engine has confirmed it.
 *
 * @param pointer the JSON Pointer of the field at fault
 * @param involved as in a {@link Finding}
 * @param bound the limit of the idle cluster that it is about; null if it is about the cluster's current state
 * @param direction a summary of its manifest remedies, shown if none can be tried; empty keeps them out of the hint
 * @param hint the rest of the hint
 * @param remedies computed only when needed, and only if there is a manifest
 */
public record Cause(
        Code code,
        String pointer,
        String message,
        List<String> involved,
        @Nullable Bound bound,
        boolean isNote,
        String direction,
        String hint,
        Consumer<Remedies> remedies) {

    public static Cause of(Code code, String pointer) {
        return new Cause(code, pointer, "", List.of(), null, false, "", "", unused -> {});
    }

    public Cause saying(String text) {
        return new Cause(code, pointer, text, involved, bound, isNote, direction, hint, remedies);
    }

    /** @param values names, numbers, and values such as taints in Kubernetes' notation; never a sentence */
    public Cause involving(Object... values) {
        List<String> all = Stream.concat(involved.stream(), Stream.of(values).map(Object::toString))
                .toList();
        return new Cause(code, pointer, message, all, bound, isNote, direction, hint, remedies);
    }

    public Cause about(@Nullable Bound limit) {
        return new Cause(code, pointer, message, involved, limit, isNote, direction, hint, remedies);
    }

    public Cause asNote(String preface) {
        return new Cause(code, pointer, preface + message, involved, null, true, direction, hint, remedies);
    }

    public Cause hint(String text) {
        return hint("", text);
    }

    public Cause hint(String change, String orElse) {
        return new Cause(code, pointer, message, involved, bound, isNote, change, orElse, remedies);
    }

    public Cause curedBy(Consumer<Remedies> more) {
        return new Cause(code, pointer, message, involved, bound, isNote, direction, hint, remedies.andThen(more));
    }

    /** @param afterword ends the message */
    public Finding toFinding(PodSet.Source source, Severity severity, String afterword) {
        String joint = direction.isEmpty() || hint.isEmpty() ? "" : ", or ";
        return new Finding(
                code,
                severity,
                path(source.place(pointer)),
                message + afterword,
                direction + joint + hint,
                involved,
                !isNote && !direction.isEmpty());
    }

    /** A JSON Pointer as people write it, such as {@code spec.containers[0].resources}. */
    public static String path(String pointer) {
        StringBuilder field = new StringBuilder();
        for (String step : PatchOperation.steps(pointer)) {
            field.append(Character.isDigit(step.charAt(0)) ? "[" + step + "]" : (field.isEmpty() ? "" : ".") + step);
        }
        return field.toString();
    }
}
