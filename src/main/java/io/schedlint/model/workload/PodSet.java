package io.schedlint.model.workload;

import org.jspecify.annotations.Nullable;

/**
 * Pods that a workload makes from one template.
 *
 * @param replicas how many run at once; null where the document does not say
 */
public record PodSet(Source source, @Nullable Integer replicas, Template template) {

    /**
     * Where a pod set is written, as JSON Pointers.
     *
     * @param name tells it from the object's other sets; empty where there are none
     * @param template of the part that has the pod's metadata and spec
     * @param count empty where no field counts the pods
     * @param claims of the templates of each replica's own claims; empty where there are none
     */
    public record Source(String name, String template, String count, String claims) {
        public static final Source BARE_POD = new Source("", "", "", "");

        public static Source only(String template, String count) {
            return new Source("", template, count, "");
        }

        public String spec() {
            return template + "/spec";
        }

        public String labels() {
            return template + "/metadata/labels";
        }
    }
}
