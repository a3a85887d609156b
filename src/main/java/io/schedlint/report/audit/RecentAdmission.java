package io.schedlint.report.audit;

import io.schedlint.model.result.Judgement;
import io.schedlint.model.settings.Mode;
import java.time.Instant;

/**
 * An admission that the webhook warned about or denied, or would have in a stricter mode.
 *
 * @param decision allowed, warned or denied
 */
public record RecentAdmission(
        Instant time,
        String user,
        String operation,
        boolean dryRun,
        Mode mode,
        String decision,
        boolean enforceWouldDeny,
        Judgement judgement) {}
