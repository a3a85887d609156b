package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Patching;
import io.schedlint.advice.cause.Remedy;
import io.schedlint.advice.cause.Suspects;
import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.filter.Reason;
import io.schedlint.filter.TermScope;
import io.schedlint.model.Labels;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.result.Code;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Explains required pod affinity and anti-affinity, the pod's own and that of the pods around it. */
final class AffinityCauses {
    static final String AFFINITY = "podAffinity";
    static final String ANTI_AFFINITY = "podAntiAffinity";
    private static final String REQUIRED = "/requiredDuringSchedulingIgnoredDuringExecution/";

    private final Inquiry inquiry;
    private final Suspects suspects;
    private final ClusterView view;
    private final Pod pod;

    private AffinityCauses(Inquiry inquiry, Suspects suspects) {
        this.inquiry = inquiry;
        this.suspects = suspects;
        view = inquiry.view();
        pod = inquiry.pod();
    }

    static void explain(Inquiry inquiry, Suspects suspects) {
        AffinityCauses causes = new AffinityCauses(inquiry, suspects);
        PodRules rules = inquiry.pod().spec().podRules();
        if (suspects.matters(suspects.rejectedFor(Reason.NO_PARTNER))) {
            causes.explainAffinity(rules.affinity());
        }
        rules.antiAffinity().forEach(causes::explainAntiAffinity);
        if (suspects.matters(suspects.rejectedFor(Reason.REPELLED))) {
            causes.explainRepulsion();
        }
    }

    /** The JSON Pointer of a term as it was written. */
    static String field(Inquiry inquiry, String rule, AffinityTerm term) {
        PodRules written = inquiry.written().podRules();
        List<AffinityTerm> terms = rule.equals(AFFINITY) ? written.affinity() : written.antiAffinity();
        int index = terms.stream()
                .map(each -> each.resolved(inquiry.pod().labels()))
                .toList()
                .indexOf(term);
        return inquiry.field("affinity/" + rule + REQUIRED + Math.max(0, index));
    }

    private void explainAntiAffinity(AffinityTerm term) {
        String key = term.topologyKey();
        String field = field(inquiry, ANTI_AFFINITY, term);
        LabelIndex index = view.nodes().label(key);
        BitSet domains = index.domainsOf(suspects.nodes());
        int places = domains.cardinality();
        boolean isOneEach = TermScope.selects(view, pod, term, pod)
                && NodeSets.without(suspects.nodes(), index.labelled()).isEmpty();
        String cost = key.equals(Labels.HOSTNAME) ? "share a node" : "share a " + key;
        if (isOneEach && places < inquiry.wanted() && !inquiry.isDaemon()) {
            inquiry.add(new Cause(
                    Code.ANTI_AFFINITY,
                    Weight.lastingIf(places < inquiry.needed()),
                    field,
                    "anti-affinity allows one pod for each " + key + ", and the nodes that these " + inquiry.wanted()
                            + " pods may use have only " + places + " ("
                            + Prose.list(
                                    domains.stream()
                                            .limit(5)
                                            .mapToObj(index.values()::get)
                                            .toList(),
                                    places) + ")",
                    "run at most " + Prose.count(places, "replica") + ", make the rule a preference, or add "
                            + (index.isPerNode() ? "nodes" : "nodes in more domains"),
                    remedies -> {
                        prefer(field, "pods may " + cost, remedies);
                        if (key.equals(Labels.HOSTNAME)) {
                            NewNodes.like(inquiry, suspects.nodes(), remedies);
                        } else {
                            NewNodes.inNewDomains(inquiry, suspects.nodes(), key, inquiry.wanted() - places, remedies);
                        }
                    }));
            return;
        }
        if (!suspects.matters(suspects.rejectedFor(Reason.AVOIDED))) {
            return;
        }
        BitSet reach = new BitSet();
        domains.stream().forEach(domain -> index.addNodes(domain, reach));
        List<Pod> avoided = inquiry.others(selected(term), reach);
        if (!avoided.isEmpty() || isOneEach) {
            inquiry.add(new Cause(
                    Code.ANTI_AFFINITY,
                    Weight.PASSING,
                    field,
                    avoided.isEmpty()
                            ? "anti-affinity allows one pod for each " + key
                                    + ", and those that can take a pod now have one"
                            : "anti-affinity keeps the pod out of each " + key + " that has a pod with "
                                    + term.selector() + ": " + inquiry.names(avoided),
                    "make the rule a preference, or add nodes",
                    remedies -> {
                        prefer(field, "pods may " + cost, remedies);
                        NewNodes.like(inquiry, suspects.nodes(), remedies);
                    }));
        }
    }

