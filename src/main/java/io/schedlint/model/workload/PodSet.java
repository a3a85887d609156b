package io.schedlint.model.workload;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Pods that a workload makes from one template.
 *
 * @param replicas how many run at once; null where the document does not say
 */
public record PodSet(Source source, @Nullable Integer replicas, Template template, QueueRequest queueRequest) {
    public PodSet with(Template other) {
        return new PodSet(source, replicas, other, queueRequest);
    }

    PodSet withReplicas(int count) {
        return new PodSet(source, count, template, queueRequest);
    }

    PodSet with(QueueRequest other) {
        return new PodSet(source, replicas, template, other);
    }

    /**
     * Where a pod set is written, as JSON Pointers.
     *
     * @param name distinguishes it from the object's other sets; empty where there are none
     * @param template points to the part that has the pod's metadata and spec
     * @param count empty where no field counts the pods
     * @param claims points to the volume claim templates; empty where there are none
     * @param operated null for Kubernetes' own kinds
     */
    public record Source(
            String name,
            String template,
            String count,
            String claims,
            @Nullable OperatorPodSet operated) {
        public Source(String name, String template, String count, String claims) {
            this(name, template, count, claims, null);
        }

        public static final Source BARE_POD = new Source("", "", "", "");

        public static Source only(String template, String count) {
            return new Source("", template, count, "");
        }

        /** Whether the pods are just what the template says. */
        public boolean isExact() {
            return operated == null || operated.likeness() == OperatorPodSet.Likeness.EXACT;
        }

        public boolean has(OperatorPodSet.Rule rule) {
            return operated != null && operated.has(rule);
        }

        public boolean isGuessed() {
            return operated != null && operated.likeness() == OperatorPodSet.Likeness.GUESSED;
        }

        /** Where a field of the template is written; null if the document has no place for it. */
        public @Nullable String locate(String pointer) {
            return operated == null ? pointer : OperatorPodSet.locate(operated.homes(), pointer);
        }

        /** Like {@link #locate}, but falls back to {@code /spec}. */
        public String place(String pointer) {
            return Objects.requireNonNullElse(locate(pointer), "/spec");
        }

        public String spec() {
            return template + "/spec";
        }

        public String labels() {
            return template + "/metadata/labels";
        }
    }
}
