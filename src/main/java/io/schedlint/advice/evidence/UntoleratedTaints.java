package io.schedlint.advice.evidence;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.model.Lazy;
import io.schedlint.model.NearMiss;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.Toleration;
import java.util.Comparator;
import java.util.List;

/** The permanent taints that keep a pod off some of the nodes that it is meant for. */
public final class UntoleratedTaints {
    /**
     * @param nearToleration the index of the written toleration that almost matches; -1 if none does
     * @param isToleratedByRelease whether another workload of the same release tolerates it
     */
    public record UntoleratedTaint(Taint taint, NodeSet nodes, int nearToleration, boolean isToleratedByRelease) {}

    /** The taint that the author most likely meant to tolerate comes first. */
    public final List<UntoleratedTaint> all;

    public final NodeSet closed;
    private final NodeSet meant;

    UntoleratedTaints(Evidence evidence, NodeSet meant) {
        this.meant = meant;
        List<String> keys = evidence.written().nodeRules().tolerations().stream()
                .map(Toleration::key)
                .toList();
        Lazy<ReleaseTolerations> release = new Lazy<>(() -> new ReleaseTolerations(evidence));
        all = evidence.healthyNodes().taints().entrySet().stream()
                .filter(taint -> !evidence.rules().tolerates(taint.getKey())
                        && taint.getValue().intersects(meant))
                .map(taint -> new UntoleratedTaint(
                        taint.getKey(),
                        taint.getValue().within(meant),
                        near(taint.getKey(), keys),
                        release.get().tolerate(taint.getKey())))
                .sorted(Comparator.comparing((UntoleratedTaint barrier) -> barrier.nearToleration() < 0)
                        .thenComparing(barrier -> !barrier.isToleratedByRelease())
                        .thenComparing(barrier -> barrier.taint().marksControlPlane())
                        .thenComparing(barrier -> -barrier.nodes().size()))
                .toList();
        closed = NodeSet.union(all.stream().map(UntoleratedTaint::nodes).toList());
    }

    public boolean excludeAllNodes() {
        return !meant.isEmpty() && closed.equals(meant);
    }

    NodeSet open() {
        return excludeAllNodes() ? all.get(0).nodes() : meant.minus(closed);
    }

    private static int near(Taint taint, List<String> keys) {
        String key = taint.marksControlPlane() && !keys.contains(taint.key())
                ? keys.stream().filter(Taint::isControlPlaneKey).findFirst().orElse(null)
                : NearMiss.misspelt(
                        taint.key(),
                        keys.stream()
                                .filter(other -> !other.isEmpty())
                                .distinct()
                                .toList());
        return key == null ? -1 : keys.indexOf(key);
    }
}
