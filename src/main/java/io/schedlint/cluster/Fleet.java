package io.schedlint.cluster;

import io.schedlint.cluster.growth.Healing;
import io.schedlint.cluster.growth.Platform;
import io.schedlint.cluster.growth.Pool;
import io.schedlint.cluster.growth.Pools;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.cluster.nodes.Occupancy;
import io.schedlint.model.Kind;
import io.schedlint.model.node.AutoscalerStatus;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.MachineGroup;
import io.schedlint.model.node.MutatingWebhooks;
import io.schedlint.model.node.Node;
import io.schedlint.model.settings.ClusterSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** All that follows from the nodes and the sources of new ones. It outlives any number of pod changes. */
final class Fleet {
    static final Set<Kind> SOURCES = Set.of(
            Kind.NODE,
            Kind.NODE_POOL,
            Kind.MACHINE_DEPLOYMENT,
            Kind.MACHINE_SET,
            Kind.MACHINE_POOL,
            Kind.CONFIG_MAP,
            Kind.MUTATING_WEBHOOK_CONFIGURATION);

    final NodeTable table;
    final Platform platform;
    final Healing healing;
    final List<Pool> pools;
    final Lazy<NodeTable> healed;
    final Lazy<Occupancy> idle;
    private final Facts facts;
    private final Instant healsOtherwiseAt;

    Fleet(NodeTable table, ObjectStore store, ClusterSettings settings, Facts facts) {
        this.facts = facts;
        this.table = table;
        List<KarpenterPool> karpenter = store.list(Kind.NODE_POOL, KarpenterPool.class);
        platform = Platform.detect(
                table,
                store.list(Kind.MUTATING_WEBHOOK_CONFIGURATION, MutatingWebhooks.class),
                settings,
                facts.serverVersion());
        healing = new Healing(settings.passingTaints(), karpenter);
        List<MachineGroup> machines = new ArrayList<>();
        for (Kind kind : List.of(Kind.MACHINE_DEPLOYMENT, Kind.MACHINE_SET, Kind.MACHINE_POOL)) {
            machines.addAll(store.list(kind, MachineGroup.class));
        }
        pools = new Pools(table)
                .declared(settings.nodePools())
                .machines(machines)
                .karpenter(karpenter)
                .autoscaler(store.list(Kind.CONFIG_MAP, AutoscalerStatus.class))
                .onDemand(platform.provisioning())
                .unreadable(facts.unreadable())
                .list();
        healed = new Lazy<>(() -> table.with(healing.healed(table.list(), facts.moment())));
        healsOtherwiseAt = Healing.nextChange(table, facts.moment());
        idle = new Lazy<>(() -> Occupancy.empty(healed.get()));
    }

    /** An overlay, under the same platform and pools. */
    Fleet(Fleet base, List<Node> changed) {
        table = base.table.with(changed);
        platform = base.platform;
        healing = base.healing;
        pools = base.pools;
        facts = base.facts;
        healsOtherwiseAt = base.healsOtherwiseAt;
        healed = new Lazy<>(() -> base.healed
                .get()
                .with(Stream.concat(changed.stream(), healing.healed(changed, facts.moment()).stream())
                        .toList()));
        idle = new Lazy<>(() -> Occupancy.empty(healed.get()));
    }

    boolean holdsFor(Facts later) {
        return Objects.equals(later.serverVersion(), facts.serverVersion())
                && !later.moment().mayBeBefore(facts.moment().time())
                && later.moment().mayBeBefore(healsOtherwiseAt);
    }
}
