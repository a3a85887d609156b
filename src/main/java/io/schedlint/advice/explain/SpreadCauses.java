package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.CandidateNodes;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.NodeLabelVocabulary;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.Skew;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.pod.SpreadConstraint;
import io.schedlint.model.result.Code;
import java.util.ArrayList;
import java.util.List;

/** Explains a DoNotSchedule topology spread: which domain has the fewest pods, and why it cannot take more. */
final class SpreadCauses {
    private static final String RELAX = "relax the rule";

    private final Evidence evidence;
    private final CandidateNodes candidateNodes;
    private final Skew skew;
    private final SpreadConstraint constraint;
    private final String key;
    private final String field;

    private SpreadCauses(Evidence evidence, Skew skew) {
        this.evidence = evidence;
        this.skew = skew;
        candidateNodes = evidence.candidateNodes();
        constraint = skew.constraint();
        key = constraint.topologyKey();
        field = field(evidence, constraint);
    }

    static List<Cause> explain(Evidence evidence) {
        return evidence.candidateNodes().nodes.isEmpty()
                ? List.of()
                : evidence.chain().skews().stream()
                        .flatMap(skew -> new SpreadCauses(evidence, skew).explain().stream())
                        .toList();
    }

    static String field(Evidence evidence, SpreadConstraint constraint) {
        return evidence.field("topologySpreadConstraints/" + constraint.position());
    }

    /** The cause for a required spread or affinity rule whose topology key some of the nodes lack. */
    static Cause missingKey(Evidence evidence, String key, String field) {
        LabelIndex index = evidence.nodes().label(key);
        NodeSet without = evidence.candidateNodes().nodes.minus(index.labelled());
        boolean isOnNone = without.equals(evidence.candidateNodes().nodes);
        String meant = index.domainCount() > 0 ? null : new NodeLabelVocabulary(evidence.view()).similarKey(key);
        NodeSet named = isOnNone ? NodeSet.NONE : without;
        String who = isOnNone
                ? "no node that the pod may use has"
                : evidence.names(without) + Prose.agreeing(without.size(), " lacks", " lack");
        return Cause.of(Code.TOPOLOGY_KEY, field + "/topologyKey")
                .involving(key, evidence.listedNames(named), named.size())
                .saying("a required rule uses the topologyKey %s, but %s that label".formatted(key, who))
                .about(isOnNone ? Bound.NO_NODE : null)
                .hint(meant == null ? RELAX : "", Prose.didYouMean(meant, "label the nodes"))
                .curedBy(fix -> {
                    if (meant != null) {
                        fix.repair(
                                "use the topology key " + meant + " instead of " + key,
                                fix.patch().set(field + "/topologyKey", meant));
                    }
                });
    }

    private List<Cause> explain() {
        List<Cause> causes = new ArrayList<>();
        if (candidateNodes.matters(candidateNodes.nodes.minus(skew.index().labelled()))) {
            causes.add(missingKey(evidence, key, field).curedBy(this::soften));
        }
        int domains = skew.domainCount();
        boolean isTooFew =
                domains > 0 && skew.countsItself() && (long) domains * constraint.maxSkew() < evidence.wanted();
        boolean turnsNodesDown = candidateNodes.areTooFew && skew.skewed().intersects(candidateNodes.nodes);
        if (skew.lacksDomains() ? isTooFew || turnsNodesDown : turnsNodesDown) {
            causes.add((skew.lacksDomains() ? tooFewDomains(domains) : lowestDomain()).about(Bound.spread(key)));
        }
        return causes;
    }

    private Cause tooFewDomains(int domains) {
        int stated = constraint.minDomains();
        return Cause.of(Code.TOPOLOGY_SPREAD, field + "/minDomains")
                .saying("minDomains is %s, but the nodes have only %s of %s, so each domain takes at most %s (maxSkew)"
                        .formatted(
                                stated, Prose.count(domains, "value"), key, Prose.count(constraint.maxSkew(), "pod")))
                .hint(RELAX, "add nodes in more topology domains")
                .curedBy(fix -> {
                    lowerMinDomains(evidence, constraint, domains, fix);
                    new NewNodes(evidence, candidateNodes.nodes, fix).inNewDomains(key, stated - domains);
                });
    }

    private Cause lowestDomain() {
        int lowestDomain = skew.lowestDomain(candidateNodes.nodes);
        NodeSet members = skew.index().nodesIn(lowestDomain).within(skew.countedNodes());
        boolean isUnselected = !members.intersects(evidence.nodes().selectedBy(evidence.rules()));
        boolean isTainted = evidence.nodes().taintedFor(evidence.rules()).covers(members);
        String policy = isUnselected ? "nodeAffinityPolicy" : "nodeTaintsPolicy";
        boolean isExcluded = isUnselected || (isTainted && !constraint.honorsTaints());
        String why = isUnselected ? "the pod does not select its nodes" : obstacle(members, isTainted);
        long pods = skew.podsIn(lowestDomain);
        String stays =
                "%s=%s stays at %s".formatted(key, skew.index().values().get(lowestDomain), Prose.count(pods, "pod"));
        return Cause.of(Code.TOPOLOGY_SPREAD, field)
                .saying("%s because %s, so maxSkew %s limits the other domains to %s"
                        .formatted(stays, why, constraint.maxSkew(), pods + constraint.maxSkew()))
                .hint(isExcluded ? "check the constraint's " + policy : RELAX, isExcluded ? "" : "make room there")
                .curedBy(fix -> {
                    if (isExcluded) {
                        fix.supply(
                                "set " + policy + ": Honor on the spread over " + key,
                                "",
                                fix.patch().set(field + "/" + policy, "Honor"));
                    }
                    soften(fix);
                    new NewNodes(evidence, members, fix).alike();
                });
    }

    private String obstacle(NodeSet members, boolean isTainted) {
        if (evidence.nodes().cordoned().covers(members)) {
            return "it is cordoned";
        }
        return evidence.nodes().node(members.first()).taints().stream()
                .filter(taint -> isTainted && !evidence.rules().tolerates(taint))
                .findFirst()
                .map(taint -> "it is tainted " + taint)
                .orElse("it cannot take another of these pods");
    }

    /** minDomains is removed too, since only DoNotSchedule allows it. */
    static void lowerMinDomains(Evidence evidence, SpreadConstraint constraint, int domains, Remedies fix) {
        fix.concede(
                "lower minDomains to " + domains,
                "the pods spread over fewer domains than you asked for",
                fix.patch().set(field(evidence, constraint) + "/minDomains", domains));
    }

    private void soften(Remedies fix) {
        soften(evidence, constraint, fix);
    }

    static void soften(Evidence evidence, SpreadConstraint constraint, Remedies fix) {
        String field = field(evidence, constraint);
        fix.concede(
                "make the spread over " + constraint.topologyKey() + " a preference (ScheduleAnyway)",
                "the pods may be spread unevenly",
                fix.patch().set(field + "/whenUnsatisfiable", "ScheduleAnyway").remove(field + "/minDomains"));
    }
}
