package io.schedlint.model.pod;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What a mutating webhook or an optional admission plugin adds to pods, beyond what every cluster adds. It is declared
 * in the settings or inferred from running pods.
 *
 * @param toleratesRequestedDevices a toleration named after each extended resource that the pod requests
 * @param nodeSelector for the keys that the pod lacks
 * @param schedulerName empty if it is left alone
 */
public record PodAdditions(
        Set<Toleration> tolerations,
        boolean toleratesRequestedDevices,
        Map<String, String> nodeSelector,
        String schedulerName,
        InjectedContainers injected) {
    public static final PodAdditions NONE = new PodAdditions(Set.of(), false, Map.of(), "", InjectedContainers.NONE);

    public static PodAdditions tolerating(Collection<Toleration> tolerations, boolean requestedDevices) {
        return new PodAdditions(Set.copyOf(tolerations), requestedDevices, Map.of(), "", InjectedContainers.NONE);
    }

    public static PodAdditions selecting(Map<String, String> nodeSelector) {
        return new PodAdditions(Set.of(), false, nodeSelector, "", InjectedContainers.NONE);
    }

    public static PodAdditions scheduledBy(String name) {
        return new PodAdditions(Set.of(), false, Map.of(), name, InjectedContainers.NONE);
    }

    public static PodAdditions injecting(InjectedContainers injected) {
        return new PodAdditions(Set.of(), false, Map.of(), "", injected);
    }

    /** Where the two disagree, this one wins. */
    public PodAdditions plus(PodAdditions other) {
        Set<Toleration> allTolerations = new HashSet<>(tolerations);
        allTolerations.addAll(other.tolerations);
        Map<String, String> selector = new HashMap<>(other.nodeSelector);
        selector.putAll(nodeSelector);
        return new PodAdditions(
                Set.copyOf(allTolerations),
                toleratesRequestedDevices || other.toleratesRequestedDevices,
                Map.copyOf(selector),
                schedulerName.isEmpty() ? other.schedulerName : schedulerName,
                injected.plus(other.injected));
    }
}
