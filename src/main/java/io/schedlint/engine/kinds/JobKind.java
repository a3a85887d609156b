package io.schedlint.engine.kinds;

import io.schedlint.model.Kind;
import io.schedlint.model.manifest.Fields;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pods that end, so that room for one gets the work done. */
class JobKind extends WorkloadKind {
    private static final String SUCCEEDED = "/status/succeeded";
    private static final String STARTED = "/status/startTime";
    private static final String ACTIVE = "/status/active";
    private static final String GIVEN_UP = "/status/failedIndexes";
    private static final List<String> NAME_LABELS = List.of("job-name", "batch.kubernetes.io/job-name");

    private final String spec;

    JobKind() {
        this(Kind.JOB, "jobs", "", "/spec");
    }

    /** @param spec the JSON Pointer of the Job's spec */
    JobKind(Kind kind, String plural, String shortName, String spec) {
        super(kind, plural, shortName, PodSet.Source.only(spec + "/template", spec + "/parallelism"));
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
                spec + "/managedBy",
                spec + "/scheduling");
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
                        spec + "/scheduling", "its pods are placed as a group", Unmodelled.Reach.HOLDS_BACK))
                : List.of();
    }

    /** Those that run at once. */
    @Override
    public Integer replicas(Fields document, PodSet.Source source) {
        if (document.holds("Complete") || document.holds("Failed")) {
            return 0;
        }
        int left = document.count(spec + "/completions", Integer.MAX_VALUE) - document.count(SUCCEEDED, 0);
        return Math.max(0, Math.min(document.count(source.count(), 1), left));
    }

    @Override
    public List<String> statusFields() {
        return List.of(STARTED, ACTIVE, GIVEN_UP);
    }

    @Override
    public @Nullable Integer missingPods(Fields document) {
        // Without completions, the first success ends the making of pods; and a failed index is not made again.
        boolean isWindingDown = (!document.has(spec + "/completions") && document.count(SUCCEEDED, 0) > 0)
                || (!document.text(GIVEN_UP).isEmpty() && document.count(ACTIVE, 0) > 0);
        if (isWindingDown || !startsAtOnce()) {
            return 0;
        }
        return document.has(STARTED) ? replicas(document, sources().get(0)) - document.count(ACTIVE, 0) : null;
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
    public boolean isMutable(String pointer) {
        return !pointer.startsWith("/spec/template");
    }

    @Override
    public Map<String, String> labels(Workload workload, @Nullable Pod sibling) {
        Map<String, String> labels = super.labels(workload, sibling);
        // A Job that is yet to be made from a template has no name.
        if (child() == null && !workload.template().labels().containsKey(NAME_LABELS.get(0))) {
            NAME_LABELS.forEach(key -> labels.put(key, workload.name()));
        }
        return labels;
    }

    @Override
    public List<String> generatedLabels() {
        return List.of(NAME_LABELS.get(0), NAME_LABELS.get(1), "controller-uid", "batch.kubernetes.io/controller-uid");
    }

    @Override
    public Map<String, String> replicaLabels(Workload workload, int ordinal) {
        return workload.template().indexed()
                ? Map.of("batch.kubernetes.io/job-completion-index", "" + ordinal)
                : Map.of();
    }

    @Override
    public int usefulMinimum(int wanted) {
        return 1;
    }

    @Override
    public boolean finishesPodByPod() {
        return true;
    }
}
