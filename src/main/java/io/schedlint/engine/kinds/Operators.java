package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Kind;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.OperatorPodSet.Rule;
import io.schedlint.model.workload.Template;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Completes a custom resource with what it takes from other objects. */
public final class Operators {

    private Operators() {}

    /** Fills in what a custom resource's template takes from other objects. Other workloads are unchanged. */
    public static Workload resolved(ClusterView view, Workload workload) {
        OperatorPodSet operated = workload.operated();
        if (operated == null) {
            return workload;
        }
        Workload source = operated.templateSource() == null ? null : view.workload(operated.templateSource());
        if (source != null && operated.has(Rule.INHERITS_TEMPLATE)) {
            return workload.withTemplate(
                    borrowed(source, operated, workload.template().unmodelled()));
        }
        Workload completed = workload;
        if (source != null) {
            completed = inheriting(workload, operated, source.bySet().get(0));
        } else if (!operated.rackKey().isEmpty()) {
            completed = workload.withSpec(inRack(workload.template().spec(), operated, operated.rackKey()));
        }
        // Operators name claims differently, but always after the resource. Existing claims are not created again.
        boolean mayHaveClaims = !workload.template().claims().isEmpty()
                && view.list(Kind.PERSISTENT_VOLUME_CLAIM, workload.namespace(), Claim.class).stream()
                        .anyMatch(claim -> claim.name().contains(workload.name()));
        return mayHaveClaims ? completed.withTemplate(completed.template().withoutClaims()) : completed;
    }

    /**
     * A workload's template as another controller uses it.
     *
     * @param unmodelled what is not known about the borrower
     */
    public static Template borrowed(Workload source, OperatorPodSet borrower, List<Unmodelled> unmodelled) {
        Template template = source.podSets().get(0).template().usedWithLabels(borrower.marks());
        for (Unmodelled found : unmodelled) {
            // A fix's trial resolves a template again that already has these.
            if (found.reach() != Unmodelled.Reach.TEMPLATE_NOT_FOUND
                    && !template.unmodelled().contains(found)) {
                template = template.with(found);
            }
        }
        return template;
    }

    /** A KafkaNodePool takes from its Kafka the parts that it does not state itself. */
    private static Workload inheriting(Workload pool, OperatorPodSet operated, Workload source) {
        Template own = pool.template();
        PodSpec given = source.template().spec();
        PodSpec spec = own.spec();
        Map<String, String> labels = new HashMap<>(own.labels());
        if (operated.has(Rule.INHERITS_SCHEDULING)) {
            spec = given.withSizing(spec.sizing());
            source.template().labels().forEach(labels::putIfAbsent);
        }
        if (operated.has(Rule.INHERITS_RESOURCES)) {
            spec = spec.withSizing(given.sizing());
        }
        spec = inRack(spec, operated, Objects.requireNonNull(source.operated()).rackKey());
        return pool.withTemplate(new Template(
                labels,
                spec,
                own.claims(),
                own.indexed(),
                // The stored pool's revision does not tell whether its pods have what it inherits now.
                spec.equals(own.spec()) ? own.revision() : source.template().revision(),
                own.selector(),
                Stream.concat(
                                own.unmodelled().stream(),
                                source.template().unmodelled().stream()
                                        .map(found -> found.seenIn(source.key(), "/spec")))
                        .distinct()
                        .toList(),
                own.traits(),
                own.probe()));
    }

    private static PodSpec inRack(PodSpec spec, OperatorPodSet operated, String label) {
        if (label.isEmpty() || !operated.has(Rule.NEEDS_RACK)) {
            return spec;
        }
        NodeRules rules = spec.nodeRules();
        Requirement exists = new Requirement(label, Requirement.Operator.EXISTS, List.of());
        List<NodeSelectorTerm> terms =
                rules.affinity().isEmpty() ? List.of(new NodeSelectorTerm(List.of(), List.of())) : rules.affinity();
        return spec.withNodeRules(new NodeRules(
                rules.nodeName(),
                rules.nodeSelector(),
                terms.stream()
                        .map(term -> new NodeSelectorTerm(
                                Stream.concat(term.expressions().stream(), Stream.of(exists))
                                        .distinct()
                                        .toList(),
                                term.fields()))
                        .toList(),
                rules.tolerations()));
    }
}
