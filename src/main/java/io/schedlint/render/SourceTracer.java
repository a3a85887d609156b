package io.schedlint.render;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Patches;
import io.schedlint.edit.Excerpt;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.PatchOperation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Traces findings and fixes from the rendered manifests back to their chart or kustomization. It offers a value or an edit only
 * after it has rendered the source with that change and judged the result.
 */
public final class SourceTracer {
    private final Source source;
    private final Rendering rendering;
    private final List<Judgement> judgements;
    private final Function<Bundle, List<Judgement>> judge;

    /**
     * @param judgements the judgements of the rendered workloads, in their order
     * @param judge judges the workloads of another rendering
     */
    public SourceTracer(
            Source source, Rendering rendering, List<Judgement> judgements, Function<Bundle, List<Judgement>> judge) {
        this.source = source;
        this.rendering = rendering;
        this.judgements = judgements;
        this.judge = judge;
    }

    /** Only where the workload begins, which costs no render. */
    public Trace outline(int index) {
        return new Trace(source.definition(rendering.workload(index)), Map.of(), Map.of(), Map.of());
    }

    public Trace trace(int index) {
        RenderedWorkload workload = rendering.workload(index);
        Judgement judgement = judgements.get(index);
        Map<Fix, SourceFix> fixes = new HashMap<>();
        Map<Fix, Translation.Failure> byHand = new HashMap<>();
        List<List<String>> fixedPaths = new ArrayList<>();
        for (Fix fix : judgement.fixes()) {
            if (fix.patch().isEmpty()) {
                continue;
            }
            fixedPaths.addAll(Trees.differences(workload.document(), fixed(workload, fix), true));
            Translation translation = translate(index, fix);
            if (translation instanceof SourceFix found) {
                fixes.put(fix, found);
            } else {
                byHand.put(fix, (Translation.Failure) translation);
            }
        }
        Excerpt excerpt = new Excerpt(workload.origin());
        Map<String, SourceLine> fields = new HashMap<>();
        Stream.concat(judgement.findings().stream(), judgement.waived().stream())
                .map(Finding::field)
                .filter(field -> !field.isEmpty())
                .distinct()
                .forEach(field -> fields.put(field, locate(workload, excerpt.pointerOf(field), fixedPaths)));
        if (judgement.findings().stream().anyMatch(finding -> finding.code() == Code.COMPETITION)) {
            // Competition between workloads has no field, so point at the pods' resources.
            fields.put("", locate(workload, rendering.podSpec(index) + "/containers/0/resources", fixedPaths));
        }
        return new Trace(source.definition(workload), fields, fixes, byHand);
    }

    /** Several files may each write a part of a field. The part at fault is the one that a fix changes. */
    private SourceLine locate(RenderedWorkload workload, String pointer, List<List<String>> fixedPaths) {
        List<String> field = PatchOperation.steps(pointer);
        return source.locate(
                workload,
                fixedPaths.stream()
                        .filter(part -> Trees.startsWith(part, field)
                                && !Trees.at(workload.document(), part).isMissingNode())
                        .findFirst()
                        .orElse(field));
    }

    /** For a fix that changes the manifest. */
    public Translation translate(int index, Fix fix) {
        RenderedWorkload workload = rendering.workload(index);
        JsonNode fixed = fixed(workload, fix);
        List<Rendering> passed = new ArrayList<>();
        List<Translation.Failure> objections = new ArrayList<>();
        Translation translation = source.translate(workload, fixed, changed -> {
            Translation.Failure objection = objection(index, changed);
            if (objection == null) {
                passed.add(changed);
            } else {
                objections.add(objection);
            }
            return objection == null;
        });
        if (translation instanceof SourceFix found) {
            return found.reaching(othersChanged(workload, fixed, passed.get(passed.size() - 1)));
        }
        return objections.isEmpty() || !passed.isEmpty() ? translation : objections.get(0);
    }

    /** Only the fix's own keys count, since a chart may render names and checksums at random. */
    private List<ObjectKey> othersChanged(RenderedWorkload workload, JsonNode fixed, Rendering changed) {
        List<String> keys = Trees.differences(workload.document(), fixed, true).stream()
                .flatMap(path -> path.stream().skip(path.size() - 1L))
                .toList();
        List<ObjectKey> others = new ArrayList<>();
        for (int other = 0; other < judgements.size(); other++) {
            List<List<String>> changes = Trees.differences(
                    rendering.workload(other).document(),
                    changed.workload(other).document(),
                    true);
            if (other != workload.index() && changes.stream().anyMatch(path -> !Collections.disjoint(path, keys))) {
                others.add(judgements.get(other).workload());
            }
        }
        return others;
    }

    private static JsonNode fixed(RenderedWorkload workload, Fix fix) {
        return Objects.requireNonNullElse(Patches.apply(fix.patch(), workload.document()), workload.document());
    }

    /** Null if the workload now runs, and no other workload that the change affects gets a worse verdict. */
    private Translation.@Nullable Failure objection(int index, Rendering changed) {
        List<Judgement> after;
        try {
            after = judge.apply(changed.bundle());
        } catch (InputException refused) {
            return new Translation.InvalidOutput(String.valueOf(refused.getMessage()));
        }
        if (after.size() != judgements.size()) {
            return new Translation.OtherWorkloads();
        }
        for (int other = 0; other < judgements.size(); other++) {
            Judgement then = after.get(other);
            if (!isFine(then)
                    && (other == index
                            || !judgements.get(other).effectiveVerdict().isAtLeast(then.effectiveVerdict()))) {
                return new Translation.DoesNotRun(then);
            }
        }
        return null;
    }

    private static boolean isFine(Judgement judgement) {
        return judgement.verdict() == Verdict.SCHEDULABLE
                || (judgement.verdict() == Verdict.WAITS && judgement.autoscalerWillHelp());
    }
}
