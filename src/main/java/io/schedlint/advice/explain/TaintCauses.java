package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Patching;
import io.schedlint.advice.cause.Remedy;
import io.schedlint.advice.cause.Suspects;
import io.schedlint.advice.words.NearMiss;
import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.filter.Reason;
import io.schedlint.model.Labels;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.PatchOperation;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Explains the taints and cordons on the nodes that a pod is meant for. */
final class TaintCauses {
    private static final int MOST_REPORTED = 3;

    private final Inquiry inquiry;
    private final BitSet meant;
    private final Map<Taint, BitSet> lasting = new LinkedHashMap<>();
    private final BitSet tainted = new BitSet();

    TaintCauses(Inquiry inquiry, BitSet meant) {
        this.inquiry = inquiry;
        this.meant = meant;
        NodeRules rules = inquiry.pod().spec().nodeRules();
        inquiry.view().idle().nodes().taints().forEach((taint, nodes) -> {
            if (!rules.tolerates(taint) && nodes.intersects(meant)) {
                lasting.put(taint, NodeSets.both(nodes, meant));
                tainted.or(NodeSets.both(nodes, meant));
            }
        });
    }

    /** Where every node is tainted, explains the likeliest ones. Returns the nodes to go on with. */
    BitSet explainBlocking() {
        if (!tainted.equals(meant)) {
            return NodeSets.without(meant, tainted);
        }
        boolean isGuess = !meant.intersects(
                inquiry.nodes().selectedBy(inquiry.pod().spec().nodeRules()));
        List<Taint> taints = byLikelihood();
        for (Taint taint : taints.subList(0, Math.min(MOST_REPORTED, taints.size()))) {
            int count = nodesOf(taint).cardinality();
            String subject;
            if (count < meant.cardinality()) {
                subject = count + " of the " + meant.cardinality() + " nodes that the pod could use "
                        + Prose.agreeing(count, "is", "are");
            } else if (isGuess) {
                subject = Prose.agreeing(count, "that node is also", "those " + count + " nodes are also");
            } else {
                subject = Prose.agreeing(
                        count,
                        "the only node that the pod could use is",
                        "the " + count + " nodes that the pod could use are");
            }
            report(
                    taint,
                    Weight.LASTING,
                    subject + " tainted " + taint + " (" + inquiry.names(nodesOf(taint)) + ")",
                    true);
        }
        return nodesOf(taints.get(0));
    }

    /** Where some nodes are open but too few or too small, names the taints that close the others. */
    void explainOthers() {
        // Where the pod's own nodes will be back, nodes that were set aside for others are beside the point.
        boolean awaitsItsNodes = inquiry.causes().stream().anyMatch(cause -> cause.code() == Code.NODE_UNAVAILABLE)
                && inquiry.assessment().verdict() == Verdict.WAITS;
        if (tainted.equals(meant)
                || awaitsItsNodes
                || inquiry.isDaemon()
                || inquiry.attempt().progress().pending() == null) {
            return;
        }
        BitSet helpful = NodeSets.both(
                tainted, inquiry.nodes().selectedBy(inquiry.pod().spec().nodeRules()));
        inquiry.chain().everyRejection(helpful).stream()
                .filter(rejection -> rejection.reason() != Reason.TAINTED)
                .forEach(rejection -> helpful.andNot(rejection.nodes()));
        if (helpful.isEmpty() || inquiry.chain().refusal() != null) {
            return;
        }
        // Nobody expects to use the control plane's room, but people do count its nodes.
        boolean areTooFew = inquiry.causes().stream()
                .anyMatch(cause -> cause.weight() == Weight.LASTING
                        && (cause.code() == Code.ANTI_AFFINITY || cause.code() == Code.HOST_PORT));
        byLikelihood().stream()
                .filter(taint -> nodesOf(taint).intersects(helpful)
                        && (!taint.marksControlPlane() || isAimedAt(taint) || areTooFew))
                .limit(MOST_REPORTED)
                .forEach(taint -> {
                    int count = nodesOf(taint).cardinality();
                    String subject = Prose.count(count, "other node") + Prose.agreeing(count, " is", " are");
                    report(taint, Weight.PASSING, subject + " closed to the pod by the taint " + taint, false);
                });
    }

