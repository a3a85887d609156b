package io.schedlint.advice.evidence;

import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Lazy;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Attempt;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.Kind;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.workload.Workload;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** What the explainers have to go on. None of them can change it. */
public final class Evidence {
    private final Assessment assessment;
    private final boolean revealsOtherNamespaces;
    private final Lazy<Suspects> suspects = new Lazy<>(() -> new Suspects(this));

    public Evidence(Assessment assessment, boolean revealsOtherNamespaces) {
        this.assessment = assessment;
        this.revealsOtherNamespaces = revealsOtherNamespaces;
    }

    public Assessment assessment() {
        return assessment;
    }

    public boolean revealsOtherNamespaces() {
        return revealsOtherNamespaces;
    }

    public Suspects suspects() {
        return suspects.get();
    }

    /** The run to explain. Where old pods are in the way, that is a cause of its own, and this run is without them. */
    public Attempt attempt() {
        return assessment.unhindered();
    }

    /** As it stood when the first pod was left over. */
    public FilterChain chain() {
        return attempt().simulation().chain();
    }

    public ClusterView view() {
        return chain().view();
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

    /** After admission, as are its rules and its request. */
    public Pod pod() {
        return chain().pod();
    }

    public NodeRules rules() {
        return pod().spec().nodeRules();
    }

    public Resources request() {
        return pod().spec().sizing().request();
    }

    /** Before admission. */
    public PodSpec written() {
        return workload().template().spec();
    }

    public OwnPods ownPods() {
        return assessment.submission().ownPods(view());
    }

    public List<LimitRange> limitRanges() {
        return view().list(Kind.LIMIT_RANGE, workload().namespace(), LimitRange.class);
    }

    /** At least one, so that a workload that wants nothing is explained by its first pod. */
    public int wanted() {
        return Math.max(1, assessment.wanted());
    }

    public int missing() {
        return Math.max(1, attempt().missing());
    }

    public String specField() {
        return workload().source().spec();
    }

    /** The JSON Pointer of a field of the pod spec. */
    public String field(String path) {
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

    /** Such as "pods a and b", or "2 pods of other namespaces" for someone who may not know more. */
    public String names(Collection<Pod> pods) {
        String own = workload().namespace();
        List<String> named = pods.stream()
                .filter(pod -> revealsOtherNamespaces || pod.namespace().equals(own))
                .map(pod -> pod.namespace().equals(own) ? pod.name() : pod.namespace() + "/" + pod.name())
                .sorted()
                .toList();
        int hidden = pods.size() - named.size();
        String others = hidden == 1 ? "a pod of another namespace" : hidden + " pods of other namespaces";
        return named.isEmpty() ? others : Prose.named("pod", named) + (hidden > 0 ? ", and " + others : "");
    }

    /** The pods of other workloads among some, on the nodes in question. */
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