    private void explainRepulsion() {
        view.pods().forEachRepulsion(pod.namespace(), (repulsion, pods) -> {
            AffinityTerm term = repulsion.term();
            if (!TermScope.repels(view, repulsion.namespace(), term, pod)) {
                return;
            }
            LabelIndex index = view.nodes().label(term.topologyKey());
            BitSet reach = new BitSet();
            index.domainsOf(suspects.nodes()).stream().forEach(domain -> index.addNodes(domain, reach));
            List<Pod> repelling = inquiry.others(pods, reach);
            if (!repelling.isEmpty()
                    && inquiry.causes().stream()
                                    .filter(cause -> cause.code() == Code.REPELLED)
                                    .count()
                            < 3) {
                String labels = inquiry.workload().source().labels();
                inquiry.add(new Cause(
                        Code.REPELLED,
                        Weight.PASSING,
                        labels,
                        "the anti-affinity of " + inquiry.names(repelling) + " keeps pods with " + term.selector()
                                + " out of their " + term.topologyKey(),
                        "change this pod's labels, narrow their rule, or add nodes",
                        remedies -> NewNodes.like(inquiry, suspects.nodes(), remedies)));
            }
        });
    }

    private void explainAffinity(List<AffinityTerm> terms) {
        int before = inquiry.causes().size();
        for (AffinityTerm term : terms) {
            String field = field(inquiry, AFFINITY, term);
            if (!suspects.nodes()
                    .intersects(view.nodes().label(term.topologyKey()).labelled())) {
                inquiry.add(SpreadCauses.missingKey(
                        inquiry,
                        suspects,
                        term.topologyKey(),
                        field,
                        remedies -> prefer(field, "the pods may run apart", remedies)));
            } else if (inquiry.chain().awaitsPartner()
                    && selected(term).isEmpty()
                    && !TermScope.selects(view, pod, term, pod)) {
                reportNoPartner(term, field);
            }
        }
        if (inquiry.causes().size() == before) {
            AffinityTerm term = terms.get(0);
            String field = field(inquiry, AFFINITY, term);
            String message = inquiry.chain().awaitsPartner()
                    ? "no one running pod matches all " + terms.size() + " affinity terms, and only such a pod counts"
                    : "affinity ties the pod to the " + term.topologyKey() + " of a pod with " + term.selector()
                            + ", which rules out " + inquiry.names(suspects.rejectedFor(Reason.NO_PARTNER));
            inquiry.add(new Cause(
                    Code.POD_AFFINITY,
                    Weight.PASSING,
                    field,
                    message,
                    "make room beside that pod, or make the rule a preference",
                    remedies -> prefer(field, "the pods may run apart", remedies)));
        }
    }

    private void reportNoPartner(AffinityTerm term, String field) {
        List<String> elsewhere = !inquiry.revealsOtherNamespaces()
                ? List.of()
                : view.pods().namespaces().stream()
                        .filter(namespace -> view.pods().byLabels(namespace).keySet().stream()
                                .anyMatch(term::selects))
                        .sorted()
                        .toList();
        String hint = "it waits until one does";
        if (!elsewhere.isEmpty()) {
            hint = "such pods run in namespace " + Prose.list(elsewhere) + ": list that under the term's namespaces";
        } else if (!term.crossesNamespaces()) {
            hint += "; a term looks only in the pod's own namespace unless it lists others";
        }
        inquiry.add(new Cause(
                Code.POD_AFFINITY,
                Weight.PASSING,
                field,
                "the pod must join a pod with " + term.selector() + ", and none runs in "
                        + (term.crossesNamespaces()
                                ? "the namespaces that the term names"
                                : "namespace " + pod.namespace()),
                hint,
                remedies -> {
                    if (elsewhere.size() == 1) {
                        remedies.add(Remedy.supply(
                                "look for " + term.selector() + " in namespace " + elsewhere.get(0),
                                inquiry.patching()
                                        .append(field + "/namespaces", elsewhere.get(0))
                                        .patch()));
                    }
                    prefer(field, "the pods may run apart", remedies);
                }));
    }

    private List<Pod> selected(AffinityTerm term) {
        List<Pod> pods = new ArrayList<>();
        TermScope.forEachSelected(view, pod, term, pods::addAll);
        return pods;
    }

    private void prefer(String field, String cost, List<Remedy> remedies) {
        Patching patching = inquiry.patching();
        Object term = patching.at(field);
        if (term != null) {
            String rule = field.substring(0, field.indexOf(REQUIRED));
            patching.append(
                    rule + "/preferredDuringSchedulingIgnoredDuringExecution",
                    Patching.fields("weight", 100, "podAffinityTerm", term));
            remedies.add(Remedy.concede(
                    "make the required " + (rule.endsWith(ANTI_AFFINITY) ? "anti-affinity" : "affinity")
                            + " a preference, so " + cost,
                    patching.removeEntry(field).patch()));
        }
    }
}
