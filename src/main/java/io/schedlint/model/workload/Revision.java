package io.schedlint.model.workload;

import io.schedlint.model.Requirement;
import io.schedlint.model.pod.Pod;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether two templates would start a rollout, without keeping them.
 *
 * @param digest of the whole template, without API server defaults, the {@code pod-template-hash} label and the restart
 *     annotation: equal for a manifest, the object made from it, and that object's ReplicaSet
 * @param restartedAt the annotation of {@code kubectl rollout restart}, which a manifest without it leaves in place
 * @param podMark the label on the up-to-date pods of a stored workload; null if there is none
 * @param isMidRollout a stored workload still makes some pods from an earlier template
 */
public record Revision(
        Fingerprint digest, String restartedAt, @Nullable Requirement podMark, boolean isMidRollout) {
    public static final Revision NONE = new Revision(Fingerprint.NONE, "", null, false);

    /** Whether applying this template over the stored one leaves it as it is. */
    public boolean keeps(Revision stored) {
        return digest.equals(stored.digest) && (restartedAt.isEmpty() || restartedAt.equals(stored.restartedAt));
    }

    /** Whether a pod of the workload was made from this template, as far as its labels tell. */
    public boolean made(Pod pod) {
        return podMark == null || !pod.labels().containsKey(podMark.key()) || podMark.matches(pod.labels());
    }
}
