package io.schedlint.engine.kinds.schema;

import io.schedlint.model.Kind;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The schemas of Kubernetes' own kinds of workload. */
public final class KindSchemas {
    public static final KindSchema POD = new PodSchema();

    public static final List<KindSchema> CONTROLLERS = List.of(
            new DeploymentSchema(),
            new ReplicaSetSchema(new ResourceNames(Kind.REPLICA_SET, "replicasets", "rs")),
            new ReplicaSetSchema(
                    new ResourceNames(new Kind("", "ReplicationController"), "replicationcontrollers", "rc")),
            new StatefulSetSchema(),
            new DaemonSetSchema(),
            new JobSchema(),
            new CronJobSchema());

    public static final List<KindSchema> ALL =
            Stream.concat(Stream.of(POD), CONTROLLERS.stream()).toList();

    private static final Map<Kind, KindSchema> BY_KIND = ALL.stream()
            .collect(Collectors.toUnmodifiableMap(schema -> schema.names().kind(), schema -> schema));

    private static final KindSchema EMPTY = new KindSchema(new ResourceNames(new Kind("", ""), "", ""));

    private KindSchemas() {}

    /** For a custom kind, a schema that has no names and no fields. */
    public static KindSchema of(Kind kind) {
        return BY_KIND.getOrDefault(kind, EMPTY);
    }
}
