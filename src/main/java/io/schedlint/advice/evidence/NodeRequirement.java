package io.schedlint.advice.evidence;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Effort;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.queue.ResourceFlavor;
import io.schedlint.model.workload.PatchBuilder;
import io.schedlint.model.workload.PatchOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/**
 * One requirement of a pod's node selector or node affinity, and where it is written.
 *
 * @param pointer the JSON Pointer of the whole {@code nodeSelector}, or of one expression
 * @param origin who added it, such as "RuntimeClass kata"; empty where the author wrote it
 */
public record NodeRequirement(Requirement requirement, Form form, String pointer, String origin) {
    private static final String REQUIRED = "affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution";

    public enum Form {
        SELECTOR,
        EXPRESSION,
        NAME
    }

    /** One list for each node affinity term, each including the node selector. */
    public static List<List<NodeRequirement>> alternatives(Evidence evidence) {
        NodeRules rules = evidence.rules();
        List<NodeRequirement> selector = new ArrayList<>();
        new TreeMap<>(rules.nodeSelector())
                .forEach((key, value) -> selector.add(new NodeRequirement(
                        Requirement.equal(key, value),
                        Form.SELECTOR,
                        evidence.field("nodeSelector"),
                        origin(evidence, key, value))));
        List<List<NodeRequirement>> alternatives = new ArrayList<>();
        for (int index = 0; index < rules.affinity().size(); index++) {
            NodeSelectorTerm term = rules.affinity().get(index);
            String pointer = evidence.field(REQUIRED + "/nodeSelectorTerms/" + index);
            Effort.spend(selector.size());
            List<NodeRequirement> nodeRequirements = new ArrayList<>(selector);
            add(term.expressions(), Form.EXPRESSION, pointer + "/matchExpressions/", nodeRequirements);
            add(term.fields(), Form.NAME, pointer + "/matchFields/", nodeRequirements);
            if (!term.isEmpty()) {
                alternatives.add(nodeRequirements);
            }
        }
        return rules.affinity().isEmpty() ? List.of(selector) : alternatives;
    }

    public static String affinityField(Evidence evidence) {
        return evidence.field(REQUIRED);
    }

    public NodeSet nodes(NodeTable table) {
        return form == Form.NAME ? table.matchingName(requirement) : table.matching(requirement);
    }

    public boolean isWritten() {
        return origin.isEmpty();
    }

    public PatchBuilder replacedBy(Requirement mended, PatchBuilder patch) {
        boolean keepsKey = mended.key().equals(requirement.key());
        if (form == Form.SELECTOR) {
            patch.set(
                    pointer + PatchOperation.step(mended.key()), mended.values().get(0));
            return keepsKey ? patch : patch.remove(pointer + PatchOperation.step(requirement.key()));
        }
        if (!keepsKey) {
            patch.set(pointer + "/key", mended.key());
        }
        if (mended.values().equals(requirement.values())) {
            return patch;
        }
        boolean isOneValue = mended.values().size() == 1 && requirement.values().size() == 1;
        return isOneValue
                ? patch.set(pointer + "/values/0", mended.values().get(0))
                : patch.set(pointer + "/values", mended.values());
    }

    public PatchBuilder dropped(PatchBuilder patch) {
        if (form == Form.SELECTOR) {
            return patch.removeEntry(pointer + PatchOperation.step(requirement.key()));
        }
        String term = pointer.substring(0, pointer.lastIndexOf("/match"));
        // An empty term matches no node, so removing the last requirement removes the whole rule.
        boolean isLast = patch.size(term + "/matchExpressions") + patch.size(term + "/matchFields") == 1;
        return patch.removeEntry(isLast ? term.substring(0, term.lastIndexOf("/nodeSelectorTerms")) : pointer);
    }

    @Override
    public String toString() {
        String text = requirement.values().equals(List.of("")) ? requirement + "\"\"" : requirement.toString();
        return isWritten() ? text : text + " (added by " + origin + ")";
    }

    private static void add(List<Requirement> requirements, Form form, String list, List<NodeRequirement> into) {
        for (int index = 0; index < requirements.size(); index++) {
            into.add(new NodeRequirement(requirements.get(index), form, list + index, ""));
        }
    }

    private static String origin(Evidence evidence, String key, String value) {
        if (value.equals(evidence.written().nodeRules().nodeSelector().get(key))) {
            return "";
        }
        for (ResourceFlavor flavor : evidence.workload().queueRequest().givenFlavors()) {
            if (value.equals(flavor.nodeLabels().get(key))) {
                return "ResourceFlavor " + flavor.name();
            }
        }
        if (evidence.view()
                .namespace(evidence.workload().namespace())
                .nodeSelector()
                .containsKey(key)) {
            return "namespace " + evidence.workload().namespace();
        }
        String runtime = evidence.written().runtimeClassName();
        return runtime.isEmpty() ? "admission" : "RuntimeClass " + runtime;
    }
}
