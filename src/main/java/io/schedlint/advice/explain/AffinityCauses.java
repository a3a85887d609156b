package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.CandidateNodes;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.engine.kinds.PodCreation;
import io.schedlint.filter.TermScope;
import io.schedlint.filter.framework.Bound;
import io.schedlint.filter.framework.Reason;
import io.schedlint.model.Labels;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.PatchBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Explains required pod affinity and anti-affinity, the pod's own and that of the pods around it. */
final class AffinityCauses {
    private static final String REQUIRED = "/requiredDuringSchedulingIgnoredDuringExecution/";
    private static final String RELAX = "relax the rule";
    private static final String APART = "the pods may be scheduled apart";

    private final Evidence evidence;
    private final CandidateNodes candidateNodes;
    private final ClusterView view;
    private final Pod pod;

    private AffinityCauses(Evidence evidence) {
        this.evidence = evidence;
        candidateNodes = evidence.candidateNodes();
        view = evidence.view();
        pod = evidence.pod();
    }

    static List<Cause> explain(Evidence evidence) {
        return evidence.candidateNodes().nodes.isEmpty() ? List.of() : new AffinityCauses(evidence).explain();
    }

    /** The JSON Pointer of a term as it was written. */
    static String field(Evidence evidence, boolean isAnti, AffinityTerm term) {
        PodRules written = evidence.written().podRules();
        List<AffinityTerm> terms = isAnti ? written.antiAffinity() : written.affinity();
        Set<String> own = PodCreation.of(evidence.workload())
                .replicaLabels(evidence.workload(), 0)
                .keySet();
        int index = terms.stream()
                .map(each -> each.resolved(evidence.pod().labels()).ignoring(own))
                .toList()
                .indexOf(term.ignoring(own));
        return evidence.field(
                (isAnti ? "affinity/podAntiAffinity" : "affinity/podAffinity") + REQUIRED + Math.max(0, index));
    }

    private List<Cause> explain() {
        List<Cause> causes = new ArrayList<>();
        if (candidateNodes.matters(Reason.NO_PARTNER)) {
            causes.addAll(ofAffinity(pod.spec().podRules().affinity()));
        }
        pod.spec().podRules().antiAffinity().forEach(term -> causes.addAll(ofAntiAffinity(term)));
        if (candidateNodes.matters(Reason.REPELLED)) {
            causes.addAll(ofAntiAffinityTerm());
        }
        return causes;
    }

    private List<Cause> ofAntiAffinity(AffinityTerm term) {
        String key = term.topologyKey();
        String field = field(evidence, true, term);
        LabelIndex index = view.nodes().label(key);
        List<String> places = index.valuesOn(candidateNodes.countable);
        boolean isOneEach =
                TermScope.selects(view, pod, term, pod) && index.labelled().covers(candidateNodes.countable);
        boolean isByNode = key.equals(Labels.HOSTNAME);
        Consumer<Remedies> prefer = fix -> preferApart(evidence, term, fix);
        String oneEach = "anti-affinity allows one pod per " + key;
        int lacking = evidence.podsSharingNodes() - places.size();
        if (isOneEach && lacking > 0) {
            return List.of(Cause.of(Code.ANTI_AFFINITY, field)
                    .saying("%s, but the nodes that these %s pods may use have only %s (%s)"
                            .formatted(
                                    oneEach,
                                    evidence.wanted(),
                                    Prose.count(places.size(), "value"),
                                    Prose.list(places)))
                    .about(Bound.onePer(key))
                    .hint(RELAX, index.isPerNode() ? "add nodes" : "add nodes in more topology domains")
                    .curedBy(prefer)
                    .curedBy(
                            isByNode
                                    ? this::addNodes
                                    : fix -> new NewNodes(evidence, candidateNodes.nodes, fix)
                                            .inNewDomains(key, lacking)));
        }
        if (!candidateNodes.matters(Reason.AVOIDED)) {
            return List.of();
        }
        List<Pod> avoided = evidence.others(selected(term), index.around(candidateNodes.nodes));
        String message = avoided.isEmpty()
                ? oneEach + ", and each one that could take a pod already has one"
                : "anti-affinity keeps the pod out of each %s that has a pod with %s: %s"
                        .formatted(key, term.selector(), evidence.names(avoided));
        Cause cause = Cause.of(Code.ANTI_AFFINITY, field).saying(message).hint(RELAX, "add nodes");
        return avoided.isEmpty() && !isOneEach
                ? List.of()
                : List.of(cause.curedBy(prefer).curedBy(this::addNodes));
    }

