package io.schedlint.capacity;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.NodeRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Every reason for which each node rejects a pod. The scheduler reports only the first reason.
 *
 * @param groups the nodes grouped by their reasons, with the nodes that come closest to fitting first
 * @param closest the nodes that come closest to fitting; empty if the pod fits on some node
 */
public record NodeReasons(List<Group> groups, List<Near> closest) {
    public static final NodeReasons NONE = new NodeReasons(List.of(), List.of());

    private static final int CLOSEST = 3;

    /** A node that the pod does not select counts as further from fitting than one that is only full or tainted. */
    private static final double UNSELECTED = 2.5;

    /** @param reasons empty for nodes that the pod fits on */
    public record Group(List<String> nodes, List<String> reasons) {}

    /** @param reasons these include the node's own amounts and label values */
    public record Near(String node, List<String> reasons) {}

    private record Obstacle(String reason, String detail, double distance) {}

    private record Candidate(String node, List<Obstacle> obstacles, double distance) {}

    public static NodeReasons of(FilterChain chain, NodeSet among) {
        List<Rejection> rejections = chain.everyRejection(among);
        List<Candidate> candidates = new ArrayList<>();
        for (int node = among.first(); node >= 0; node = among.next(node + 1)) {
            List<Obstacle> obstacles = new ArrayList<>();
            for (Rejection rejection : rejections) {
                if (rejection.nodes().contains(node)) {
                    obstacles.addAll(obstacles(chain, rejection, node));
                }
            }
            candidates.add(new Candidate(
                    chain.view().nodes().node(node).name(),
                    obstacles,
                    obstacles.stream().mapToDouble(Obstacle::distance).sum()));
        }
        candidates.sort(Comparator.comparingDouble(Candidate::distance));
        Map<List<String>, List<String>> alike = new LinkedHashMap<>();
        for (Candidate candidate : candidates) {
            alike.computeIfAbsent(
                            candidate.obstacles().stream().map(Obstacle::reason).toList(), unused -> new ArrayList<>())
                    .add(candidate.node());
        }
        List<Group> groups = new ArrayList<>();
        alike.forEach(
                (reasons, nodes) -> groups.add(new Group(nodes.stream().sorted().toList(), reasons)));
        return new NodeReasons(
                groups,
                candidates.stream()
                        .limit(alike.containsKey(List.of()) ? 0 : CLOSEST)
                        .map(candidate -> new Near(
                                candidate.node(),
                                candidate.obstacles().stream()
                                        .map(Obstacle::detail)
                                        .toList()))
                        .toList());
    }

    private static List<Obstacle> obstacles(FilterChain chain, Rejection rejection, int number) {
        Node node = chain.view().nodes().node(number);
        NodeRules rules = chain.pod().spec().nodeRules();
        Reason reason = rejection.reason();
        if (reason == Reason.INSUFFICIENT) {
            return List.of(shortage(chain, rejection.subject(), number));
        }
        if (reason == Reason.TAINTED) {
            return node.taints().stream()
                    .filter(taint -> !rules.tolerates(taint) && !(node.cordoned() && taint.equals(Taint.CORDON)))
                    .map(taint -> plain("untolerated taint " + taint))
                    .toList();
        }
        if (reason == Reason.NOT_SELECTED || reason == Reason.NOT_NAMED) {
            return unselected(rules, node);
        }
        return List.of(plain(
                reason == Reason.CORDONED
                        ? "cordoned"
                        : rejection.text(chain.view()).replaceFirst("^node\\(s\\) ", "")));
    }

    private static Obstacle shortage(FilterChain chain, String resource, int node) {
        long wanted = chain.pod().spec().sizing().request().count(resource);
        long size = chain.view().nodes().allocatable(resource).get(node);
        long free = chain.fit().free(resource, node);
        String reason = "Insufficient " + resource
                + (size == 0 ? " (the node has none)" : size < wanted ? " (even when empty)" : "");
        String detail = "Insufficient " + resource + ": needs "
                + chain.pod().spec().sizing().request().get(resource) + ", and " + Usage.quantity(resource, free)
                + " of " + Usage.quantity(resource, size) + " is free";
        return new Obstacle(reason, detail, (size < wanted ? 2 : 0) + (double) (wanted - free) / wanted);
    }

    /** Lists the nodeSelector labels that the node lacks, and what it fails of the closest node affinity term. */
    private static List<Obstacle> unselected(NodeRules rules, Node node) {
        List<Obstacle> obstacles = new ArrayList<>();
        new TreeMap<>(rules.nodeSelector())
                .forEach((key, value) ->
                        obstacles.addAll(unmet("selector", List.of(Requirement.equal(key, value)), node)));
        if (!rules.affinity().isEmpty()
                && rules.affinity().stream().noneMatch(term -> term.matches(node.name(), node.labels()))) {
            obstacles.addAll(rules.affinity().stream()
                    .map(term -> unmet("affinity", term.expressions(), node))
                    .filter(failed -> !failed.isEmpty())
                    .min(Comparator.comparingInt(List::size))
                    .orElse(List.of(new Obstacle(
                            "not a node that the affinity names", "not a node that the affinity names", UNSELECTED))));
        }
        return obstacles;
    }

    private static List<Obstacle> unmet(String rule, List<Requirement> requirements, Node node) {
        List<Obstacle> obstacles = new ArrayList<>();
        for (Requirement requirement : requirements) {
            if (!requirement.matches(node.labels())) {
                String value = node.labels().get(requirement.key());
                String reason = "does not match the " + rule + " " + requirement;
                obstacles.add(
                        value == null
                                ? new Obstacle(reason, reason + ": the node has no such label", UNSELECTED * 2)
                                : new Obstacle(reason, reason + ": the node's value is " + value, UNSELECTED));
            }
        }
        return obstacles;
    }

    private static Obstacle plain(String reason) {
        return new Obstacle(reason, reason, 1);
    }
}
