package io.schedlint.render;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import java.util.List;
import java.util.function.Predicate;

/** A Helm chart or a kustomization. It represents the files as they were when opened, and never changes them. */
public interface Source {
    /** @throws InputException with the tool's own message */
    Rendering render();

    /** Where the workload begins. */
    SourceLine definition(RenderedWorkload workload);

    /** The line that a person edits to change a field. */
    SourceLine locate(RenderedWorkload workload, List<String> field);

    /**
     * Finds the change to the source that makes a workload render as {@code fixed}.
     *
     * @param runs decides whether the output that is rendered with the change is acceptable
     */
    Translation translate(RenderedWorkload workload, JsonNode fixed, Predicate<Rendering> runs);
}
