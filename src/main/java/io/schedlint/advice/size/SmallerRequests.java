package io.schedlint.advice.size;

import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.RequestShare;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.Occupancy;
import io.schedlint.cluster.nodes.ResourceColumn;
import io.schedlint.filter.Headroom;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.workload.PatchBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;

/** The remedy of lowering a pod's requests. */
public final class SmallerRequests {
    private static final int MOST_REPLICAS = 10_000;

    private SmallerRequests() {}

    /**
     * Offers the largest requests at which all replicas fit the room that is free today.
     *
     * @param least the smallest fraction of the current request that is worth offering
     */
    static void toFit(Evidence evidence, NodeSet nodes, double least, Remedies remedies) {
        NodeSet open = nodes.within(evidence.chain().eligible()).orElse(nodes);
        if (evidence.wanted() > MOST_REPLICAS) {
            return;
        }
        List<Pod> own = evidence.ownPods().all();
        if (!own.isEmpty()) {
            // The old pods' room counts if the rollout frees it in time, which the search will find out.
            ViewEditor editor = evidence.view().edit();
            own.forEach(pod -> editor.remove(pod.key()));
            toFit(evidence, editor.build().occupancy(), open, least, remedies);
        }
        toFit(evidence, evidence.view().occupancy(), open, least, remedies);
    }

    private static void toFit(Evidence evidence, Occupancy occupancy, NodeSet open, double least, Remedies remedies) {
        Resources request = ofNodes(evidence);
        Map<Integer, Integer> replicas = apportion(evidence, occupancy, open);
        Map<String, Quantity> sizes = new TreeMap<>();
        for (String resource : request.names()) {
            ResourceColumn free = occupancy.free(resource);
            long size = replicas.entrySet().stream()
                    .mapToLong(share -> Math.max(0, free.get(share.getKey())) / share.getValue())
                    .min()
                    .orElse(0);
            if (size < request.count(resource)) {
                if (size == 0 || size < least * request.count(resource)) {
                    return;
                }
                sizes.put(resource, Prose.tidy(resource, size));
            }
        }
        to(evidence, sizes, remedies);
    }

    /** The request without the extended resources that only a DeviceClass provides. */
    private static Resources ofNodes(Evidence evidence) {
        return evidence.request().names().stream()
                .filter(resource -> evidence.view().classFor(resource) != null
                        && !evidence.nodes().resources().contains(resource))
                .reduce(evidence.request(), Resources::without, Resources::max);
    }

    /** Takes the excess from the largest container, or from all in proportion if that one would lose too much. */
    public static void to(Evidence evidence, Map<String, Quantity> sizes, Remedies remedies) {
        PatchBuilder patching = remedies.patch();
        Map<String, List<String>> changes = new LinkedHashMap<>();
        for (Map.Entry<String, Quantity> size : sizes.entrySet()) {
            String resource = size.getKey();
            List<RequestShare> parts = RequestShare.shares(evidence, resource).stream()
                    .filter(part -> !part.isInjected())
                    .toList();
            Sizing sizing = evidence.pod().spec().sizing();
            Quantity excess = sizing.request().get(resource).minus(size.getValue());
            boolean takesAll = parts.size() > 1
                    && excess.plus(parts.get(1).amount(resource))
                            .exceeds(parts.get(0).amount(resource));
            Quantity overhead = sizing.overhead().get(resource);
            double share = (double) size.getValue().minus(overhead).millis()
                    / sizing.request().get(resource).minus(overhead).millis();
            for (RequestShare part : takesAll ? parts : parts.stream().limit(1).toList()) {
                Quantity was = part.amount(resource);
                long millis = takesAll
                        ? (long) (was.millis() * share)
                        : size.getValue()
                                .minus(sizing.request().get(resource).minus(was))
                                .millis();
                Quantity amount = Prose.tidy(resource, resource.equals(Resources.CPU) ? millis : millis / 1000);
                if (amount.isZero()) {
                    return;
                }
                part.setRequest(patching, resource, amount);
                changes.computeIfAbsent(part.title(), unused -> new ArrayList<>())
                        .add(resource + " " + Prose.amount(resource, amount) + " instead of "
                                + Prose.amount(resource, was));
            }
        }
        if (!changes.isEmpty()) {
            List<String> byPart = new ArrayList<>();
            changes.forEach((part, amounts) -> byPart.add(Prose.list(amounts) + " for " + part));
            remedies.concede("request " + String.join(", ", byPart), "the pod may get less than it needs", patching);
        }
    }

    /** Gives each replica in turn to the node on which it would keep the greatest share of its request. */
    private static Map<Integer, Integer> apportion(Evidence evidence, Occupancy occupancy, NodeSet nodes) {

        double[] shares = new double[evidence.nodes().size()];
        Arrays.fill(shares, Double.MAX_VALUE);
        Resources request = ofNodes(evidence);
        for (String resource : request.names()) {
            ResourceColumn free = occupancy.free(resource);

            double asked = request.count(resource);
            for (int node = 0; node < shares.length && asked > 0; node++) {
                shares[node] = Math.min(shares[node], free.get(node) / asked);
            }
        }
        Map<Integer, Integer> replicas = new HashMap<>();
        NodeSet required = evidence.candidateNodes().required;
        nodes.within(required).stream().forEach(node -> replicas.put(node, 1));
        NodeSet shared = nodes.minus(required);
        boolean oneEach = Headroom.takesWholeNode(evidence.pod())
                || !Headroom.selfAvoidingTerms(evidence.view(), evidence.pod()).isEmpty();
        Queue<Integer> queue = new PriorityQueue<>(
                Comparator.comparingDouble(node -> -shares[node] / (replicas.getOrDefault(node, 0) + 1)));
        // No more nodes can get a replica than there are replicas, and those are the roomiest.
        Queue<Integer> roomiest = new PriorityQueue<>(Comparator.comparingDouble(node -> shares[node]));
        for (int node = shared.first(); node >= 0; node = shared.next(node + 1)) {
            if (roomiest.size() < evidence.wanted()) {
                roomiest.add(node);
            } else if (!roomiest.isEmpty() && shares[node] > shares[roomiest.element()]) {
                roomiest.remove();
                roomiest.add(node);
            }
        }
        queue.addAll(roomiest);
        for (int replica = 0; replica < evidence.wanted() && !queue.isEmpty(); replica++) {
            int node = queue.remove();
            replicas.merge(node, 1, Integer::sum);
            if (!oneEach) {
                queue.add(node);
            }
        }
        return replicas;
    }
}
