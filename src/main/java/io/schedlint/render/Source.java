package io.schedlint.render;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import java.util.List;
import java.util.function.Predicate;

/** What a tool makes manifests of. It stands for the files as they were when it was opened, and changes none. */
public interface Source {
    /** @throws InputException with the tool's own message */
    Rendering render();

    /** Where the workload begins. */
    SourceLine definition(RenderedWorkload workload);

    /** What a person edits to change a field. */
    SourceLine locate(RenderedWorkload workload, List<String> field);

    /**
     * The change to the source that makes a workload read as {@code fixed}.
     *
     * @param runs has the last word on what is rendered with the change
     */
    Translation translate(RenderedWorkload workload, JsonNode fixed, Predicate<Rendering> runs);
}