    /** Cordons, conditions and start-up: the cluster needs the change, and never the manifest. */
    void explainUnavailable(Suspects suspects) {
        NodeRules rules = inquiry.pod().spec().nodeRules();
        BitSet cordoned = suspects.rejectedFor(Reason.CORDONED);
        Map<String, BitSet> passing = new LinkedHashMap<>();
        BitSet unavailable = NodeSets.copy(cordoned);
        inquiry.nodes().taints().forEach((taint, nodes) -> {
            BitSet affected = NodeSets.both(nodes, suspects.nodes());
            if (taint.key().equals(Taint.CORDON.key())) {
                affected.andNot(cordoned);
            }
            if (!affected.isEmpty() && !rules.tolerates(taint) && inquiry.view().passes(taint)) {
                passing.computeIfAbsent(taint.key(), unused -> new BitSet()).or(affected);
                unavailable.or(affected);
            }
        });
        if (!suspects.matters(unavailable)) {
            return;
        }
        if (!cordoned.isEmpty()) {
            reportUnavailable(cordoned, Taint.CORDON.key());
        }
        passing.entrySet().stream()
                .limit(MOST_REPORTED)
                .forEach(entry -> reportUnavailable(entry.getValue(), entry.getKey()));
    }

    private void reportUnavailable(BitSet nodes, String key) {
        boolean isCordon = key.equals(Taint.CORDON.key());
        inquiry.add(new Cause(
                Code.NODE_UNAVAILABLE,
                Weight.PASSING,
                inquiry.workload().source().spec(),
                inquiry.names(nodes) + ", which the pod could use, "
                        + Prose.agreeing(nodes.cardinality(), "is ", "are ")
                        + (isCordon ? "cordoned" : "not ready for pods (" + key + ")"),
                isCordon
                        ? "run kubectl uncordon when the work there is done"
                        : "that passes when the node is well: look at the node, not the manifest",
                remedies -> remedies.add(Remedy.inCluster(
                        (isCordon ? "uncordon " : "clear what causes " + key + " on ") + inquiry.names(nodes),
                        (view, editor) -> nodes.stream()
                                .mapToObj(inquiry.nodes()::node)
                                .forEach(node -> {
                                    List<Taint> left = node.taints().stream()
                                            .filter(taint -> !taint.key().equals(key))
                                            .toList();
                                    editor.put(node.withTaints(left, node.cordoned() && !isCordon));
                                })))));
    }

    private void report(Taint taint, Weight weight, String message, boolean isTheOnlyWay) {
        int near = nearToleration(taint);
        List<Toleration> written = inquiry.written().nodeRules().tolerations();
        String list = inquiry.field("tolerations");
        Map<String, Object> needed = Patching.fields(
                "key",
                taint.key(),
                "operator",
                taint.value().isEmpty() ? "Exists" : "Equal",
                "value",
                taint.value(),
                "effect",
                taint.effect());
        boolean isAllowed = !taint.marksControlPlane() || isAimedAt(taint);
        String hint = isAllowed
                ? (near >= 0
                                ? "make it "
                                : isTheOnlyWay ? "add a toleration for " : "if they are meant for it, tolerate ")
                        + taint
                : "that marks the control plane: the cluster needs another worker node";
        inquiry.add(new Cause(
                Code.TAINT,
                weight,
                near >= 0 ? list + "/" + near : list,
                message + (near >= 0 ? ", and your toleration " + difference(written.get(near), taint) : ""),
                hint,
                remedies -> {
                    if (near >= 0 && !isInUse(written.get(near))) {
                        remedies.add(Remedy.repair(
                                "tolerate " + taint + " instead of " + written.get(near),
                                mended(list + "/" + near, written.get(near), taint)));
                    } else if (isAllowed && (near >= 0 || (isTheOnlyWay && selectsTheseNodes()))) {
                        remedies.add(Remedy.supply(
                                "tolerate " + taint,
                                inquiry.patching().append(list, needed).patch()));
                    } else if (isAllowed && isTheOnlyWay) {
                        remedies.add(Remedy.concede(
                                "tolerate " + taint + ", which puts the pods on nodes set aside for something else",
                                inquiry.patching().append(list, needed).patch()));
                    }
                    if (isTheOnlyWay && (!isAllowed || (near < 0 && !selectsTheseNodes()))) {
                        NewNodes.tailored(inquiry, nodesOf(taint), remedies);
                    }
                }));
    }

