package io.schedlint.cli;

import io.schedlint.document.InputException;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.result.Judgement;
import io.schedlint.render.Rendering;
import io.schedlint.render.Source;
import io.schedlint.render.SourceTracer;
import io.schedlint.report.check.CheckResult;
import io.schedlint.report.check.CheckedWorkload;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The result of checking a rendered chart or kustomization, and the mapping back to its source files. */
record RenderedCheck(Rendering rendering, CheckResult result, SourceTracer tracer) {
    static RenderedCheck of(Source source, Function<Bundle, CheckResult> judge) {
        Rendering rendering = source.render();
        if (rendering.bundle().entries().isEmpty() && rendering.bundle().others() == 0) {
            throw new InputException("the input renders no Kubernetes objects");
        }
        CheckResult result = judge.apply(rendering.bundle());
        return new RenderedCheck(
                rendering,
                result,
                new SourceTracer(source, rendering, result.judgements(), judge.andThen(CheckResult::judgements)));
    }

    int size() {
        return result.workloads().size();
    }

    Judgement judgement(int index) {
        return result.workloads().get(index).judgement();
    }

    CheckResult traced() {
        return result.with(IntStream.range(0, size())
                .mapToObj(index -> new CheckedWorkload(
                        judgement(index), result.workloads().get(index).origin(), tracer.trace(index)))
                .toList());
    }
}
