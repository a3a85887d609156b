package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.NodeRequirement;
import io.schedlint.advice.evidence.NodeSelection;
import io.schedlint.advice.text.NodeLabelVocabulary;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.result.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains a node selector, node affinity or node name that matches no node. */
final class SelectorCauses {
    private final Evidence evidence;
    private final NodeTable table;
    private final NodeLabelVocabulary vocabulary;

    /** The extended resource that the pod requests; null if there is none. */
    private final @Nullable String device;

    private SelectorCauses(Evidence evidence) {
        this.evidence = evidence;
        table = evidence.nodes();
        vocabulary = new NodeLabelVocabulary(evidence.view());
        device = evidence.request().names().stream()
                .filter(Resources::isExtended)
                .findFirst()
                .orElse(null);
    }

    static List<Cause> explain(Evidence evidence) {
        return new SelectorCauses(evidence).explain(evidence.candidateNodes().selection);
    }

    private List<Cause> explain(NodeSelection selection) {
        List<Cause> causes = new ArrayList<>();
        String name = evidence.rules().nodeName();
        List<List<NodeRequirement>> nodeRequirements = NodeRequirement.alternatives(evidence);
        if (selection.isOfNodes() && !name.isEmpty() && table.number(name) < 0) {
            causes.add(noSuchName(name, selection.meantName()));
        } else if (selection.isOfNodes() && nodeRequirements.isEmpty()) {
            causes.add(emptyTerms(NodeRequirement.affinityField(evidence)));
        }
        NodeSet sentTo = selection.sentTo();
        nodeRequirements.stream()
                .flatMap(List::stream)
                .filter(nodeRequirement ->
                        !sentTo.isEmpty() && !nodeRequirement.nodes(table).intersects(sentTo))
                .limit(1)
                .forEach(nodeRequirement -> causes.add(Cause.of(Code.SELECTOR_COMBINATION, nodeRequirement.pointer())
                        .involving(
                                nodeRequirement.requirement(),
                                nodeRequirement.origin(),
                                evidence.listedNames(sentTo),
                                sentTo.size())
                        .saying("the pod is assigned to %s, but also requires %s, which is not true there"
                                .formatted(evidence.names(sentTo), nodeRequirement))
                        .hint("select only nodes that meet this condition, or remove the condition")));
        selection.clashes().forEach(clash -> causes.add(of(clash)));
        selection.typos().stream()
                .filter(typo -> !DormantDaemonSets.intends(evidence, typo))
                .forEach(typo -> causes.add(of(typo)));
        causes.replaceAll(cause -> cause.about(Bound.NO_NODE));
        return causes;
    }

    private Cause noSuchName(String name, @Nullable String meant) {
        String field = evidence.field("nodeName");
        return Cause.of(Code.NODE_NAME, field)
                .involving(name)
                .saying("no node is named " + name)
                .hint(meant == null ? "let the scheduler choose the node" : "", Prose.didYouMean(meant, ""))
                .curedBy(fix -> {
                    if (meant != null) {
                        fix.repair("set nodeName to " + meant, fix.patch().set(field, meant));
                    }
                    fix.concede(
                            "remove nodeName",
                            "the scheduler chooses the node",
                            fix.patch().remove(field));
                });
    }

    private static Cause emptyTerms(String field) {
        return Cause.of(Code.SELECTOR_COMBINATION, field)
                .involving("nodeSelectorTerms")
                .saying("the required node affinity has only empty terms, and an empty term matches no node")
                .hint("remove the node affinity", "add a condition to the term")
                .curedBy(fix -> fix.concede(
                        "remove the empty node affinity",
                        "the pods may run on any node",
                        fix.patch().removeEntry(field)));
    }

    private Cause of(NodeSelection.Typo typo) {
        NodeRequirement nodeRequirement = typo.nodeRequirement();
        Requirement broken = nodeRequirement.requirement();
        Requirement mended = typo.mended();
        boolean isName = nodeRequirement.form() == NodeRequirement.Form.NAME;
        boolean keyExists = isName || !vocabulary.values(broken.key()).isEmpty();
        String lacks = keyExists
                ? nodeRequirement.toString()
                : "the label " + broken.key()
                        + (nodeRequirement.isWritten() ? "" : ", which " + nodeRequirement.origin() + " selects");
        String message = broken.accepts(null) ? nodeRequirement + " rules out every node" : "no node has " + lacks;
        String more = typo.untold() > 0
                ? ", and " + Prose.count(typo.untold(), "more condition")
                        + Prose.agreeing(typo.untold(), " fails too", " fail too")
                : "";
        Code code = isName ? Code.NODE_NAME : keyExists ? Code.SELECTOR_VALUE : Code.SELECTOR_KEY;
        Cause cause = Cause.of(code, nodeRequirement.pointer())
                .involving(
                        keyExists || broken.accepts(null) ? broken : broken.key(),
                        nodeRequirement.origin(),
                        typo.untold())
                .saying(message + more);
        cause = isName
                ? cause.hint("name a node that exists")
                : mended == null ? withoutGuess(cause, broken) : cause.hint(guess(broken, mended, typo.suggested()));
        return cause.curedBy(fix -> {
            if (nodeRequirement.isWritten() && mended != null) {
                fix.repair(
                        "select " + mended + " instead of " + nodeRequirement,
                        nodeRequirement.replacedBy(mended, fix.patch()));
            }
            // If the typo is obvious, do not suggest dropping the requirement or labelling nodes to match it.
            boolean isPlain =
                    typo.suggested().intersects(typo.meant()) || (mended != null && vocabulary.poolFor(mended) != null);
            if (!isPlain || !nodeRequirement.isWritten()) {
                drop(nodeRequirement, fix);
                label(nodeRequirement, typo.meant(), fix);
            }
        });
    }

