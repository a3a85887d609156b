package io.schedlint.model.pod;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Containers that admission adds to a pod. */
public record InjectedContainers(List<Container> containers, List<Container> initContainers) {
    public static final InjectedContainers NONE = new InjectedContainers(List.of(), List.of());

    /** The containers that a pod has and its template lacks. */
    public static InjectedContainers into(Sizing template, Sizing pod) {
        List<Container> written = template.allContainers();
        return new InjectedContainers(beyond(written, pod.containers()), beyond(written, pod.initContainers()));
    }

    /** If both have a container of the same name, the one from this object is kept. */
    public InjectedContainers plus(InjectedContainers other) {
        return new InjectedContainers(
                Stream.concat(containers.stream(), beyond(all(), other.containers).stream())
                        .toList(),
                Stream.concat(initContainers.stream(), beyond(all(), other.initContainers).stream())
                        .toList());
    }

    /** Appends them after the pod's own containers, so that those keep their indices. */
    public Sizing addedTo(Sizing pod) {
        if (equals(NONE)) {
            return pod;
        }
        InjectedContainers all = new InjectedContainers(pod.containers(), pod.initContainers()).plus(this);
        return Sizing.of(all.containers, all.initContainers, pod.podRequests(), pod.podLimits(), pod.overhead());
    }

    public List<Container> all() {
        return Stream.concat(containers.stream(), initContainers.stream()).toList();
    }

    private static List<Container> beyond(List<Container> known, List<Container> others) {
        Set<String> names = known.stream().map(Container::name).collect(Collectors.toSet());
        return others.stream().filter(other -> !names.contains(other.name())).toList();
    }
}
