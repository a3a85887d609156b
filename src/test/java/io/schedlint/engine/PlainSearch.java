package io.schedlint.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tries every order in which a controller could create and delete pods, the scheduler place them and a pool add nodes. It reads
 * the manifests of a {@code RandomCase} itself, and must use nothing of the product.
 */
final class PlainSearch {
    /** @param ordinal -1 unless it is a StatefulSet's */
    private record Own(int ordinal, boolean isNew, String node, String volume) {}

    /** @param rolls whether a Deployment has begun to replace pods, after which it adds no old one */
    private record State(List<Own> pods, int spares, boolean rolls) {}

    private final List<JsonNode> objects;
    private final List<JsonNode> spares;
    private final boolean isIdle;
    private final String kind;
    private final JsonNode spec;
    private final JsonNode newPod;
    private final JsonNode oldPod;
    private final int wanted;
    private final List<PlainFilters.Running> others = new ArrayList<>();
    private final Set<State> tried = new HashSet<>();

    /** @param isIdle without other pods and passing taints */
    PlainSearch(List<JsonNode> objects, List<JsonNode> spares, JsonNode workload, boolean isIdle) {
        this.objects = objects;
        this.spares = spares;
        this.isIdle = isIdle;
        kind = workload.get("kind").asText();
        spec = workload.get("spec");
        oldPod = all(kind.equals("Pod") ? "" : kind)
                .findFirst()
                .orElse(MissingNode.getInstance())
                .at("/spec/template/spec");
        newPod = spec.path("paused").asBoolean()
                ? oldPod
                : kind.equals("Pod")
                        ? spec
                        : spec.at(kind.equals("CronJob") ? "/jobTemplate/spec/template/spec" : "/template/spec");
        // One pod at a time gets a Job done, and a DaemonSet is of use on one node.
        wanted = spec.path("replicas").asInt(1)
                - (int) all("Pod").filter(this::isAdopted).count();
        all("Pod")
                .filter(pod -> isAdopted(pod) || (!isIdle && !isOwn(pod)))
                .forEach(pod -> others.add(new PlainFilters.Running(
                        pod.get("spec"),
                        pod.at("/metadata/labels/app").asText(),
                        pod.at("/spec/nodeName").asText())));
    }

    boolean canRun() {
        List<Own> pods = all("Pod")
                .filter(pod -> isOwn(pod)
                        && (oldPod.equals(newPod)
                                || !spec.at("/strategy/type").asText().equals("Recreate")))
                .map(pod -> new Own(
                        kind.equals("StatefulSet") ? Integer.parseInt(name(pod).substring("web-".length())) : -1,
                        oldPod.equals(newPod),
                        pod.at("/spec/nodeName").asText(),
                        ""))
                .toList();
        return search(new State(sorted(pods.stream()), 0, false));
    }

    private boolean search(State state) {
        if (!tried.add(state)) {
            return false;
        }
        if (state.spares < spares.size() && search(new State(state.pods, state.spares + 1, state.rolls))) {
            return true;
        }
        return switch (kind) {
            case "StatefulSet" -> stepSet(state);
            case "DaemonSet" -> stepDaemon(state);
            default -> stepReplicas(state);
        };
    }

    private boolean stepReplicas(State state) {
        long updated = state.pods.stream().filter(Own::isNew).count();
        int total = state.pods.size();
        int surge = spec.at("/strategy/rollingUpdate/maxSurge").asInt((wanted + 3) / 4);
        int unavailable = spec.at("/strategy/rollingUpdate/maxUnavailable").asInt(wanted / 4);
        State rolling = new State(state.pods, state.spares, true);
        return updated >= wanted
                || (total < wanted + surge && add(rolling, -1, true, unused -> true))
                || (total > wanted - unavailable && delete(rolling, pod -> !pod.isNew))
                || (!state.rolls
                        && updated == 0
                        && total > 0
                        && total < wanted
                        && add(state, -1, false, unused -> true));
    }

