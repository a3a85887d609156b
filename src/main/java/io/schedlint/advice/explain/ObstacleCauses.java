package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.NodeSelection;
import io.schedlint.advice.evidence.RequestShare;
import io.schedlint.advice.text.Prose;
import io.schedlint.advice.text.ScaleUpText;
import io.schedlint.cluster.autoscaling.DaemonSetOverhead;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Autoscaling;
import io.schedlint.engine.pools.PoolFit;
import io.schedlint.engine.scaleup.Obstacle;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.NewNodeTopology;
import io.schedlint.filter.framework.Bound;
import io.schedlint.filter.framework.Reason;
import io.schedlint.model.Labels;
import io.schedlint.model.Lazy;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.ValueSet;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.SpreadConstraint;
import io.schedlint.model.result.Code;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says why no autoscaler adds a node, for the pools that come closest to suiting the pod. */
final class ObstacleCauses {
    /** @param bound null for what may pass by itself */
    private record Explanation(
            Code code, String reason, String hint, @Nullable Bound bound) {}

    private final Evidence evidence;
    private final List<Pool> pools;
    private final Pool pool;

    private ObstacleCauses(Evidence evidence, List<Pool> pools) {
        this.evidence = evidence;
        this.pools = pools;
        pool = pools.get(0);
    }

    /** A pool whose labels or taints rule the pod out is mentioned only if no pool gets further. */
    static List<Obstacle> closest(Evidence evidence) {
        Assessment assessment = evidence.assessment();

        List<Obstacle> obstacles = assessment.autoscaling().obstacles().stream()
                .filter(obstacle -> obstacle.isCertain() || obstacle.detail() instanceof Obstacle.AtLimit)
                .sorted(Comparator.comparing(
                                (Obstacle obstacle) -> obstacle.detail().step())
                        .reversed())
                .toList();
        NodeSelection selection = evidence.candidateNodes().selection;
        Lazy<PoolFit> fit = new Lazy<>(
                () -> new PoolFit(new FilterChain(evidence.view().idle(), evidence.pod()), List.of(), evidence.kind()));
        // A group whose nodes are not known is at its maximum for every pod, even for one that it would not suit.
        List<Obstacle> suited = obstacles.stream()
                .filter(obstacle -> obstacle.detail().step().compareTo(Obstacle.Step.MACHINES) >= 0)
                .filter(obstacle ->
                        selection.typos().isEmpty() || !(obstacle.detail() instanceof Obstacle.NoInstanceType))
                .filter(obstacle -> obstacle.detail().step() != Obstacle.Step.GROWTH
                        || fit.get().podsPerNode(obstacle.pool()) > 0)
                .limit(Prose.MOST_LISTED)
                .toList();
        if (!suited.isEmpty()
                || !selection.typos().isEmpty()
                || !selection.clashes().isEmpty()) {
            return suited;
        }
        List<Obstacle> unsuited = obstacles.stream()
                .filter(obstacle -> obstacle.detail().step().compareTo(Obstacle.Step.MACHINES) < 0)
                .toList();
        return unsuited.stream()
                .filter(obstacle ->
                        obstacle.detail().step() == unsuited.get(0).detail().step())
                .limit(Prose.MOST_LISTED)
                .toList();
    }

