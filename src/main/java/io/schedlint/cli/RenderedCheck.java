package io.schedlint.cli;

import io.schedlint.document.InputException;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.render.Rendering;
import io.schedlint.render.Source;
import io.schedlint.render.SourceTracer;
import io.schedlint.render.Trace;
import io.schedlint.report.check.CheckResult;
import io.schedlint.report.check.CheckedWorkload;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The result of checking rendered input, and the mapping back to its source files. */
record RenderedCheck(Rendering rendering, CheckResult result, SourceTracer tracer) {
    static RenderedCheck of(Source source, Function<Bundle, CheckResult> judge) {
        Rendering rendering = source.render();
        if (rendering.coverage() == null
                && rendering.bundle().entries().isEmpty()
                && rendering.bundle().others() == 0) {
            throw new InputException("the input renders no Kubernetes objects");
        }
        CheckResult result = withoutSecrets(judge.apply(rendering.bundle()), rendering);
        return new RenderedCheck(
                rendering,
                result,
                new SourceTracer(source, rendering, result.judgements(), judge.andThen(CheckResult::judgements)));
    }

    /** Keeps the verdict and the codes of a judgement that could show a value from a Secret, and drops the rest. */
    static Judgement withheld(Judgement judgement) {
        UnaryOperator<List<Finding>> general = findings -> findings.stream()
                .map(
                        finding -> new Finding(
                                finding.code(),
                                finding.severity(),
                                "",
                                Character.toLowerCase(finding.code().summary().charAt(0))
                                        + finding.code().summary().substring(1),
                                "the details are hidden because they could show a value from a Secret; to see them, move the values that affect the pods out of the Secret"))
                .distinct()
                .toList();
        return new Judgement(
                judgement.workload(),
                judgement.verdict(),
                judgement.wanted(),
                judgement.placed(),
                null,
                List.of(),
                general.apply(judgement.findings()),
                general.apply(judgement.waived()),
                List.of(),
                judgement.autoscalerWillHelp(),
                judgement.scaleUp(),
                judgement.cutShort());
    }

    private static CheckResult withoutSecrets(CheckResult result, Rendering rendering) {
        Predicate<Judgement> isSecret = judgement -> rendering.mayShowSecret(judgement.workload());
        CheckResult safe = result.with(result.workloads().stream()
                .map(workload -> isSecret.test(workload.judgement())
                        ? new CheckedWorkload(withheld(workload.judgement()), workload.origin())
                        : workload)
                .toList());
        return result.judgements().stream().anyMatch(isSecret) ? safe.withRelease(withheld(result.release())) : safe;
    }

    int size() {
        return result.workloads().size();
    }

    Judgement judgement(int index) {
        return result.workloads().get(index).judgement();
    }

    /** The worst go first, since a source may limit how many fixes it tries. An old fault is not worth any render. */
    CheckResult traced() {
        Map<Integer, Trace> traces = new HashMap<>();
        IntStream.range(0, size())
                .boxed()
                .sorted(Comparator.comparing((Integer index) -> judgement(index).effectiveVerdict())
                        .reversed())
                .forEachOrdered(index -> traces.put(
                        index,
                        result.workloads().get(index).isOldFault() ? tracer.outline(index) : tracer.trace(index)));
        return result.with(IntStream.range(0, size())
                .mapToObj(index -> new CheckedWorkload(
                        judgement(index), result.workloads().get(index).origin(), traces.get(index)))
                .toList());
    }
}
