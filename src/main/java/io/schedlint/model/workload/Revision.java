package io.schedlint.model.workload;

/**
 * Tells whether two templates would start a rollout, without keeping them.
 *
 * @param digest of the whole template, less what the API server defaults, the {@code pod-template-hash} label and the
 *     restart annotation: equal for a manifest, the object made from it, and that object's ReplicaSet
 * @param restartedAt the annotation of {@code kubectl rollout restart}, which a manifest without it leaves in place
 * @param podMark what a stored workload's up-to-date pods carry: a StatefulSet's {@code status.updateRevision}, or a
 *     DaemonSet's {@code deprecated.daemonset.template.generation} annotation
 */
public record Revision(String digest, String restartedAt, String podMark) {
    public static final Revision NONE = new Revision("", "", "");

    /** Whether applying this template over the stored one leaves it as it is. */
    public boolean keeps(Revision stored) {
        return digest.equals(stored.digest) && (restartedAt.isEmpty() || restartedAt.equals(stored.restartedAt));
    }
}
