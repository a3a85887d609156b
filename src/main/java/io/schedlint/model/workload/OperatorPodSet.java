package io.schedlint.model.workload;

import io.schedlint.model.ObjectKey;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a pod set that an operator makes from a custom resource.
 *
 * @param ownerKind the kind in the owner references of the objects that the operator creates
 * @param marks the labels that the operator gives these pods
 * @param areLabelsUnique whether only this resource's pods have all of those labels
 * @param homes for the parts of the template that are written elsewhere in the resource, the pointer to each
 * @param templateSource the workload whose template it uses, in whole or in part; null if there is none
 * @param uncertainFields the pointers to the fields of the whole resource that are neither modelled nor harmless
 * @param rackKey the label that the nodes of a Kafka's brokers must have; empty for none
 * @param borrower for a Deployment that is judged as the Rollout that uses its template, that Rollout; otherwise null
 */
public record OperatorPodSet(
        Runs runs,
        Likeness likeness,
        String ownerKind,
        Map<String, String> marks,
        boolean areLabelsUnique,
        Map<String, String> homes,
        @Nullable ObjectKey templateSource,
        Set<Rule> rules,
        List<String> uncertainFields,
        String rackKey,
        @Nullable ObjectKey borrower) {
    /** The prefix of pointers into an assembled template. They match no field of the document. */
    public static final String ASSEMBLED = "/spec/@pods";

    /** The pointer used for a list whose entries the operator adds by itself. */
    public static final String IMPLIED = "/spec/@implied";

    /** Written in kebab case in the settings. */
    public enum Runs {
        ALWAYS,
        /** All pods run at the same time, until they finish. */
        ONCE,
        /** The pods can run one after another, as in a Job, so room for one pod is enough. */
        IN_TURN,
        /** Like {@link #IN_TURN}, but the pods are created only when something triggers them. */
        ON_DEMAND
    }

    /** How closely the pod that schedlint builds matches the one that the operator creates. */
    public enum Likeness {
        EXACT,
        /** The operator adds more, so nothing can be concluded from what schedlint's pod lacks. */
        PARTIAL,
        /** The pods may not be made from the template: the kind, or one of the resource's fields, is not known. */
        GUESSED
    }

    /** What an operator does that depends on other objects, and so cannot be written into the template. */
    public enum Rule {
        /** The whole template is that of the template source. */
        INHERITS_TEMPLATE,
        /** The labels, the affinities, the tolerations and the like are those of the template source. */
        INHERITS_SCHEDULING,
        /** The requests and limits are those of the template source. */
        INHERITS_RESOURCES,
        /** The nodes must have the rack label that the template source names or, if there is none, the pod set itself. */
        NEEDS_RACK,
        /** The template source loses a pod for each new pod that is ready. */
        REPLACES_SOURCE_PODS,
        /** In an update, all the old pods stay until all the new ones are ready. */
        KEEPS_OLD_PODS,
        /** The operator's own configuration may fill in a RuntimeClass, requests and limits. */
        HAS_CONFIGURED_DEFAULTS
    }

    /** For the workload whose template this pod set uses, when it is judged in place of the borrower. */
    public OperatorPodSet onBehalfOf(ObjectKey borrowing) {
        Set<Rule> kept = has(Rule.KEEPS_OLD_PODS) ? Set.of(Rule.KEEPS_OLD_PODS) : Set.of();
        return new OperatorPodSet(
                runs, Likeness.EXACT, ownerKind, marks, false, Map.of(), null, kept, List.of(), "", borrowing);
    }

    public boolean has(Rule rule) {
        return rules.contains(rule);
    }

    /** Where a field of the template is written; null if the resource has no place for it. */
    public static @Nullable String locate(Map<String, String> homes, String pointer) {
        for (int end = pointer.length(); end > 0; end = pointer.lastIndexOf('/', end - 1)) {
            String home = homes.get(pointer.substring(0, end));
            if (home != null) {
                return home + pointer.substring(end);
            }
        }
        return pointer.startsWith(ASSEMBLED) ? null : pointer;
    }
}