    private boolean stepSet(State state) {
        int partition = spec.at("/updateStrategy/rollingUpdate/partition").asInt(0);
        boolean isParallel = spec.path("podManagementPolicy").asText().equals("Parallel");
        List<Integer> missing = IntStream.range(0, wanted)
                .filter(ordinal -> state.pods.stream().noneMatch(pod -> pod.ordinal == ordinal))
                .boxed()
                .toList();
        int outdated = state.pods.stream()
                .filter(pod -> !pod.isNew && pod.ordinal >= partition && pod.ordinal < wanted)
                .mapToInt(Own::ordinal)
                .max()
                .orElse(-1);
        return (missing.isEmpty() && outdated < 0)
                || missing.stream()
                        .limit(isParallel ? wanted : 1)
                        .anyMatch(ordinal -> add(state, ordinal, ordinal >= partition, unused -> true))
                || ((isParallel || missing.isEmpty()) && delete(state, pod -> pod.ordinal >= wanted))
                || (missing.isEmpty() && delete(state, pod -> pod.ordinal == outdated));
    }

    private boolean stepDaemon(State state) {
        boolean surges = spec.at("/updateStrategy/rollingUpdate/maxSurge").asInt() > 0;
        Predicate<String> isTarget =
                node -> nodes(state).anyMatch(each -> name(each).equals(node) && PlainFilters.isTarget(newPod, each));
        // A pod on a new node takes an update no further.
        return state.pods.stream()
                        .anyMatch(pod -> pod.isNew
                                && isTarget.test(pod.node)
                                && (oldPod.isMissingNode() || !pod.node.startsWith("spare")))
                || add(state, -1, true, node -> surges || state.pods.stream().noneMatch(pod -> pod.node.equals(node)))
                || delete(state, pod -> !surges || !isTarget.test(pod.node));
    }

    private boolean delete(State state, Predicate<Own> mayGo) {
        return state.pods.stream().filter(mayGo).anyMatch(pod -> {
            List<Own> left = new ArrayList<>(state.pods);
            left.remove(pod);
            return search(new State(left, state.spares, state.rolls));
        });
    }

    private boolean add(State state, int ordinal, boolean isNew, Predicate<String> mayTake) {
        JsonNode pod = isNew ? newPod : oldPod;
        List<PlainFilters.Running> running = new ArrayList<>(others);
        state.pods.forEach(own -> running.add(new PlainFilters.Running(own.isNew ? newPod : oldPod, "web", own.node)));
        PlainFilters filters = new PlainFilters(nodes(state).toList(), running, isIdle, kind.equals("DaemonSet"));
        return all("ResourceQuota").allMatch(quota -> filters.isWithin(quota, pod))
                && nodes(state)
                        .filter(node -> mayTake.test(name(node)) && filters.admits(pod, node))
                        .filter(node -> !pod.has("volumes")
                                || filters.mayShare(
                                        boundTo("shared").findFirst().orElseThrow(), node))
                        .anyMatch(node -> ownVolumes(state, ordinal, node)
                                .anyMatch(volume -> search(new State(
                                        sorted(Stream.concat(
                                                state.pods.stream(),
                                                Stream.of(new Own(ordinal, isNew, name(node), volume)))),
                                        state.spares,
                                        state.rolls))));
    }

    /** Those that a replica's own claim could have on a node; one empty name if it has no claim. */
    private Stream<String> ownVolumes(State state, int ordinal, JsonNode node) {
        if (!spec.has("volumeClaimTemplates")) {
            return Stream.of("");
        }
        String claim = "data-web-" + ordinal;
        return boundTo(boundTo(claim).findAny().isPresent() ? claim : "")
                .filter(volume -> PlainFilters.reaches(volume, node))
                .map(PlainSearch::name)
                .filter(volume -> state.pods.stream().noneMatch(pod -> pod.volume.equals(volume)));
    }

    private Stream<JsonNode> boundTo(String claim) {
        return all("PersistentVolume")
                .filter(volume -> volume.at("/spec/claimRef/name").asText().equals(claim));
    }

    private Stream<JsonNode> nodes(State state) {
        return Stream.concat(all("Node"), spares.stream().limit(state.spares));
    }

    private Stream<JsonNode> all(String wantedKind) {
        return objects.stream().filter(object -> object.get("kind").asText().equals(wantedKind));
    }

    private static List<Own> sorted(Stream<Own> pods) {
        return pods.sorted(Comparator.comparing(Own::ordinal)
                        .thenComparing(Own::node)
                        .thenComparing(Own::isNew))
                .toList();
    }

    private boolean isAdopted(JsonNode pod) {
        return kind.equals("ReplicaSet")
                && pod.at("/metadata/labels/app").asText().equals("web");
    }

    private static boolean isOwn(JsonNode pod) {
        return pod.get("metadata").has("ownerReferences");
    }

    static String name(JsonNode object) {
        return object.at("/metadata/name").asText();
    }
}
