package io.schedlint.engine.kinds;

import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Job's pods run to completion, so room for one pod at a time is enough. */
class JobKind implements WorkloadKind, PodCreation {
    private static final List<String> NAME_LABELS = List.of("job-name", "batch.kubernetes.io/job-name");

    @Override
    public Map<String, String> labels(Workload workload, @Nullable Pod sibling) {
        Map<String, String> labels = PodCreation.super.labels(workload, sibling);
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
    public boolean finishesPodByPod() {
        return true;
    }
}
