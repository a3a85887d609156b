package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.Toleration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Selectors, taints and tolerations, which many kinds and the settings file share. */
public final class Selectors {
    private Selectors() {}

    public static Taint taint(Field taint) {
        return new Taint(
                taint.get("key").required().word(),
                taint.get("value").word(),
                taint.get("effect").required().oneOf(Taint.NO_SCHEDULE, "PreferNoSchedule", Taint.NO_EXECUTE));
    }

    public static Toleration toleration(Field toleration) {

        String operator = toleration.get("operator").oneOf("Equal", "Exists", "Gt", "Lt");
        return new Toleration(
                toleration.get("key").word(),
                Toleration.Match.valueOf(operator.toUpperCase(Locale.ROOT)),
                toleration.get("value").word(),
                toleration.get("effect").oneOf("", Taint.NO_SCHEDULE, "PreferNoSchedule", Taint.NO_EXECUTE));
    }

    public static @Nullable LabelSelector labelSelector(Field selector) {
        if (!selector.isPresent()) {
            return null;
        }
        List<Requirement> requirements = new ArrayList<>();
        selector.get("matchLabels").textMap().forEach((key, value) -> requirements.add(Requirement.equal(key, value)));
        requirements.addAll(requirements(selector.get("matchExpressions")));
        return new LabelSelector(List.copyOf(requirements));
    }

    public static List<NodeSelectorTerm> nodeSelector(Field selector) {
        return selector.get("nodeSelectorTerms")
                .list(term -> new NodeSelectorTerm(
                        requirements(term.get("matchExpressions")), requirements(term.get("matchFields"))));
    }

    public static List<Requirement> requirements(Field list) {
        return list.list(entry -> requirement(entry, "key"));
    }

    static @Nullable Requirement requirement(Field entry, String keyField) {
        Field operator = entry.get("operator").required();
        for (Requirement.Operator known : Requirement.Operator.values()) {
            if (known.title().equals(operator.text())) {
                return new Requirement(
                        entry.get(keyField).required().word(),
                        known,
                        entry.get("values").words());
            }
        }
        operator.unknownValue("one of In, NotIn, Exists, DoesNotExist, Gt, Lt");
        return null;
    }
}
