package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.Patching;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.workload.PatchOperation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;

/**
 * One condition that a pod puts on its node, and where it is written.
 *
 * @param pointer of the whole {@code nodeSelector}, or of one expression
 * @param origin who added it, such as "RuntimeClass kata"; empty where the author wrote it
 */
record Wish(Requirement requirement, Form form, String pointer, String origin) {
    private static final String REQUIRED = "affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution";

    enum Form {
        SELECTOR,
        EXPRESSION,
        NAME
    }

    /** The node selector together with each term of the node affinity in turn. */
    static List<List<Wish>> alternatives(Inquiry inquiry) {
        NodeRules rules = inquiry.pod().spec().nodeRules();
        List<Wish> selector = new ArrayList<>();
        new TreeMap<>(rules.nodeSelector())
                .forEach((key, value) -> selector.add(new Wish(
                        Requirement.equal(key, value),
                        Form.SELECTOR,
                        inquiry.field("nodeSelector"),
                        origin(inquiry, key, value))));
        List<List<Wish>> alternatives = new ArrayList<>();
        for (int index = 0; index < rules.affinity().size(); index++) {
            NodeSelectorTerm term = rules.affinity().get(index);
            String pointer = inquiry.field(REQUIRED + "/nodeSelectorTerms/" + index);
            List<Wish> wishes = new ArrayList<>(selector);
            add(term.expressions(), Form.EXPRESSION, pointer + "/matchExpressions/", wishes);
            add(term.fields(), Form.NAME, pointer + "/matchFields/", wishes);
            if (!term.isEmpty()) {
                alternatives.add(wishes);
            }
        }
        return rules.affinity().isEmpty() ? List.of(selector) : alternatives;
    }

    static String affinityField(Inquiry inquiry) {
        return inquiry.field(REQUIRED);
    }

    BitSet nodes(NodeTable table) {
        return form == Form.NAME ? table.matchingName(requirement) : table.matching(requirement);
    }

    boolean isWritten() {
        return origin.isEmpty();
    }

    List<PatchOperation> replacedBy(Inquiry inquiry, Requirement mended) {
        Patching patching = inquiry.patching();
        boolean keepsKey = mended.key().equals(requirement.key());
        if (form == Form.SELECTOR) {
            patching.set(
                    pointer + PatchOperation.step(mended.key()), mended.values().get(0));
            return (keepsKey ? patching : patching.remove(pointer + PatchOperation.step(requirement.key()))).patch();
        }
        if (!keepsKey) {
            patching.set(pointer + "/key", mended.key());
        }
        if (mended.values().size() == 1
                && requirement.values().size() == 1
                && !mended.values().equals(requirement.values())) {
            patching.set(pointer + "/values/0", mended.values().get(0));
        } else if (!mended.values().equals(requirement.values())) {
            patching.set(pointer + "/values", mended.values());
        }
        return patching.patch();
    }

    List<PatchOperation> dropped(Inquiry inquiry) {
        Patching patching = inquiry.patching();
        if (form == Form.SELECTOR) {
            return patching.removeEntry(pointer + PatchOperation.step(requirement.key()))
                    .patch();
        }
        String list = pointer.substring(0, pointer.lastIndexOf('/'));
        String term = list.substring(0, list.lastIndexOf('/'));
        // A term without conditions matches no node, so the last condition takes the whole rule with it.
        boolean isLast = patching.size(term + "/matchExpressions") + patching.size(term + "/matchFields") == 1;
        return (isLast ? patching.removeEntry(affinityField(inquiry)) : patching.removeEntry(pointer)).patch();
    }

    @Override
    public String toString() {
        String text = requirement.values().equals(List.of("")) ? requirement + "\"\"" : requirement.toString();
        return isWritten() ? text : text + " (added by " + origin + ")";
    }

    private static void add(List<Requirement> requirements, Form form, String list, List<Wish> into) {
        for (int index = 0; index < requirements.size(); index++) {
            into.add(new Wish(requirements.get(index), form, list + index, ""));
        }
    }

    private static String origin(Inquiry inquiry, String key, String value) {
        if (value.equals(inquiry.written().nodeRules().nodeSelector().get(key))) {
            return "";
        }
        if (inquiry.view()
                .namespace(inquiry.workload().namespace())
                .nodeSelector()
                .containsKey(key)) {
            return "namespace " + inquiry.workload().namespace();
        }
        String runtime = inquiry.written().runtimeClassName();
        return runtime.isEmpty() ? "admission" : "RuntimeClass " + runtime;
    }
}
