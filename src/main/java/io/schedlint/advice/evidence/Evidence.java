package io.schedlint.advice.evidence;

import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.cluster.nodes.Occupancy;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Attempt;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.Effort;
import io.schedlint.model.Kind;
import io.schedlint.model.Lazy;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The read-only input from which the explainers work out the causes. */
public final class Evidence {
    private final Assessment assessment;
    private final boolean revealsOtherNamespaces;
    private final List<Workload> appliedWith;
    private final Lazy<CandidateNodes> candidateNodes = new Lazy<>(() -> new CandidateNodes(this));

    public Evidence(Assessment assessment, boolean revealsOtherNamespaces) {
        this(assessment, revealsOtherNamespaces, List.of());
    }

    /** @param appliedWith the workloads of the input that this one is a part of */
    public Evidence(Assessment assessment, boolean revealsOtherNamespaces, List<Workload> appliedWith) {
        this.appliedWith = appliedWith;
        this.assessment = assessment;
        this.revealsOtherNamespaces = revealsOtherNamespaces;
    }

    /** The evidence for the same reader and input, from another assessment. */
    public Evidence about(Assessment other) {
        return new Evidence(other, revealsOtherNamespaces, appliedWith);
    }

    List<Workload> appliedWith() {
        return appliedWith;
    }

    public Assessment assessment() {
        return assessment;
    }

    public boolean revealsOtherNamespaces() {
        return revealsOtherNamespaces;
    }

    public CandidateNodes candidateNodes() {
        return candidateNodes.get();
    }

    /** The run to explain. It leaves out old pods that block the rollout, which are reported as a separate cause. */
    public Attempt attempt() {
        return assessment.withoutOldPods();
    }

    /** The filters in the state in which the first pod found no node. */
    public FilterChain chain() {
        return attempt().placement().chain();
    }

    public ClusterView view() {
        return assessment.queue() != null ? assessment.queue().before() : chain().view();
    }

    public NodeTable nodes() {
        return view().nodes();
    }

    public NodeTable healthyNodes() {
        return view().idle().nodes();
    }

    public Workload workload() {
        return assessment.submission().workload();
    }

    public WorkloadKind kind() {
        return assessment.admitted().kind();
    }

    /** The pod after admission. {@link #rules} and {@link #request} are taken from it. */
    public Pod pod() {
        return chain().pod();
    }

    public NodeRules rules() {
        return pod().spec().nodeRules();
    }

    public Resources request() {
        return pod().spec().sizing().request();
    }

    /** The pod spec as written, before admission. */
    public PodSpec written() {
        return workload().template().spec();
    }

    public OwnPods ownPods() {
        return assessment.submission().ownPods(view());
    }

    public List<LimitRange> limitRanges() {
        return view().list(Kind.LIMIT_RANGE, workload().namespace(), LimitRange.class);
    }

    /** At least one, so that a workload with zero replicas is explained by the first pod it would have. */
    public int wanted() {
        return Math.max(1, assessment.wanted());
    }

    public int missing() {
        return Math.max(1, attempt().missing());
    }

    /** How many of the desired pods compete for the same nodes. One for a DaemonSet. */
    public int podsSharingNodes() {
        return Math.max(1, assessment.today().progress().replicas());
    }

    /** How many of the competing pods were placed before one found no node. */
    public int placedOnSameNodes() {
        return Math.min(attempt().progress().placed(), podsSharingNodes() - 1);
    }

    public String specField() {
        return workload().source().spec();
    }

    /** The JSON Pointer of a field of the pod spec. */
    public String field(String path) {
        Effort.spend(2);
        return specField() + "/" + path;
    }

    /** The JSON Pointer of the number of pods; the pod spec's where the kind has none. */
    public String countField() {
        String count = workload().source().count();
        return count.isEmpty() ? specField() : count;
    }

    public String names(NodeSet nodes) {
        return Prose.list(nodes.stream().mapToObj(node -> nodes().node(node).name()), nodes.size());
    }

    /** The names that {@link #names(NodeSet)} spells out; it only counts the other nodes. */
    public List<String> listedNames(NodeSet nodes) {
        return nodes.stream()
                .limit(nodes.size() > Prose.MOST_LISTED + 1 ? Prose.MOST_LISTED : nodes.size())
                .mapToObj(node -> nodes().node(node).name())
                .toList();
    }

    /** Such as "pods a and b", or "2 pods of other namespaces" if the reader may not see their names. */
    public String names(Collection<Pod> pods) {
        List<Pod> shown = pods.stream().filter(pod -> mayName(pod.namespace())).toList();
        List<String> named = shown.stream()
                .filter(pod -> !pod.foreseen() || pod.owner() == null)
                .map(pod -> qualified(pod.namespace(), pod.name()))
                .sorted()
                .toList();
        List<String> owners = shown.stream()
                .filter(pod -> pod.foreseen() && pod.owner() != null)
                .map(this::ownerOf)
                .distinct()
                .sorted()
                .toList();
        int hidden = pods.size() - shown.size();
        List<String> parts = new ArrayList<>(named.isEmpty() ? List.of() : List.of(Prose.named("pod", named)));
        if (!owners.isEmpty()) {
            parts.add(
                    Prose.agreeing(shown.size() - named.size(), "a new pod of ", "new pods of ") + Prose.list(owners));
        }
        if (hidden > 0) {
            parts.add(hidden == 1 ? "a pod of another namespace" : hidden + " pods of other namespaces");
        }
        return String.join(", and ", parts);
    }

    /** Names the owners of DaemonSet and static pods, such as "DaemonSet cni". */
    public String daemons(List<Pod> pods) {
        return Prose.list(pods.stream()
                .map(pod -> !mayName(pod.namespace())
                        ? "other namespaces' DaemonSet pods"
                        : pod.isMirror() ? "static pods" : ownerOf(pod))
                .distinct()
                .sorted()
                .toList());
    }

    /** The room for the pod on each node once every pod that can leave has left. */
    public Occupancy idleRoom() {
        return view().idle().occupancyFor(pod());
    }

    private boolean mayName(String namespace) {
        return revealsOtherNamespaces || namespace.equals(workload().namespace());
    }

    private String ownerOf(Pod pod) {
        Owner owner = Objects.requireNonNull(pod.owner());
        return owner.kind() + " " + qualified(pod.namespace(), owner.name());
    }

    private String qualified(String namespace, String name) {
        return namespace.equals(workload().namespace()) ? name : namespace + "/" + name;
    }

    /** Keeps the pods that belong to other workloads and are on the given nodes. */
    public List<Pod> others(Collection<Pod> pods, NodeSet nodes) {
        Set<Pod> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        seen.addAll(ownPods().all());
        return pods.stream()
                .filter(pod -> {
                    int node = nodes().number(pod.heldNode());
                    return node >= 0 && nodes.contains(node) && seen.add(pod);
                })
                .toList();
    }
}
