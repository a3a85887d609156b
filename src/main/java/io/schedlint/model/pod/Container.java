package io.schedlint.model.pod;

import io.schedlint.model.Resources;
import java.util.List;

/**
 * @param requests as written; for a placed pod, what the scheduler counts while it is being resized
 * @param sidecar an init container with {@code restartPolicy: Always}
 */
public record Container(String name, Resources requests, Resources limits, List<HostPort> hostPorts, boolean sidecar) {
    public Container withResources(Resources newRequests, Resources newLimits) {
        return new Container(name, newRequests, newLimits, hostPorts, sidecar);
    }
}
