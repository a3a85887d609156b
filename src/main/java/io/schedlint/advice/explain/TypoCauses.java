package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Typo;
import java.util.List;
import java.util.stream.Collectors;

/** Notes the scheduling fields of a file that are misspelt or at the wrong level. */
final class TypoCauses {
    private static final int MOST_REPORTED = 10;

    private TypoCauses() {}

    static List<Cause> notes(Evidence evidence) {
        Manifest manifest = evidence.workload().manifest();
        if (manifest == null || !evidence.assessment().submission().isFromFile()) {
            return List.of();
        }
        return manifest.typos(evidence.workload().source()).stream()
                .limit(MOST_REPORTED)
                .map(TypoCauses::of)
                .toList();
    }

    private static Cause of(Typo typo) {
        String home = typo.homes().get(0);
        String written = last(typo.pointer());
        boolean isInPlace = parent(home).equals(parent(typo.pointer()));
        String homes =
                typo.homes().stream().limit(Prose.MOST_LISTED).map(Cause::path).collect(Collectors.joining(" or "));
        String action = isInPlace
                ? "write %s instead of %s".formatted(last(home), written)
                : "move %s to %s".formatted(written, homes);
        return Cause.of(Code.MISPLACED_FIELD, typo.pointer())
                .saying("%s %s: it belongs at %s"
                        .formatted(written, isInPlace ? "is misspelt" : "has no effect at this level", homes))
                .hint("correct the field: kubectl refuses the file, and other tools drop the field")
                .curedBy(fix -> {
                    Object value = fix.patch().at(typo.pointer());
                    if (typo.isMovable() && value != null) {
                        fix.repair(action, fix.patch().remove(typo.pointer()).set(home, value));
                    }
                });
    }

    private static String parent(String pointer) {
        return pointer.substring(0, pointer.lastIndexOf('/'));
    }

    private static String last(String pointer) {
        List<String> steps = PatchOperation.steps(pointer);
        return steps.get(steps.size() - 1);
    }
}
