package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import java.util.List;
import java.util.stream.Stream;

/** The capacity that a Cluster API infrastructure provider reports for its machines. */
public record MachineTemplate(ObjectKey key, Resources capacity) implements ClusterObject {
    public static final String GROUP = "infrastructure.cluster.x-k8s.io";
    /** The template kinds that schedlint reads. */
    public static final List<Kind> KINDS = Stream.of("AWS", "Azure", "GCP", "OpenStack", "VSphere", "Docker")
            .map(provider -> new Kind(GROUP, provider + "MachineTemplate"))
            .toList();
}
