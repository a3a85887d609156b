package io.schedlint.cluster;

import io.schedlint.cluster.autoscaling.HealthyNodes;
import io.schedlint.cluster.autoscaling.KnownLabels;
import io.schedlint.cluster.autoscaling.Platform;
import io.schedlint.cluster.autoscaling.PoolSources;
import io.schedlint.cluster.autoscaling.Pools;
import io.schedlint.cluster.autoscaling.Provisioner;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.cluster.nodes.Occupancy;
import io.schedlint.model.Behaviour;
import io.schedlint.model.Kind;
import io.schedlint.model.Lazy;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.MutatingWebhooks;
import io.schedlint.model.node.Node;
import io.schedlint.model.settings.ClusterSettings;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Everything derived from the nodes and node pools. It is reused across views in which only pods change. */
final class NodesAndPools {
    static final Set<Kind> SOURCES = Stream.concat(
                    PoolSources.KINDS.stream(), Stream.of(Kind.NODE, Kind.MUTATING_WEBHOOK_CONFIGURATION))
            .collect(Collectors.toUnmodifiableSet());

    final NodeTable table;
    final Platform platform;
    final Set<Behaviour> behaviours;
    final HealthyNodes healthyNodes;
    final Pools pools;
    final Lazy<KnownLabels> knownLabels;
    final Lazy<NodeTable> healed;
    final Lazy<Occupancy> idle;
    private final ClusterFacts facts;
    private final List<Provisioner.Running> running;
    private final Instant healedExpiresAt;

    NodesAndPools(
            NodeTable table,
            ObjectStore store,
            ClusterSettings settings,
            ClusterFacts facts,
            List<Provisioner.Running> running) {
        this.running = running;
        this.facts = facts;
        this.table = table;
        List<KarpenterPool> karpenter = store.list(Kind.NODE_POOL, KarpenterPool.class);
        platform = Platform.detect(
                table,
                store.list(Kind.MUTATING_WEBHOOK_CONFIGURATION, MutatingWebhooks.class),
                settings,
                facts.serverVersion());
        behaviours = Behaviour.of(platform.version());
        healthyNodes = new HealthyNodes(settings.passingTaints(), karpenter);
        pools = new Pools(
                table, store, settings, platform, healthyNodes, facts.unreadable(), facts.unreadableObjects(), running);
        knownLabels = new Lazy<>(() -> new KnownLabels(table));
        healed = new Lazy<>(() -> table.with(healthyNodes.healed(table.list(), facts.moment())));
        healedExpiresAt = HealthyNodes.nextChange(table, facts.moment());
        idle = new Lazy<>(() -> Occupancy.empty(healed.get()));
    }

    /** A copy with some nodes changed or added, and the same platform and pools. */
    NodesAndPools(NodesAndPools base, List<Node> changed) {
        table = base.table.with(changed);
        platform = base.platform;
        behaviours = base.behaviours;
        healthyNodes = base.healthyNodes;
        pools = base.pools;
        running = base.running;
        knownLabels = base.knownLabels;
        facts = base.facts;
        healedExpiresAt = base.healedExpiresAt;
        healed = new Lazy<>(() -> base.healed
                .get()
                .with(Stream.concat(changed.stream(), healthyNodes.healed(changed, facts.moment()).stream())
                        .toList()));
        idle = new Lazy<>(() -> Occupancy.empty(healed.get()));
    }

    boolean holdsFor(ClusterFacts later, List<Provisioner.Running> nowRunning) {
        return running.equals(nowRunning)
                && Objects.equals(later.serverVersion(), facts.serverVersion())
                && !later.moment().mayBeBefore(facts.moment().time())
                && later.moment().mayBeBefore(healedExpiresAt);
    }
}