    /** Pools that the same rule of the pod stops share one cause. */
    static List<Cause> explain(Evidence evidence, List<Obstacle> obstacles) {
        Map<Object, List<Obstacle>> alike = obstacles.stream()
                .collect(Collectors.groupingBy(
                        obstacle -> obstacle.detail().step() == Obstacle.Step.TOPOLOGY
                                        || obstacle.detail() instanceof Obstacle.IgnoredPod
                                ? obstacle.detail()
                                : obstacle.pool().title(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return alike.values().stream()
                .map(same -> new ObstacleCauses(
                                evidence, same.stream().map(Obstacle::pool).toList())
                        .explain(same.get(0).detail()))
                .toList();
    }

    private Cause explain(Obstacle.Detail detail) {
        Explanation why = switch (detail.step()) {
            case LABELS, TAINTS -> ofSelection(detail);
            case MACHINES -> ofMachines(detail);
            case TOPOLOGY -> ofTopology(((Obstacle.Topology) detail).conflict());
            case GROWTH -> detail instanceof Obstacle.Halted halted ? ofHalt(halted) : ofGrowth(detail);
        };
        Autoscaling autoscaling = evidence.assessment().autoscaling();
        long added = addedNodes();
        String outcome = added == 0
                ? "will not add a node for the pod"
                : "will add %s and no more, so only %s of the %s will run"
                        .formatted(
                                Prose.count(added, "node"),
                                autoscaling.placed(),
                                Prose.count(evidence.wanted(), "pod"));
        List<String> titles = pools.stream()
                .map(each -> PoolCauses.title(evidence, each))
                .distinct()
                .toList();
        return Cause.of(why.code(), evidence.specField())
                .involving(pool.name(), detail.getClass().getSimpleName())
                .saying(Prose.list(titles) + " " + outcome + ": " + why.reason())
                .about(why.bound())
                .hint(why.hint())
                .curedBy(fix -> ObstacleRemedies.offer(evidence, pool, detail, fix));
    }

    private long addedNodes() {
        return evidence.assessment().autoscaling().nodes().stream()
                .filter(node -> pools.contains(node.pool()))
                .count();
    }

    private Explanation ofSelection(Obstacle.Detail detail) {
        if (detail instanceof Obstacle.UntoleratedTaint untolerated) {
            boolean isTemporary = evidence.view().passes(untolerated.taint());
            return new Explanation(
                    isTemporary ? Code.AUTOSCALER : Code.TAINT,
                    "its nodes have the taint " + untolerated.taint(),
                    isTemporary ? "if an agent removes that taint, list it under startupTaints instead of taints" : "",
                    null);
        }
        Requirement unmet = ((Obstacle.UnmetLabel) detail).requirement();
        // The upper bound allows for labels that the pool's nodes have gained.
        boolean isAddedLater = pool.source() instanceof KarpenterPool
                && evidence.nodes().matching(unmet).intersects(pool.members())
                && !unmet.key().equals(Labels.HOSTNAME)
                && Objects.requireNonNull(pool.template())
                        .labels()
                        .of(unmet.key())
                        .equals(ValueSet.ABSENT);
        return new Explanation(
                Code.AUTOSCALER,
                "its new nodes would not match " + unmet,
                isAddedLater
                        ? "Karpenter does not see labels that nodes get after they start, so add the label to the NodePool"
                        : "",
                null);
    }

    private Explanation ofMachines(Obstacle.Detail detail) {
        if (detail instanceof Obstacle.NoInstanceType none) {
            List<String> requirements = none.requirements().stream()
                    .map(Requirement::toString)
                    .distinct()
                    .toList();
            return new Explanation(
                    Code.SELECTOR_COMBINATION,
                    "no instance type has " + Prose.list(requirements),
                    "change the pod's selector or the NodePool's requirements",
                    Bound.POOLS);
        }
        if (detail instanceof Obstacle.PortTaken taken) {
            return new Explanation(
                    Code.HOST_PORT,
                    "host port %s is used on each new node by %s"
                            .formatted(taken.port(), evidence.daemons(List.of(taken.daemonSetPod()))),
                    "use another host port",
                    Bound.POOLS);
        }
        if (detail instanceof Obstacle.TooFewValues few) {
            return new Explanation(
                    Code.AUTOSCALER,
                    "its minValues requires a choice of %s values for %s, but the pod's selectors, size and volumes leave only %s"
                            .formatted(few.minValues(), few.key(), few.left()),
                    "let the pod use more of those values, or lower minValues",
                    null);
        }
        return ofSize((Obstacle.TooSmall) detail);
    }

    private Explanation ofSize(Obstacle.TooSmall small) {
        String resource = small.resource();
        Quantity offered = small.machine().allocatable().get(resource);
        if (offered.isZero()) {
            return new Explanation(
                    Code.RESOURCE_MISSING,
                    "the pod requests %s, but the autoscaler does not expect a new node to have any"
                            .formatted(RequestShare.request(evidence, resource)),
                    pool.source() instanceof KarpenterPool
                            ? "allow instance types that have this resource, or declare it in a NodeOverlay"
                            : "",
                    Bound.POOLS);
        }
        List<Pod> daemons = small.daemonSetPods().stream()
                .filter(pod -> DaemonSetOverhead.takenBy(pod).count(resource) > 0)
                .toList();
        Quantity taken = daemons.stream()
                .map(pod -> DaemonSetOverhead.takenBy(pod).get(resource))
                .reduce(Quantity.ZERO, Quantity::plus);
        String machine = small.machine().type().isEmpty()
                ? "a new node"
                : "the pool's best-fitting machine type, " + small.machine().type() + ",";
        String needed = ScaleUpText.amount(
                resource, DaemonSetOverhead.takenBy(evidence.pod()).get(resource));
        return new Explanation(
                resource.equals(Resources.PODS) ? Code.POD_SLOTS : Code.REQUEST_TOO_LARGE,
                "the pod needs %s, but %s has %s%s"
                        .formatted(
                                needed,
                                machine,
                                ScaleUpText.amount(resource, offered),
                                daemons.isEmpty()
                                        ? ""
                                        : ", of which %s is set aside for %s"
                                                .formatted(Prose.sum(resource, taken), evidence.daemons(daemons))),
                "request less, or give the pool larger machines",
                Bound.POOLS);
    }

    private Explanation ofTopology(NewNodeTopology.Conflict conflict) {
        String key = conflict.key();
        SpreadConstraint spread = conflict.spread();
        if (conflict.reason() == Reason.SPREAD_KEY_MISSING) {
            return new Explanation(
                    Code.TOPOLOGY_KEY,
                    "its nodes lack the label " + key + ", over which the pods must spread",
                    "",
                    Bound.POOLS);
        }
        if (spread != null && conflict.emptiestDomain().isEmpty()) {
            return new Explanation(
                    Code.TOPOLOGY_SPREAD,
                    "the topology spread has minDomains %s, but %s can have only %s"
                            .formatted(spread.minDomains(), key, Prose.count(conflict.domains(), "value")),
                    "lower minDomains, or let the pool use more values of that label",
                    Bound.POOLS);
        }
        if (spread != null) {
            return new Explanation(
                    Code.TOPOLOGY_SPREAD,
                    "the topology spread needs the next pod in %s=%s, where the pool cannot add a node for it"
                            .formatted(key, conflict.emptiestDomain()),
                    pool.source() instanceof KarpenterPool
                            ? "Karpenter counts the topology domains of every NodePool, so name the pod's NodePool in its node affinity, or set nodeTaintsPolicy: Honor"
                            : "",
                    null);
        }
        if (conflict.reason() == Reason.NO_PARTNER) {
            return new Explanation(
                    Code.POD_AFFINITY,
                    "the pod's affinity needs another pod in the same " + key + ", and a new node would have none",
                    "",
                    null);
        }
        return new Explanation(
                conflict.reason() == Reason.REPELLED ? Code.REPELLED : Code.ANTI_AFFINITY,
                "anti-affinity keeps the pod out of every " + key + " in which the pool can add a node",
                "",
                Bound.POOLS);
    }

    private Explanation ofGrowth(Obstacle.Detail detail) {
        Code ofLimit = evidence.assessment().isTooLow(Bound.POOLS) ? Code.TOTAL_CAPACITY : Code.AUTOSCALER;
        if (detail instanceof Obstacle.AtLimit limit) {
            String resource = limit.resource();
            String verb = addedNodes() == 0 ? "already add" : "would then add";
            String used =
                    limit.used().isZero() ? "" : ", its nodes " + verb + " up to " + Prose.sum(resource, limit.used());
            String next = resource.equals(KarpenterPool.NODES)
                    ? ""
                    : ", and the smallest machine that suits the pod has " + Prose.sum(resource, limit.smallest());
            return new Explanation(
                    ofLimit,
                    "its limit is " + ScaleUpText.amount(resource, limit.limit()) + used + next,
                    "raise the NodePool's limit",
                    Bound.POOLS);
        }
        if (detail instanceof Obstacle.AtMaximum maximum) {
            return new Explanation(
                    ofLimit,
                    "its maximum size is " + Prose.count(maximum.maxSize(), "node"),
                    "raise its maximum size",
                    Bound.POOLS);
        }
        if (detail instanceof Obstacle.AtMaxNodesTotal total) {
            return new Explanation(
                    ofLimit,
                    "cluster-autoscaler runs with --max-nodes-total=" + total.nodes(),
                    "raise that limit",
                    Bound.POOLS);
        }
        if (detail instanceof Obstacle.IgnoredPod ignored) {
            String rule = ignored.key().isEmpty() ? "uses matchFields" : "selects nodes by " + ignored.key();
            return new Explanation(
                    Code.AUTOSCALER,
                    "Karpenter ignores a pod that " + rule,
                    "remove that requirement from every node affinity term",
                    null);
        }
        if (detail instanceof Obstacle.ExpendablePod expendable) {
            return new Explanation(
                    Code.AUTOSCALER,
                    "cluster-autoscaler ignores a pod whose priority is below " + expendable.priorityCutoff(),
                    "give the pod a higher priority",
                    null);
        }
        return new Explanation(
                Code.AUTOSCALER, "the pod's volumes or devices would not be available on a new node", "", null);
    }

    private Explanation ofHalt(Obstacle.Halted halted) {
        String status = "read cluster-autoscaler's status ConfigMap";
        return switch (halted) {
            case NOT_READY ->
                new Explanation(Code.AUTOSCALER, "the pool is not Ready", "read the conditions in its status", null);
            case NODE_CLASS_NOT_READY -> {
                KarpenterPool nodePool = (KarpenterPool) Objects.requireNonNull(pool.source());
                yield new Explanation(
                        Code.AUTOSCALER,
                        "its %s %s is missing or not ready"
                                .formatted(nodePool.nodeClassKind(), nodePool.nodeClassName()),
                        "read the NodePool's condition NodeClassReady",
                        null);
            }
            case BACKOFF ->
                new Explanation(Code.AUTOSCALER, "the pool is in backoff after a failed scale-up", status, null);
            case UNHEALTHY_GROUP ->
                new Explanation(
                        Code.AUTOSCALER,
                        "the pool is unhealthy, because too many of its nodes are unready",
                        status,
                        null);
            case UNHEALTHY_CLUSTER ->
                new Explanation(
                        Code.AUTOSCALER, "the cluster is unhealthy, because too many nodes are unready", status, null);
        };
    }
}
