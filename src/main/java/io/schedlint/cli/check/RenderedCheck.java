package io.schedlint.cli.check;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.kube.InputException;
import io.schedlint.kube.edit.Excerpt;
import io.schedlint.kube.json.Patches;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.render.Place;
import io.schedlint.kube.render.RenderedWorkload;
import io.schedlint.kube.render.Rendering;
import io.schedlint.kube.render.Source;
import io.schedlint.kube.render.SourceFix;
import io.schedlint.kube.render.Trace;
import io.schedlint.kube.render.Translation;
import io.schedlint.kube.render.Trees;
import io.schedlint.model.manifest.PatchOperation;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.report.JudgementText;
import io.schedlint.report.check.CheckResult;
import io.schedlint.report.check.Checked;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges what a chart or a kustomization renders, and traces the findings and fixes back to it. */
final class RenderedCheck {
    private final Source source;
    private final Function<Bundle, CheckResult> judge;
    private final Rendering rendering;
    private final CheckResult result;

    RenderedCheck(Source source, Function<Bundle, CheckResult> judge) {
        this.source = source;
        this.judge = judge;
        this.rendering = source.render();
        if (rendering.bundle().entries().isEmpty() && rendering.bundle().others() == 0) {
            throw new InputException("the input renders no Kubernetes objects");
        }
        this.result = judge.apply(rendering.bundle());
    }

    int size() {
        return result.workloads().size();
    }

    Judgement judgement(int index) {
        return result.workloads().get(index).judgement();
    }

    CheckResult traced() {
        return result.with(IntStream.range(0, size()).mapToObj(this::traced).toList());
    }

    private Checked traced(int index) {
        RenderedWorkload workload = rendering.workload(index);
        Judgement judgement = judgement(index);
        Map<Fix, SourceFix> fixes = new HashMap<>();
        Map<Fix, String> byHand = new HashMap<>();
        List<List<String>> mended = new ArrayList<>();
        for (Fix fix : judgement.fixes()) {
            if (fix.patch().isEmpty()) {
                continue;
            }
            mended.addAll(Trees.differences(workload.document(), fixed(workload, fix), true));
            Translation translation = translate(index, fix);
            if (translation.fix() == null) {
                byHand.put(fix, translation.whyNot());
            } else {
                fixes.put(fix, translation.fix());
            }
        }
        Excerpt excerpt = new Excerpt(workload.origin());
        Map<String, Place> fields = new HashMap<>();
        Stream.concat(judgement.findings().stream(), judgement.waived().stream())
                .map(Finding::field)
                .filter(field -> !field.isEmpty())
                .distinct()
                .forEach(field -> fields.put(field, locate(workload, excerpt.pointerOf(field), mended)));
        if (judgement.findings().stream().anyMatch(finding -> finding.code() == Code.COMPETITION)) {
            // A shared shortage has no field, and the pods' size is where to start on it.
            fields.put("", locate(workload, rendering.podSpec(index) + "/containers/0/resources", mended));
        }
        Trace trace = new Trace(source.definition(workload), fields, fixes, byHand);
        return new Checked(judgement, workload.origin(), trace);
    }

    /** Several files may each write a part of a field. The part at fault is the one that a fix changes. */
    private Place locate(RenderedWorkload workload, String pointer, List<List<String>> mended) {
        List<String> field = PatchOperation.steps(pointer);
        return source.locate(
                workload,
                mended.stream()
                        .filter(part -> Trees.startsWith(part, field)
                                && !Trees.at(workload.document(), part).isMissingNode())
                        .findFirst()
                        .orElse(field));
    }

    /** For a fix that changes the manifest. */
    Translation translate(int index, Fix fix) {
        RenderedWorkload workload = rendering.workload(index);
        JsonNode fixed = fixed(workload, fix);
        List<Rendering> passed = new ArrayList<>();
        List<String> objections = new ArrayList<>();
        Translation translation = source.translate(workload, fixed, changed -> {
            String objection = objection(index, changed);
            if (objection.isEmpty()) {
                passed.add(changed);
            } else {
                objections.add(objection);
            }
            return objection.isEmpty();
        });
        if (translation.fix() == null) {
            return objections.isEmpty() || !passed.isEmpty()
                    ? translation
                    : Translation.none("rendered again with this change, " + objections.get(0));
        }
        return Translation.of(
                translation.fix().reaching(othersChanged(workload, fixed, passed.get(passed.size() - 1))));
    }

    /** Only the fix's own keys count, since a chart may render names and checksums at random. */
    private List<String> othersChanged(RenderedWorkload workload, JsonNode fixed, Rendering changed) {
        List<String> keys = Trees.differences(workload.document(), fixed, true).stream()
                .flatMap(path -> path.stream().skip(path.size() - 1L))
                .toList();
        List<String> names = new ArrayList<>();
        for (int other = 0; other < size(); other++) {
            List<List<String>> changes = Trees.differences(
                    rendering.workload(other).document(),
                    changed.workload(other).document(),
                    true);
            if (other != workload.index() && changes.stream().anyMatch(path -> !Collections.disjoint(path, keys))) {
                names.add(JudgementText.name(judgement(other).workload()));
            }
        }
        return names;
    }

    private static JsonNode fixed(RenderedWorkload workload, Fix fix) {
        return Objects.requireNonNullElse(Patches.apply(fix.patch(), workload.document()), workload.document());
    }

    /** Empty if the workload runs. A value or a patch may reach others too, and none may be the worse for it. */
    private String objection(int index, Rendering changed) {
        List<Checked> after;
        try {
            after = judge.apply(changed.bundle()).workloads();
        } catch (InputException refused) {
            return String.valueOf(refused.getMessage());
        }
        if (after.size() != size()) {
            return "the release has other workloads";
        }
        for (int other = 0; other < size(); other++) {
            Judgement then = after.get(other).judgement();
            if (!isFine(then)
                    && (other == index || !judgement(other).effectiveVerdict().isAtLeast(then.effectiveVerdict()))) {
                return JudgementText.name(then.workload()) + " " + JudgementText.outcome(then);
            }
        }
        return "";
    }

    private static boolean isFine(Judgement judgement) {
        return judgement.verdict() == Verdict.SCHEDULABLE
                || (judgement.verdict() == Verdict.WAITS && judgement.autoscalerWillHelp());
    }
}
