package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Remedy;
import io.schedlint.advice.size.SizeCauses;
import io.schedlint.advice.words.NearMiss;
import io.schedlint.advice.words.Prose;
import io.schedlint.advice.words.Vocabulary;
import io.schedlint.cluster.growth.Pool;
import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.result.Code;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Explains a node selector, node affinity or node name that matches no node. */
final class SelectorCauses {
    private static final int MOST_REPORTED = 5;

    private final Inquiry inquiry;
    private final NodeTable table;
    private final Vocabulary vocabulary;

    SelectorCauses(Inquiry inquiry) {
        this.inquiry = inquiry;
        table = inquiry.nodes();
        vocabulary = new Vocabulary(inquiry.view());
    }

    /** Returns the nodes that the pod selects, or else those that its author seems to have meant. */
    BitSet explain() {
        NodeRules rules = inquiry.pod().spec().nodeRules();
        BitSet selected = table.selectedBy(rules);
        if (!rules.nodeName().isEmpty()) {
            return explainName(rules.nodeName(), selected);
        }
        if (!selected.isEmpty()) {
            return selected;
        }
        // Any one term will do, so the one that comes closest is explained.
        List<Wish> wishes = Wish.alternatives(inquiry).stream()
                .min(Comparator.comparingLong(
                        term -> term.stream().filter(this::isBroken).count()))
                .orElse(null);
        if (wishes == null) {
            inquiry.add(new Cause(
                    Code.SELECTOR_COMBINATION,
                    Weight.LASTING,
                    Wish.affinityField(inquiry),
                    "the required node affinity has only empty terms, and an empty term matches no node",
                    "give the term a condition, or remove the rule",
                    remedies -> remedies.add(Remedy.concede(
                            "remove the empty node affinity, so the pods may go to any node",
                            inquiry.patching()
                                    .removeEntry(Wish.affinityField(inquiry))
                                    .patch()))));
            return table.all();
        }
        Map<Boolean, List<Wish>> byBrokenness = wishes.stream().collect(Collectors.partitioningBy(this::isBroken));
        BitSet meant = explainCombination(byBrokenness.getOrDefault(false, List.of()));
        List<Wish> broken = byBrokenness.getOrDefault(true, List.of());
        for (int index = 0; index < Math.min(MOST_REPORTED, broken.size()); index++) {
            int untold = index == MOST_REPORTED - 1 ? broken.size() - MOST_REPORTED : 0;
            meant = explainBroken(broken.get(index), meant, untold);
        }
        return meant;
    }

    /** For nodes that the pod is sent to whatever it selects. */
    void explainAmong(BitSet nodes) {
        Wish.alternatives(inquiry).stream()
                .flatMap(List::stream)
                .filter(wish -> !wish.nodes(table).intersects(nodes))
                .findFirst()
                .ifPresent(wish -> inquiry.add(new Cause(
                        Code.SELECTOR_COMBINATION,
                        Weight.LASTING,
                        wish.pointer(),
                        "the pod is sent to " + inquiry.names(nodes) + ", but also asks for " + wish
                                + ", which does not hold there",
                        "make the two agree")));
    }

    private BitSet explainName(String name, BitSet selected) {
        int node = table.number(name);
        if (node >= 0) {
            if (!selected.get(node)) {
                explainAmong(NodeSets.of(node));
            }
            return NodeSets.of(node);
        }
        String meant =
                NearMiss.among(name, table.list().stream().map(Node::name).toList());
        String field = inquiry.field("nodeName");
        inquiry.add(new Cause(
                Code.NODE_NAME,
                Weight.LASTING,
                field,
                "no node is named " + name,
                meant == null ? "remove nodeName and let the scheduler choose" : "did you mean " + meant + "?",
                remedies -> {
                    if (meant != null) {
                        remedies.add(Remedy.repair(
                                "name the node " + meant,
                                inquiry.patching().set(field, meant).patch()));
                    }
                    remedies.add(Remedy.concede(
                            "remove nodeName, so the scheduler chooses the node",
                            inquiry.patching().remove(field).patch()));
                }));
        return meant == null ? new BitSet() : NodeSets.of(table.number(meant));
    }

    private boolean isBroken(Wish wish) {
        return wish.nodes(table).isEmpty()
                && (wish.form() == Wish.Form.NAME || vocabulary.poolFor(wish.requirement()) == null);
    }

    private BitSet explainBroken(Wish wish, BitSet meant, int untold) {
        Requirement broken = wish.requirement();
        boolean isName = wish.form() == Wish.Form.NAME;
        boolean keyExists = isName || !vocabulary.values(broken.key()).isEmpty();
        Requirement mended = isName ? null : vocabulary.mend(broken);
        BitSet suggested = mended == null ? new BitSet() : table.matching(mended);
        String message;
        if (broken.accepts(null)) {
            message = wish + " rules out every node";
        } else if (keyExists) {
            message = "no node has " + wish;
        } else {
            message = "no node has the label " + broken.key()
                    + (wish.isWritten() ? "" : ", which " + wish.origin() + " selects");
        }
        inquiry.add(new Cause(
                isName ? Code.NODE_NAME : keyExists ? Code.SELECTOR_VALUE : Code.SELECTOR_KEY,
                Weight.LASTING,
                wish.pointer(),
                message + (untold > 0 ? ", and " + Prose.count(untold, "more condition") + " fail too" : ""),
                isName ? "name a node that exists" : hint(broken, mended, suggested),
                remedies -> {
                    if (wish.isWritten() && mended != null) {
                        remedies.add(Remedy.repair(
                                "select " + mended + " instead of " + wish, wish.replacedBy(inquiry, mended)));
                    }
                    // Where the slip is plain, giving the condition up or labelling nodes with it is no advice.
                    if (suggested.isEmpty() || !suggested.intersects(meant) || !wish.isWritten()) {
                        drop(wish, remedies);
                        label(wish, meant, remedies);
                    }
                }));
        // Nodes that only a pool would make are not among those that the later explainers know.
        return suggested.isEmpty() && mended != null && vocabulary.poolFor(mended) != null
                ? suggested
                : NodeSets.orElse(NodeSets.both(meant, suggested), meant);
    }