    private Cause withoutGuess(Cause cause, Requirement broken) {
        List<String> values = vocabulary.values(broken.key());
        if (!values.isEmpty()) {
            return cause.hint("existing values: " + listed(values) + "; select one of them, or label the nodes");
        }
        return cause.hint(
                "remove the condition",
                isAboutDevice(broken)
                        ? "install the add-on that sets this label; the request for " + device
                                + " finds the right nodes even without it"
                        : "label the nodes that should run the pod (" + broken + ")");
    }

    private String guess(Requirement broken, Requirement mended, NodeSet suggested) {
        Pool pool = suggested.isEmpty() ? vocabulary.poolFor(mended) : null;
        if (suggested.isEmpty() && pool == null) {
            return Prose.didYouMean(mended.key() + ", whose values are " + listed(vocabulary.values(mended.key())), "");
        }
        String where = pool != null ? pool.title() : Prose.count(suggested.size(), "node");
        boolean keepsKey = mended.key().equals(broken.key());
        return (Labels.REPLACEMENTS.containsKey(broken.key()) && !keepsKey ? "that label is deprecated: " : "")
                + Prose.didYouMean((keepsKey ? listed(mended.values()) : mended) + " (" + where + ")", "");
    }

    private Cause of(NodeSelection.Clash clash) {
        NodeRequirement nodeRequirement = clash.nodeRequirement();
        String key = nodeRequirement.requirement().key();
        NodeSet own = nodeRequirement.nodes(table);
        List<NodeRequirement> against = clash.met().stream()
                .filter(other -> !other.nodes(table).intersects(own))
                .findFirst()
                .map(List::of)
                .orElse(clash.met());
        List<String> values = table.label(key).valuesOn(clash.meant());
        String others =
                Prose.list(against.stream().map(NodeRequirement::toString).toList());
        String instead = "the nodes with %s have %s: "
                .formatted(others, values.isEmpty() ? "no label " + key : key + " " + listed(values));
        String message = against.isEmpty()
                ? "only an autoscaled pool offers " + nodeRequirement
                        + ", and its nodes do not meet the other conditions"
                : "no node has both " + others + " and " + nodeRequirement + ", although each matches some node";
        return Cause.of(Code.SELECTOR_COMBINATION, nodeRequirement.pointer())
                .saying(message)
                .involving(
                        nodeRequirement.requirement(),
                        nodeRequirement.origin(),
                        against.stream().map(NodeRequirement::requirement).toList())
                .hint((against.isEmpty() || nodeRequirement.form() == NodeRequirement.Form.NAME ? "" : instead)
                        + "change or remove one condition")
                .curedBy(fix -> Stream.concat(
                                Stream.of(nodeRequirement), against.stream().limit(2))
                        .forEach(each -> drop(each, fix)));
    }

    private void drop(NodeRequirement nodeRequirement, Remedies fix) {
        if (nodeRequirement.isWritten()) {
            String cost = isAboutDevice(nodeRequirement.requirement())
                    ? "any node with " + device + " may be chosen"
                    : "the pods may run on nodes that do not meet it";
            fix.concede("drop the condition " + nodeRequirement, cost, nodeRequirement.dropped(fix.patch()));
        }
    }

    private void label(NodeRequirement nodeRequirement, NodeSet meant, Remedies fix) {
        Requirement wanted = nodeRequirement.requirement();
        if (wanted.operator() != Requirement.Operator.IN
                || nodeRequirement.form() == NodeRequirement.Form.NAME
                || wanted.values().isEmpty()
                || meant.isEmpty()) {
            return;
        }
        NodeSet nodes = NodeSelection.withRequestedDevices(
                        evidence, meant.minus(table.label(wanted.key()).labelled()))
                .minus(table.taintedFor(evidence.rules()));
        if (nodes.isEmpty()) {
            new NewNodes(evidence, meant, fix).labelled(List.of(wanted));
            return;
        }
        String value = wanted.values().get(0);
        fix.onNodes(
                "label %s with %s=%s, if that label is accurate".formatted(evidence.names(nodes), wanted.key(), value),
                nodes,
                node -> {
                    Map<String, String> labels = new HashMap<>(node.labels());
                    labels.put(wanted.key(), value);
                    return node.withLabels(node.name(), labels);
                });
    }

    private boolean isAboutDevice(Requirement requirement) {
        String key = requirement.key();
        return device != null && (key.contains("gpu") || key.contains("accelerator") || key.startsWith("nvidia.com/"));
    }

    private static String listed(List<String> values) {
        return Prose.list(values.stream().map(Prose::value), values.size());
    }
}
