package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.advice.cause.Cause;
import io.schedlint.model.Kind;
import io.schedlint.model.settings.DeclaredKind;
import io.schedlint.model.workload.Installer;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Unmodelled;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Guesses the pod templates of custom kinds that are neither built in nor declared in the settings. */
public final class UndeclaredKinds {
    /** These kinds create pods, but have no pod template that could be judged. */
    private static final Set<Kind> NOT_JUDGED = Set.of(
            new Kind("argoproj.io", "Workflow"), new Kind("argoproj.io", "CronWorkflow"),
            new Kind("tekton.dev", "TaskRun"), new Kind("tekton.dev", "PipelineRun"),
            new Kind("sparkoperator.k8s.io", "SparkApplication"),
                    new Kind("sparkoperator.k8s.io", "ScheduledSparkApplication"),
            new Kind("serving.kserve.io", "InferenceService"), new Kind("trainer.kubeflow.org", "TrainJob"),
            new Kind("kubevirt.io", "VirtualMachine"), new Kind("kubevirt.io", "VirtualMachineInstance"));

    /** Kyverno's policies contain patterns for other objects' pods, which look like pod templates. */
    private static final String POLICIES = "kyverno.io";

    private static final int MOST_TEMPLATES = 32;

    private UndeclaredKinds() {}

    /** How to read the document as a workload; null if it shows no sign of making pods. */
    public static @Nullable CustomKind kindOf(Kind kind, JsonNode document) {
        if (NOT_JUDGED.contains(kind)) {
            return notJudged(kind, "creates pods in a way that schedlint does not simulate");
        }
        // Their values often hold something that looks like a pod template.
        if (Installer.KINDS.contains(kind)) {
            return notJudged(kind, "installs other manifests, which only `check --gitops` renders");
        }
        List<String> templates = new ArrayList<>();
        if (kind.group().contains(".") && !kind.group().endsWith(POLICIES)) {
            findTemplates(document, "", templates);
        }
        return templates.isEmpty()
                ? null
                : reading(
                        kind,
                        resource -> templates.forEach(pointer ->
                                resource.add(templates.size() == 1 ? "" : Cause.path(pointer), pointer).replicas = 1));
    }

    private static CustomKind notJudged(Kind kind, String why) {
        return reading(kind, resource -> {
            resource.add("", null);
            resource.uncertainty("/spec", "this " + kind.title() + " " + why, Unmodelled.Reach.EVERYTHING);
        });
    }

    private static CustomKind reading(Kind kind, Consumer<Projection> sets) {
        return new CustomKind(
                DeclaredKind.bare(kind), new OperatorDefaults("", sets), OperatorPodSet.Likeness.GUESSED, false);
    }

    private static void findTemplates(JsonNode node, String pointer, List<String> found) {
        if (node.path("spec").path("containers").path(0).isObject() && found.size() < MOST_TEMPLATES) {
            found.add(pointer);
        } else if (node.isArray()) {
            for (int index = 0; index < node.size(); index++) {
                findTemplates(node.get(index), pointer + "/" + index, found);
            }
        } else {
            node.properties()
                    .forEach(field ->
                            findTemplates(field.getValue(), pointer + PatchOperation.step(field.getKey()), found));
        }
    }
}
