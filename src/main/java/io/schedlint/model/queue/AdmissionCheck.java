package io.schedlint.model.queue;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;

/** A check that an outside controller must pass before Kueue admits a workload. */
public record AdmissionCheck(ObjectKey key, String controller, boolean isActive) implements ClusterObject {
    public boolean runsElsewhere() {
        return controller.equals(Kueue.GROUP + "/multikueue");
    }

    public boolean provisionsNodes() {
        return controller.equals(Kueue.GROUP + "/provisioning-request");
    }
}
