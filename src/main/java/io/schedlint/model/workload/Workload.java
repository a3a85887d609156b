package io.schedlint.model.workload;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Pod, Deployment, ReplicaSet, StatefulSet, DaemonSet, Job or CronJob, as something to judge.
 *
 * @param replicas null where a manifest leaves {@code spec.replicas} out, and for a DaemonSet; 1 for a Pod; for a Job
 *     or CronJob the pods that run at once (0 when it has finished)
 * @param suspended a suspended Job or CronJob, or a paused Deployment
 * @param ignoredCodes the entries of the {@code schedlint.io/ignore} annotation, trimmed and in lower case
 * @param trouble a stored workload's ReplicaFailure, or failed Progressing, condition
 * @param manifest null where no fix can be offered
 */
public record Workload(
        Kind kind,
        String namespace,
        String name,
        @Nullable Integer replicas,
        boolean suspended,
        Template template,
        Strategy strategy,
        @Nullable Owner owner,
        boolean deleting,
        Set<String> ignoredCodes,
        @Nullable Trouble trouble,
        @Nullable Manifest manifest)
        implements ClusterObject {

    public record Trouble(String reason, String message, Instant since) {}

    /** A stored pod, as if it were submitted again. */
    public static Workload of(Pod pod) {
        Template template = new Template(pod.labels(), pod.spec(), List.of(), false, Revision.NONE);
        return new Workload(
                Kind.POD,
                pod.namespace(),
                pod.name(),
                1,
                false,
                template,
                Strategy.NONE,
                pod.owner(),
                pod.terminating(),
                Set.of(),
                null,
                null);
    }

    @Override
    public ObjectKey key() {
        return new ObjectKey(kind, namespace, name);
    }

    /** How the objects that it controls refer to it. */
    public Owner asOwner() {
        return new Owner(kind.title(), name);
    }

    /** After {@code kubectl scale}, which has no document to fix. */
    public Workload scaledTo(int count) {
        return new Workload(
                kind,
                namespace,
                name,
                count,
                suspended,
                template,
                strategy,
                owner,
                deleting,
                ignoredCodes,
                trouble,
                null);
    }

    /** The JSON Pointer of the pod spec in this kind's document. */
    public String specPointer() {
        if (kind == Kind.POD) {
            return "/spec";
        }
        return kind == Kind.CRON_JOB ? "/spec/jobTemplate/spec/template/spec" : "/spec/template/spec";
    }

    /** Whether it gets its work done with room for one pod, as a Job does. */
    public boolean finishesPodByPod() {
        return kind == Kind.JOB || kind == Kind.CRON_JOB;
    }
}