    private String hint(Requirement broken, @Nullable Requirement mended, BitSet suggested) {
        if (mended == null) {
            List<String> values = vocabulary.values(broken.key());
            if (!values.isEmpty()) {
                return "the nodes have " + listed(values) + ": select from those, or label the nodes";
            }
            return requestedDevice() != null && isAboutDevices(broken.key())
                    ? "nothing puts it on the nodes here: install what does, or drop it, since the request for "
                            + requestedDevice() + " finds the right nodes anyway"
                    : "label the nodes that should run this (" + broken + "), or drop the condition";
        }
        Pool pool = vocabulary.poolFor(mended);
        if (suggested.isEmpty() && pool == null) {
            return "did you mean " + mended.key() + ", whose values are " + listed(vocabulary.values(mended.key()))
                    + "?";
        }
        String where =
                suggested.isEmpty() && pool != null ? pool.title() : Prose.count(suggested.cardinality(), "node");
        String guess = mended.key().equals(broken.key()) ? listed(mended.values()) : mended.toString();
        return (Labels.REPLACEMENTS.containsKey(broken.key()) && !mended.key().equals(broken.key())
                        ? "it is deprecated: "
                        : "")
                + "did you mean " + guess + " (" + where + ")?";
    }

    /** Returns the nodes that meet as many of the conditions as go together. */
    private BitSet explainCombination(List<Wish> wishes) {
        BitSet meant = table.all();
        List<Wish> met = new ArrayList<>();
        for (Wish wish : wishes) {
            BitSet narrowed = NodeSets.both(meant, wish.nodes(table));
            if (!narrowed.isEmpty()) {
                meant = narrowed;
                met.add(wish);
            } else if (wishes.size() > 1 && inquiry.causes().size() < MOST_REPORTED) {
                reportClash(wish, met, meant);
            }
        }
        return meant;
    }

    private void reportClash(Wish wish, List<Wish> met, BitSet meant) {
        BitSet own = wish.nodes(table);
        List<Wish> against = met.stream()
                .filter(other -> !other.nodes(table).intersects(own))
                .findFirst()
                .map(List::of)
                .orElse(List.copyOf(met));
        LabelIndex index = table.label(wish.requirement().key());
        List<String> values =
                index.domainsOf(meant).stream().mapToObj(index.values()::get).toList();
        String others = Prose.list(against.stream().map(Wish::toString).toList());
        String instead = values.isEmpty()
                ? "no " + wish.requirement().key()
                : wish.requirement().key() + " " + listed(values);
        inquiry.add(new Cause(
                Code.SELECTOR_COMBINATION,
                Weight.LASTING,
                wish.pointer(),
                against.isEmpty()
                        ? "only a pool has " + wish + ", and its nodes do not meet the other conditions"
                        : "no node has both " + others + " and " + wish + ", though each exists",
                against.isEmpty() || wish.form() == Wish.Form.NAME
                        ? "drop or change one of them"
                        : "the nodes with " + others + " have " + instead + ": drop or change one of the two",
                remedies -> {
                    drop(wish, remedies);
                    against.stream().limit(2).forEach(other -> drop(other, remedies));
                }));
    }

    private void drop(Wish wish, List<Remedy> remedies) {
        if (wish.isWritten()) {
            String cost = requestedDevice() != null
                            && isAboutDevices(wish.requirement().key())
                    ? "any node with " + requestedDevice() + " may be chosen"
                    : "the pods may go to nodes without it";
            remedies.add(Remedy.concede("drop the condition " + wish + ", so " + cost, wish.dropped(inquiry)));
        }
    }

    private void label(Wish wish, BitSet meant, List<Remedy> remedies) {
        Requirement requirement = wish.requirement();
        BitSet nodes = SizeCauses.withRequestedDevices(
                inquiry, NodeSets.without(meant, table.label(requirement.key()).labelled()));
        nodes.andNot(table.taintedFor(inquiry.pod().spec().nodeRules()));
        if (requirement.operator() != Requirement.Operator.IN
                || wish.form() == Wish.Form.NAME
                || requirement.values().isEmpty()) {
            return;
        }
        if (nodes.isEmpty()) {
            if (!meant.isEmpty()) {
                NewNodes.labelled(inquiry, meant, List.of(requirement), remedies);
            }
            return;
        }
        String value = requirement.values().get(0);
        remedies.add(Remedy.inCluster(
                "label " + inquiry.names(nodes) + " with " + requirement.key() + "=" + value
                        + ", if that is true of them",
                (view, editor) -> nodes.stream().mapToObj(table::node).forEach(node -> {
                    Map<String, String> labels = new HashMap<>(node.labels());
                    labels.put(requirement.key(), value);
                    editor.put(node.withLabels(node.name(), labels));
                })));
    }

    private @Nullable String requestedDevice() {
        return inquiry.pod().spec().sizing().request().names().stream()
                .filter(Resources::isExtended)
                .findFirst()
                .orElse(null);
    }

    private static boolean isAboutDevices(String key) {
        return key.contains("gpu") || key.contains("accelerator") || key.startsWith("nvidia.com/");
    }

    private static String listed(List<String> values) {
        return Prose.list(values.stream().limit(5).map(Prose::value).toList(), values.size());
    }
}
