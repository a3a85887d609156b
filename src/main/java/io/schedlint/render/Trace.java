package io.schedlint.render;

import io.schedlint.model.result.Fix;
import java.util.Map;

/**
 * A rendered workload's findings and fixes, traced to the files that a person edits.
 *
 * @param fields the source line for each finding's field
 * @param fixes the fixes that could be made in the source
 * @param byHand for each other fix to the manifest, why it could not
 */
public record Trace(
        SourceLine definition,
        Map<String, SourceLine> fields,
        Map<Fix, SourceFix> fixes,
        Map<Fix, Translation.Failure> byHand) {}