    private List<Cause> ofAntiAffinityTerm() {
        List<Cause> causes = new ArrayList<>();
        view.pods().forEachAntiAffinityTerm(pod, (antiAffinityTerm, pods) -> {
            AffinityTerm term = antiAffinityTerm.term();
            if (causes.size() == Prose.MOST_LISTED
                    || !TermScope.repels(view, antiAffinityTerm.namespace(), term, pod)) {
                return;
            }
            List<Pod> repelling =
                    evidence.others(pods, view.nodes().label(term.topologyKey()).around(candidateNodes.nodes));
            if (!repelling.isEmpty()) {
                boolean isPrivate = !evidence.revealsOtherNamespaces()
                        && !antiAffinityTerm.namespace().equals(pod.namespace());
                String effect = isPrivate
                        ? "this pod off some nodes"
                        : "pods with %s out of the same %s".formatted(term.selector(), term.topologyKey());
                causes.add(Cause.of(Code.REPELLED, evidence.workload().source().labels())
                        .saying("the anti-affinity of %s keeps %s".formatted(evidence.names(repelling), effect))
                        .hint("change this pod's labels, narrow that anti-affinity, or add nodes")
                        .curedBy(this::addNodes));
            }
        });
        return causes;
    }

    private List<Cause> ofAffinity(List<AffinityTerm> terms) {
        List<Cause> causes = new ArrayList<>();
        boolean lacksAffinityTarget = evidence.chain().lacksAffinityTarget();
        for (AffinityTerm term : terms) {
            String field = field(evidence, false, term);
            if (!candidateNodes.nodes.intersects(
                    view.nodes().label(term.topologyKey()).labelled())) {
                causes.add(SpreadCauses.missingKey(evidence, term.topologyKey(), field)
                        .curedBy(fix -> prefer(field, APART, fix)));
            } else if (lacksAffinityTarget && selected(term).isEmpty() && !TermScope.selects(view, pod, term, pod)) {
                causes.add(noPartner(term, field).curedBy(fix -> prefer(field, APART, fix)));
            }
        }
        if (!causes.isEmpty()) {
            return causes;
        }
        AffinityTerm term = terms.get(0);
        String field = field(evidence, false, term);
        String message = lacksAffinityTarget
                ? "the scheduler needs a single running pod that matches all " + terms.size()
                        + " affinity terms, and there is none"
                : "affinity requires the same %s as a pod with %s, which rules out %s"
                        .formatted(
                                term.topologyKey(),
                                term.selector(),
                                evidence.names(candidateNodes.rejectedFor(Reason.NO_PARTNER)));
        return List.of(Cause.of(Code.POD_AFFINITY, field)
                .saying(message)
                .hint(RELAX, "make room where that pod runs")
                .curedBy(fix -> prefer(field, APART, fix)));
    }

    private Cause noPartner(AffinityTerm term, String field) {
        List<String> elsewhere = view.pods().namespaces().stream()
                .filter(namespace -> evidence.revealsOtherNamespaces()
                        && view.pods().byLabels(namespace).keySet().stream().anyMatch(term::selects))
                .sorted()
                .toList();
        String where = term.crossesNamespaces() ? "the namespaces that the term names" : "namespace " + pod.namespace();
        String scope = term.crossesNamespaces()
                ? ""
                : "; affinity searches only the pod's own namespace unless it lists others";
        return Cause.of(Code.POD_AFFINITY, field)
                .saying("the pod's affinity requires a pod with %s, but none runs in %s"
                        .formatted(term.selector(), where))
                .hint((elsewhere.isEmpty() ? "start such a pod" : "such pods run in namespace " + Prose.list(elsewhere))
                        + scope)
                .curedBy(fix -> {
                    if (elsewhere.size() == 1) {
                        fix.supply(
                                "make the affinity term look for " + term.selector() + " in namespace "
                                        + elsewhere.get(0),
                                "",
                                fix.patch().append(field + "/namespaces", elsewhere.get(0)));
                    }
                });
    }

    private List<Pod> selected(AffinityTerm term) {
        List<Pod> pods = new ArrayList<>();
        TermScope.forEachSelected(view, pod, term, pods::addAll);
        return pods;
    }

    private void addNodes(Remedies fix) {
        new NewNodes(evidence, candidateNodes.nodes, fix).alike();
    }

    static void preferApart(Evidence evidence, AffinityTerm term, Remedies fix) {
        String key = term.topologyKey();
        prefer(field(evidence, true, term), "pods may share a " + (key.equals(Labels.HOSTNAME) ? "node" : key), fix);
    }

    private static void prefer(String field, String cost, Remedies fix) {
        PatchBuilder patch = fix.patch();
        Object term = patch.at(field);
        if (term != null) {
            String rule = field.substring(0, field.indexOf(REQUIRED));
            patch.append(
                    rule + "/preferredDuringSchedulingIgnoredDuringExecution",
                    PatchBuilder.fields("weight", 100, "podAffinityTerm", term));
            String name = rule.endsWith("podAntiAffinity") ? "anti-affinity" : "affinity";
            fix.concede("make the required " + name + " a preference", cost, patch.removeEntry(field));
        }
    }
}
