package io.schedlint.render;

import io.schedlint.model.result.Fix;
import java.util.Map;

/**
 * A rendered workload's findings and fixes, in the files that a person edits.
 *
 * @param fields by a finding's field
 * @param fixes those that could be made in the source
 * @param byHand for each other change to the manifest, why it could not
 */
public record Trace(
        SourceLine definition,
        Map<String, SourceLine> fields,
        Map<Fix, SourceFix> fixes,
        Map<Fix, Translation.Failure> byHand) {}
