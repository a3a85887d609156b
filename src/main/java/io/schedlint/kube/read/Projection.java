package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.model.Effort;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.settings.DeclaredKind;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Unmodelled;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntBiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A copy of a custom resource, on which schedlint builds the pod sets that its operator would create. */
final class Projection {
    /** Limited, because much is copied for each pod set, and each is judged together with all the others. */
    private static final int MOST_SETS = 256;

    final ObjectKey key;
    final Field resource;
    final List<PodSetBuilder> sets = new ArrayList<>();
    final List<Unmodelled> uncertainties = new ArrayList<>();
    boolean isSuspended;
    boolean isFinished;

    Projection(DeclaredKind kind, ObjectKey key, Field written) {
        this.key = key;
        resource = written.restated(written.node().deepCopy(), this::place);
        isSuspended = !kind.suspend().isEmpty() && resource.at(kind.suspend()).flag();
        isFinished = kind.finishedWhen().stream()
                .anyMatch(type -> resource.at("/status/conditions")
                        .ofType(type)
                        .get("status")
                        .text()
                        .equals("True"));
        for (DeclaredKind.DeclaredSet set : kind.podSets()) {
            if (set.collection().isEmpty()) {
                add(set, "", kind.podSets().size() > 1 ? "set " + (sets.size() + 1) : "");
                continue;
            }
            Field all = resource.at(set.collection());
            if (all.node().size() > MOST_SETS) {
                uncertainty(
                        all.pointer(),
                        "the resource has more than " + MOST_SETS + " pod sets",
                        Unmodelled.Reach.EVERYTHING);
            } else if (all.node().isArray()) {
                all.elements().forEach(element -> add(set, "/" + element.index(), "set " + (sets.size() + 1)));
            } else {
                all.keys().stream()
                        .sorted()
                        .forEach(role -> add(set, PatchOperation.step(role), role.toLowerCase(Locale.ROOT)));
            }
        }
    }

    /** @param element the pointer step that replaces the {@code *} */
    private void add(DeclaredKind.DeclaredSet set, String element, String otherwise) {
        UnaryOperator<String> in = pointer -> pointer.replace(DeclaredKind.EACH, element);
        String template = set.template().isEmpty() ? null : in.apply(set.template());
        // An operator that has a container of its own needs no template.
        if (template != null
                && set.container().isEmpty()
                && !resource.at(template).isPresent()) {
            return;
        }
        String name =
                set.name().startsWith("/") ? resource.at(in.apply(set.name())).text() : set.name();
        PodSetBuilder pod = add(name.isEmpty() ? otherwise : name, template);
        pod.scope = element.isEmpty() ? "" : set.collection() + element;
        if (!set.container().isEmpty() || template == null) {
            pod.container(set.container());
        }
        set.fields().forEach((field, from) -> pod.take(field, in.apply(from)));
        if (!set.volumeClaimTemplates().isEmpty()) {
            pod.claims = in.apply(set.volumeClaimTemplates());
        }
        set.labels()
                .forEach((label, value) ->
                        pod.marks.put(label, value.replace("{set}", pod.name).replace("{name}", key.name())));
        pod.areLabelsUnique = set.labels().values().stream().anyMatch(value -> value.contains("{name}"));

        ToIntBiFunction<String, Integer> count = (pointer, absent) ->
                pointer.isEmpty() ? absent : resource.at(in.apply(pointer)).count(absent);
        int bounded = Math.min(
                Math.max(count.applyAsInt(set.replicas(), set.defaultReplicas()), count.applyAsInt(set.atLeast(), 0)),
                count.applyAsInt(set.atMost(), Integer.MAX_VALUE));
        pod.times = count.applyAsInt(set.times(), 1);
        pod.count = in.apply(set.replicas());
        pod.replicas = bounded == 1
                        && pod.times == 1
                        && !pod.count.isEmpty()
                        && !resource.at(pod.count).isPresent()
                ? null
                : bounded;
    }

    /** Adds a pod set with zero replicas. */
    PodSetBuilder add(String name, @Nullable String template) {
        boolean isTaken = sets.stream().anyMatch(other -> other.name.equals(name));
        PodSetBuilder pod = new PodSetBuilder(resource, isTaken ? name + " " + (sets.size() + 1) : name, template);
        sets.add(pod);
        return pod;
    }

    void uncertainty(String pointer, String what, Unmodelled.Reach reach) {
        Effort.spend(4L * sets.size());
        uncertainties.add(new Unmodelled(pointer, what, reach));
    }

    /** Records a field's uncertainty with the pod set that the field describes, or else with all of them. */
    void uncertainField(Unmodelled found) {
        sets.stream()
                .filter(set -> !set.scope.isEmpty() && found.pointer().startsWith(set.scope + "/"))
                .findFirst()
                .map(set -> set.uncertainties)
                .orElse(uncertainties)
                .add(found);
    }

    private String place(String pointer) {
        return sets.stream()
                .map(set -> OperatorPodSet.locate(set.homes, pointer))
                .filter(home -> home != null && !home.equals(pointer))
                .findFirst()
                .orElse(pointer.startsWith(OperatorPodSet.ASSEMBLED) ? "/spec" : pointer);
    }
}
