package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Remedy;
import io.schedlint.advice.cause.Suspects;
import io.schedlint.advice.words.Prose;
import io.schedlint.advice.words.Vocabulary;
import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.filter.Skew;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.SpreadConstraint;
import io.schedlint.model.result.Code;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Explains a hard topology spread constraint: the domain that holds the others back, and why it cannot catch up. */
final class SpreadCauses {
    private final Inquiry inquiry;
    private final Suspects suspects;
    private final Skew skew;
    private final SpreadConstraint constraint;
    private final String field;

    private SpreadCauses(Inquiry inquiry, Suspects suspects, Skew skew) {
        this.inquiry = inquiry;
        this.suspects = suspects;
        this.skew = skew;
        constraint = skew.constraint();
        field = inquiry.field("topologySpreadConstraints/" + constraint.position());
    }

    static void explain(Inquiry inquiry, Suspects suspects) {
        inquiry.chain().skews().forEach(skew -> new SpreadCauses(inquiry, suspects, skew).explain());
    }

    /** For a hard rule of any kind whose key some of the nodes lack. */
    static Cause missingKey(
            Inquiry inquiry, Suspects suspects, String key, String field, Consumer<List<Remedy>> otherwise) {
        BitSet without =
                NodeSets.without(suspects.nodes(), inquiry.nodes().label(key).labelled());
        boolean isOnNone = without.equals(suspects.nodes());
        List<String> similar = inquiry.nodes().label(key).domainCount() > 0
                ? List.of()
                : new Vocabulary(inquiry.view()).similarKeys(key);
        return new Cause(
                Code.TOPOLOGY_KEY,
                Weight.lastingIf(isOnNone),
                field + "/topologyKey",
                "a hard rule is about the label " + key + ", which "
                        + (isOnNone
                                ? "no node that the pod may use has"
                                : inquiry.names(without) + Prose.agreeing(without.cardinality(), " lacks", " lack")),
                similar.isEmpty()
                        ? "label the nodes, or make the rule a preference"
                        : "did you mean " + similar.get(0) + "?",
                remedies -> {
                    similar.stream()
                            .limit(1)
                            .forEach(meant -> remedies.add(Remedy.repair(
                                    "use the topology key " + meant + " instead of " + key,
                                    inquiry.patching()
                                            .set(field + "/topologyKey", meant)
                                            .patch())));
                    otherwise.accept(remedies);
                });
    }

    private void explain() {
        if (suspects.matters(NodeSets.without(suspects.nodes(), skew.index().labelled()))) {
            inquiry.add(missingKey(inquiry, suspects, constraint.topologyKey(), field, this::soften));
        }
        int domains = skew.domains().cardinality();
        boolean isTooFew = skew.lacksDomains()
                && domains > 0
                && skew.countsItself()
                && (long) domains * constraint.maxSkew() < inquiry.wanted();
        boolean turnsNodesDown = suspects.fallShort() && skew.skewed().intersects(suspects.nodes());
        if (isTooFew || (turnsNodesDown && skew.lacksDomains())) {
            reportTooFewDomains(domains);
        } else if (turnsNodesDown) {
            reportLaggard();
        }
    }

    private void reportTooFewDomains(int domains) {
        inquiry.add(new Cause(
                Code.TOPOLOGY_SPREAD,
                Weight.lastingIf((long) domains * constraint.maxSkew() < inquiry.needed()),
                field + "/minDomains",
                "minDomains is " + constraint.minDomains() + ", but the nodes have only "
                        + Prose.count(domains, "value") + " of " + constraint.topologyKey()
                        + ", so each takes at most maxSkew = " + Prose.count(constraint.maxSkew(), "pod"),
                "lower minDomains to " + domains + ", or add nodes in more domains",
                remedies -> {
                    remedies.add(Remedy.concede(
                            "lower minDomains to " + domains
                                    + ", so the pods spread over fewer domains than you asked for",
                            inquiry.patching()
                                    .set(field + "/minDomains", domains)
                                    .patch()));
                    NewNodes.inNewDomains(
                            inquiry,
                            suspects.nodes(),
                            constraint.topologyKey(),
                            constraint.minDomains() - domains,
                            remedies);
                }));
    }

    private void reportLaggard() {
        NodeRules rules = inquiry.pod().spec().nodeRules();
        BitSet usable = skew.index().domainsOf(suspects.nodes());
        int laggard = skew.domains().stream()
                .boxed()
                .min(Comparator.comparingInt(skew::podsIn).thenComparing((Integer domain) -> usable.get(domain)))
                .orElseThrow();
        BitSet members = new BitSet();
        skew.index().addNodes(laggard, members);
        members.and(skew.countedNodes());
        boolean isUnselected = !members.intersects(inquiry.nodes().selectedBy(rules));
        boolean isTainted =
                NodeSets.without(members, inquiry.nodes().taintedFor(rules)).isEmpty();
        String policy = isUnselected ? "nodeAffinityPolicy" : "nodeTaintsPolicy";
        boolean isExcluded = isUnselected || (isTainted && !constraint.honorsTaints());
        String why = isUnselected ? "the pod does not select it" : obstacle(members, isTainted);
        inquiry.add(new Cause(
                Code.TOPOLOGY_SPREAD,
                Weight.lastingIf(inquiry.assessment().ceiling().fitting() < inquiry.needed()),
                field,
                constraint.topologyKey() + "=" + skew.index().values().get(laggard) + " stays at "
                        + Prose.count(skew.podsIn(laggard), "pod") + " because " + why + ", so maxSkew "
                        + constraint.maxSkew() + " caps the others at "
                        + ((long) skew.podsIn(laggard) + constraint.maxSkew()),
                isExcluded
                        ? "set " + policy + ": Honor, so that nodes which the pod cannot use are left out"
                        : "make room there, raise maxSkew, or set whenUnsatisfiable: ScheduleAnyway",
                remedies -> {
                    if (isExcluded) {
                        remedies.add(Remedy.supply(
                                "set " + policy + ": Honor on the spread over " + constraint.topologyKey(),
                                inquiry.patching()
                                        .set(field + "/" + policy, "Honor")
                                        .patch()));
                    }
                    soften(remedies);
                    NewNodes.like(inquiry, members, remedies);
                }));
    }

    private String obstacle(BitSet members, boolean isTainted) {
        if (NodeSets.without(members, inquiry.nodes().cordoned()).isEmpty()) {
            return "it is cordoned";
        }
        return inquiry.nodes().node(members.nextSetBit(0)).taints().stream()
                .filter(taint -> isTainted && !inquiry.pod().spec().nodeRules().tolerates(taint))
                .findFirst()
                .map(taint -> "it is tainted " + taint)
                .orElse("it has no room for more");
    }

    /** Only a hard constraint may have minDomains. */
    private void soften(List<Remedy> remedies) {
        remedies.add(Remedy.concede(
                "make the spread over " + constraint.topologyKey()
                        + " a preference (ScheduleAnyway), so the pods may end up uneven",
                inquiry.patching()
                        .set(field + "/whenUnsatisfiable", "ScheduleAnyway")
                        .remove(field + "/minDomains")
                        .patch()));
    }
}
