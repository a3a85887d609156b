package io.schedlint.kube.cel;

import dev.cel.common.CelErrorCode;
import dev.cel.common.CelValidationException;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import io.schedlint.model.BoundedCache;
import io.schedlint.model.Effort;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceSelector;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A compiled selector. Thousands of devices differ only in their serial numbers, so results are cached by the values
 * that the expression names, provided that it read no others.
 */
final class Program {
    /** The most memory that a compiled expression takes for each character of its text. */
    private static final int BYTES_PER_CHARACTER = 100;

    private static final int BYTES_PER_ENTRY = 64;
    private static final int MOST_ANSWERS = 256;
    private static final BoundedCache<String, Program> COMPILED = new BoundedCache<>(8 << 20);

    private final String text;
    private final CelRuntime.@Nullable Program program;
    private final String problem;
    private final Map<Map<String, Object>, DeviceSelector.Result> answers = new ConcurrentHashMap<>();

    private Program(String text, CelRuntime.@Nullable Program program, String problem) {
        this.text = text;
        this.program = program;
        this.problem = problem;
    }

    static Program of(String text) {
        Program known = COMPILED.get(text);
        if (known == null) {
            known = compile(text);
            COMPILED.put(text, known, (long) BYTES_PER_CHARACTER * (text.length() + 16));
            Effort.spend(16L * text.length());
        }
        return known;
    }

    /** An expression that does not compile here may use a function that only Kubernetes has. */
    private static Program compile(String text) {
        try {
            return new Program(
                    text,
                    Environment.CEL.createProgram(Environment.CEL.compile(text).getAst()),
                    "");
        } catch (CelValidationException e) {
            return new Program(
                    text,
                    null,
                    e.getErrors()
                            .get(0)
                            .getMessage()
                            .replaceFirst(" \\(in container .*| expecting \\{.*| applied to .*", ""));
        } catch (CelEvaluationException e) {
            return new Program(text, null, reason(e));
        } catch (StackOverflowError e) {
            return new Program(text, null, "it is nested too deeply");
        }
    }

    DeviceSelector.Result test(Device device) {
        Effort.spend(8 + text.length() / 32);
        if (program == null) {
            return unknown(problem);
        }
        Map<String, Object> named = named(device);
        DeviceSelector.Result result = answers.get(named);
        if (result == null) {
            Evaluation evaluation = new Evaluation(text, device);
            result = named.containsValue(Device.Opaque.VALUE)
                    ? unknown("it reads an attribute of a type from a newer Kubernetes version")
                    : run(program, evaluation);
            if (evaluation.readOnlyWhatIsNamed() && answers.size() < MOST_ANSWERS) {
                answers.put(named, result);
                COMPILED.grow((long) BYTES_PER_ENTRY * (2 + named.size())
                        + result.problem().length());
            }
            // Counted after the run, because the interpreter would report a deadline as an error in the expression.
            Effort.spend(64 + 4 * evaluation.cost());
        }
        return result;
    }

    private Map<String, Object> named(Device device) {
        Map<String, Object> named = new HashMap<>();
        named.put(device.id().driver(), device.isShareable());
        device.attributes().forEach((name, value) -> {
            if (text.contains(Device.shortName(name))) {
                named.put(name, value);
            }
        });
        device.capacity().forEach((name, value) -> {
            if (text.contains(Device.shortName(name))) {
                named.put(" " + name, value);
            }
        });
        return named;
    }

    private static DeviceSelector.Result run(CelRuntime.Program program, Evaluation evaluation) {
        try {
            Object result = program.trace(evaluation.variables(), (expression, value) -> evaluation.charge(value));
            return evaluation.isTooCostly()
                    ? tooCostly()
                    : result instanceof Boolean matches
                            ? (matches ? DeviceSelector.Result.YES : DeviceSelector.Result.NO)
                            : new DeviceSelector.Result(
                                    DeviceSelector.Answer.FAILS, "its result is neither true nor false", "");
        } catch (CelEvaluationException e) {
            String missing = e.getErrorCode() == CelErrorCode.ATTRIBUTE_NOT_FOUND
                    ? evaluation.missingIn(String.valueOf(e.getMessage()))
                    : "";
            if (evaluation.isTooCostly()) {
                return tooCostly();
            }
            if (!missing.isEmpty()) {
                return new DeviceSelector.Result(
                        DeviceSelector.Answer.FAILS, "no such key: " + Device.shortName(missing), missing);
            }
            return e.getErrorCode() == CelErrorCode.OVERLOAD_NOT_FOUND
                    ? new DeviceSelector.Result(
                            DeviceSelector.Answer.FAILS,
                            "no such overload: a value does not have the type that the expression expects",
                            "")
                    : unknown(reason(e));
        } catch (StackOverflowError e) {
            // The library recurses for ever on a binding that is defined by an outer one of the same name.
            return tooCostly();
        }
    }

    private static DeviceSelector.Result tooCostly() {
        return unknown("it is too expensive for schedlint to evaluate for each device");
    }

    private static DeviceSelector.Result unknown(String problem) {
        return new DeviceSelector.Result(DeviceSelector.Answer.UNKNOWN, problem, "");
    }

    private static String reason(CelEvaluationException failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return String.valueOf(root.getMessage()).replaceFirst("^evaluation error[^ ]*( at [^ ]*)? ", "");
    }
}
