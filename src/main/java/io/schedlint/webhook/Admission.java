package io.schedlint.webhook;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.kube.live.OwnerReference;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.settings.Mode;
import java.lang.ref.SoftReference;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One judged workload, and the webhook's decision about it.
 *
 * @param objectUid empty if the review gave none
 * @param owner the object that an operator created it for; null if it has no controller
 * @param enforceWouldDeny whether mode {@code enforce} denies it, whatever the namespace's mode is
 * @param basis null unless it will be stored and asks for new pods; soft, as a stalled log would keep thousands
 * @param gitopsOwner the object for which a reconciler applies it; null if someone else does
 */
public record Admission(
        Instant time,
        String user,
        String operation,
        boolean dryRun,
        String objectUid,
        @Nullable OwnerReference owner,
        Mode mode,
        Decision decision,
        boolean enforceWouldDeny,
        Judgement judgement,
        @Nullable SoftReference<Basis> basis,
        @Nullable GitopsOwner gitopsOwner) {
    public Admission(
            Instant time,
            String user,
            String operation,
            boolean dryRun,
            String objectUid,
            @Nullable OwnerReference owner,
            Mode mode,
            Decision decision,
            boolean enforceWouldDeny,
            Judgement judgement,
            @Nullable SoftReference<Basis> basis) {
        this(time, user, operation, dryRun, objectUid, owner, mode, decision, enforceWouldDeny, judgement, basis, null);
    }

    Admission appliedFor(@Nullable GitopsOwner source) {
        return new Admission(
                time,
                user,
                operation,
                dryRun,
                objectUid,
                owner,
                mode,
                decision,
                enforceWouldDeny,
                judgement,
                basis,
                source);
    }

    /** What was judged, and on which view. */
    public record Basis(Submission submission, ClusterView view) {}

    public enum Decision {
        /** Admitted with no warnings, or with notes only. */
        ALLOWED,
        WARNED,
        DENIED;

        private final String title = name().toLowerCase(Locale.ROOT);

        public String title() {
            return title;
        }
    }
}