    private List<PatchOperation> mended(String pointer, Toleration toleration, Taint taint) {
        Patching patching = inquiry.patching();
        if (!toleration.key().equals(taint.key())) {
            patching.set(pointer + "/key", taint.key());
        }
        if (!toleration.anyValue() && !toleration.value().equals(taint.value())) {
            patching.set(pointer + "/value", taint.value());
        }
        if (!toleration.effect().isEmpty() && !toleration.effect().equals(taint.effect())) {
            // Only NoExecute may have a time.
            patching.set(pointer + "/effect", taint.effect()).remove(pointer + "/tolerationSeconds");
        }
        return patching.patch();
    }

    private static String difference(Toleration toleration, Taint taint) {
        if (!toleration.key().equals(taint.key())) {
            return "has the key " + toleration.key();
        }
        return !toleration.anyValue() && !toleration.value().equals(taint.value())
                ? (toleration.value().isEmpty()
                        ? "has neither a value nor operator: Exists"
                        : "has the value \"" + toleration.value() + "\"")
                : "has the effect " + toleration.effect();
    }

    /** The index of the written toleration that almost matches; -1 if none does. */
    private int nearToleration(Taint taint) {
        List<Toleration> written = inquiry.written().nodeRules().tolerations();
        if (written.isEmpty()) {
            return -1;
        }
        List<String> keys = written.stream().map(Toleration::key).toList();
        String key = taint.marksControlPlane() && !keys.contains(taint.key())
                ? keys.stream()
                        .filter(other -> new Taint(other, "", "").marksControlPlane())
                        .findFirst()
                        .orElse(null)
                : NearMiss.misspelt(
                        taint.key(),
                        keys.stream()
                                .filter(other -> !other.isEmpty())
                                .distinct()
                                .toList());
        return key == null ? -1 : keys.indexOf(key);
    }

    /** A toleration that matches some node's taint is no slip. */
    private boolean isInUse(Toleration toleration) {
        return inquiry.nodes().taints().keySet().stream().anyMatch(toleration::tolerates);
    }

    private boolean isAimedAt(Taint taint) {
        return nearToleration(taint) >= 0
                || Wish.alternatives(inquiry).stream()
                        .flatMap(List::stream)
                        .map(Wish::requirement)
                        .anyMatch(wish -> new Taint(wish.key(), "", "").marksControlPlane() && !wish.accepts(null));
    }

    private boolean selectsTheseNodes() {
        NodeRules rules = inquiry.written().nodeRules();
        return meant.cardinality() < inquiry.nodes().size()
                || !rules.affinity().isEmpty()
                || rules.nodeSelector().keySet().stream()
                        .anyMatch(key -> !key.equals(Labels.OS) && !key.equals(Labels.ARCH));
    }

    private List<Taint> byLikelihood() {
        return lasting.keySet().stream()
                .sorted(Comparator.comparing((Taint taint) -> nearToleration(taint) < 0)
                        .thenComparing(Taint::marksControlPlane)
                        .thenComparing(taint -> -nodesOf(taint).cardinality()))
                .toList();
    }

    private BitSet nodesOf(Taint taint) {
        return lasting.getOrDefault(taint, new BitSet());
    }
}
