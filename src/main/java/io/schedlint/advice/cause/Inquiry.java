package io.schedlint.advice.cause;

import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Attempt;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** What an explainer has to go on, and where it leaves what it finds. */
public final class Inquiry {
    private final Assessment assessment;
    private final boolean revealsOtherNamespaces;
    private final List<Cause> causes = new ArrayList<>();

    public Inquiry(Assessment assessment, boolean revealsOtherNamespaces) {
        this.assessment = assessment;
        this.revealsOtherNamespaces = revealsOtherNamespaces;
    }

    public Assessment assessment() {
        return assessment;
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

    public Workload workload() {
        return assessment.submission().workload();
    }

    /** After admission. */
    public Pod pod() {
        return chain().pod();
    }

    /** Before admission. */
    public PodSpec written() {
        return workload().template().spec();
    }

    public WorkloadKind kind() {
        return WorkloadKinds.of(workload());
    }

    public boolean isDaemon() {
        return kind().isDaemon();
    }

    /** At least one, so that a workload that wants nothing is explained by its first pod. */
    public int wanted() {
        return Math.max(1, assessment.wanted());
    }

    public int missing() {
        return Math.max(1, attempt().missing());
    }

    /** How many pods must fit at once for the workload to be of any use. */
    public int needed() {
        return kind().usefulMinimum(wanted());
    }

    public boolean revealsOtherNamespaces() {
        return revealsOtherNamespaces;
    }

    /** The JSON Pointer of a field of the pod spec. */
    public String field(String path) {
        return workload().source().spec() + "/" + path;
    }

    /** The JSON Pointer of the number of pods; the pod spec's where the kind has none. */
    public String replicasField() {
        return workload().source().count().isEmpty()
                ? workload().source().spec()
                : workload().source().count();
    }

    public String names(BitSet nodes) {
        return Prose.names(nodes(), nodes);
    }

    /** Such as "pods a and b", or "2 pods of other namespaces" for someone who may not know more. */
    public String names(Collection<Pod> pods) {
        List<String> named = new ArrayList<>();
        for (Pod pod : pods) {
            if (pod.namespace().equals(workload().namespace())) {
                named.add(pod.name());
            } else if (revealsOtherNamespaces) {
                named.add(pod.namespace() + "/" + pod.name());
            }
        }
        Collections.sort(named);
        int hidden = pods.size() - named.size();
        String others = hidden == 1 ? "a pod of another namespace" : hidden + " pods of other namespaces";
        if (named.isEmpty()) {
            return others;
        }
        return Prose.agreeing(named.size(), "pod ", "pods ")
                + Prose.list(named)
                + (hidden > 0 ? ", and " + others : "");
    }

    /** The pods of other workloads among some, on the nodes in question. */
    public List<Pod> others(Collection<Pod> pods, BitSet nodes) {
        Set<Pod> own = Collections.newSetFromMap(new IdentityHashMap<>());
        own.addAll(assessment.submission().ownPods(view()).all());
        List<Pod> others = new ArrayList<>();
        for (Pod pod : pods) {
            int node = nodes().number(pod.heldNode());
            if (node >= 0 && nodes.get(node) && own.add(pod)) {
                others.add(pod);
            }
        }
        return others;
    }

    /** For use in a cause's remedies only. */
    public Patching patching() {
        return new Patching(Objects.requireNonNull(workload().manifest()));
    }

    public void add(Cause cause) {
        causes.add(cause);
    }

    /** In the order in which they were found. */
    public List<Cause> causes() {
        return causes;
    }
}
