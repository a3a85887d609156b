package io.schedlint.engine.kinds.schema;

import io.schedlint.model.Kind;
import io.schedlint.model.workload.Fields;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Unmodelled;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

class JobSchema extends KindSchema implements StatusSchema {
    private static final String SUCCEEDED = "/status/succeeded";
    private static final String STARTED = "/status/startTime";
    private static final String ACTIVE = "/status/active";
    private static final String GIVEN_UP = "/status/failedIndexes";

    private final String spec;

    JobSchema() {
        this(new ResourceNames(Kind.JOB, "jobs", ""), "/spec");
    }

    /** @param spec the JSON Pointer of the Job's spec */
    JobSchema(ResourceNames names, String spec) {
        super(names, PodSet.Source.only(spec + "/template", spec + "/parallelism"));
        this.spec = spec;
    }

    @Override
    public List<String> fields() {
        return List.of(
                spec + "/completions",
                spec + "/completionMode",
                spec + "/suspend",
                "/spec/suspend",
                SUCCEEDED,
                spec + "/ttlSecondsAfterFinished",
                spec + "/managedBy",
                spec + "/scheduling");
    }

    /** The number of pods that run at the same time. */
    @Override
    public Integer replicas(Fields document, PodSet.Source source) {
        if (document.holds("Complete") || document.holds("Failed")) {
            return 0;
        }
        int left = document.count(spec + "/completions", Integer.MAX_VALUE) - document.count(SUCCEEDED, 0);
        return Math.max(0, Math.min(document.count(source.count(), 1), left));
    }

    @Override
    public boolean isSuspended(Fields document) {
        return document.flag(spec + "/suspend") || document.flag("/spec/suspend");
    }

    @Override
    public boolean isIndexed(Fields document) {
        return document.text(spec + "/completionMode").equals("Indexed");
    }

    @Override
    public List<Unmodelled> unmodelled(Fields document) {
        String manager = document.text(spec + "/managedBy");
        if (!manager.isEmpty() && !manager.equals("kubernetes.io/job-controller")) {
            return List.of(new Unmodelled(
                    spec + "/managedBy",
                    manager + " runs this Job, perhaps on another cluster",
                    Unmodelled.Reach.EVERYTHING));
        }
        return document.has(spec + "/scheduling")
                ? List.of(new Unmodelled(
                        spec + "/scheduling", "they are scheduled as a group", Unmodelled.Reach.HOLDS_BACK))
                : List.of();
    }

    @Override
    public List<String> immutableFields() {
        return Stream.of(
                        "selector",
                        "completions",
                        "completionMode",
                        "podFailurePolicy",
                        "successPolicy",
                        "backoffLimitPerIndex",
                        "managedBy")
                .map(field -> spec + "/" + field)
                .toList();
    }

    @Override
    public boolean hasImmutableTemplate() {
        return true;
    }

    @Override
    public List<String> statusFields() {
        return List.of(STARTED, ACTIVE, GIVEN_UP);
    }

    @Override
    public @Nullable Integer missingPods(Fields document) {
        // Without completions, no pod is created after the first success. A failed index is not retried.
        boolean isWindingDown = (!document.has(spec + "/completions") && document.count(SUCCEEDED, 0) > 0)
                || (!document.text(GIVEN_UP).isEmpty() && document.count(ACTIVE, 0) > 0);
        if (isWindingDown) {
            return 0;
        }
        return document.has(STARTED) ? replicas(document, sources().get(0)) - document.count(ACTIVE, 0) : null;
    }
}
