package io.schedlint.advice.release;

import io.schedlint.advice.text.Prose;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Severity;
import io.schedlint.model.workload.Hook;
import io.schedlint.model.workload.Hook.Phase;
import io.schedlint.model.workload.Installer;
import java.util.List;

/** Explains how the order of hooks, waves and dependencies stands in a workload's way. */
final class ApplyOrderFindings {
    private static final String FIELD = "metadata.annotations";

    private ApplyOrderFindings() {}

    /** @param absent objects that the workload needs; the first one decides the explanation */
    static Finding ofAbsent(ApplyOrder order, ObjectKey workload, List<ObjectKey> absent) {
        ObjectKey first = absent.get(0);
        Installer own = order.hook(workload).installer();
        Installer other = order.hook(first).installer();
        String names = Prose.list(absent.stream().map(ApplyOrderFindings::name).toList());
        String event = order.isUpgrade(workload) ? "upgrade" : "install";
        Code code = other.tool() == Installer.Tool.HELM ? Code.HELM_HOOK : Code.APPLY_ORDER;
        if (order.phase(first) == Phase.APART) {
            return warning(
                    code,
                    name(first) + " is a hook that is not applied together with this workload",
                    "remove the hook annotation from " + name(first));
        }
        if (order.isDeletedBefore(first, workload)) {
            return warning(
                    code,
                    name(first)
                            + " is a hook with the delete policy hook-succeeded, so Helm deletes it before it creates this workload",
                    "remove hook-succeeded from its helm.sh/hook-delete-policy, or make it an ordinary object");
        }
        if (!own.key().equals(other.key())) {
            return warning(
                    Code.APPLY_ORDER,
                    "%1$s applies %2$s only once %3$s is ready, and %3$s waits for this workload"
                            .formatted(name(other.key()), names, name(own.key())),
                    "move %s into %s or into one of its dependencies, or change dependsOn"
                            .formatted(names, name(own.key())));
        }
        if (own.tool() == Installer.Tool.ARGO_CD) {
            return warning(
                    code,
                    "this workload is %s, and Argo CD applies %s (%s) only after the workload finishes or is healthy"
                            .formatted(step(order, workload), names, step(order, first)),
                    order.phase(workload) == Phase.BEFORE
                            ? "make " + names + " a PreSync hook too, in the same or an earlier sync-wave"
                            : "apply " + names + " in the same or an earlier phase and sync-wave");
        }
        if (order.phase(workload) == Phase.RELEASE) {
            return warning(
                    code,
                    "Helm waits for this workload to be ready before it creates the post-%s hook %s"
                            .formatted(event, names),
                    "remove the hook annotation from " + name(first));
        }
        String hook = (order.phase(workload) == Phase.BEFORE ? "pre-" : "post-") + event;
        String message =
                "this is a %s hook, and Helm creates %s only after the hook has finished".formatted(hook, names);
        return order.phase(workload).compareTo(order.phase(first)) >= 0
                ? warning(
                        code,
                        message + ", since hooks run by weight and then by name",
                        "give " + names + " a lower helm.sh/hook-weight")
                : warning(
                        code,
                        message,
                        "make %s a %s hook too, with a lower helm.sh/hook-weight, or make this hook post-%s"
                                .formatted(names, hook, event));
    }

    static Finding ofHeldBack(ApplyOrder order, ObjectKey workload, ObjectKey stuck) {
        Installer own = order.hook(workload).installer();
        return warning(
                Code.APPLY_ORDER,
                "%1$s applies this workload only after %2$s has finished or is healthy, but %2$s will never run"
                        .formatted(own.key().name().isEmpty() ? "Argo CD" : name(own.key()), name(stuck)),
                "fix " + name(stuck));
    }

    static Finding ofApart(Hook hook) {
        if (hook.installer().tool() == Installer.Tool.ARGO_CD) {
            return new Finding(
                    Code.APPLY_ORDER,
                    Severity.NOTE,
                    FIELD,
                    "Argo CD does not run this hook in a successful sync, so it does not affect the overall result",
                    "its verdict matters only if it runs when a sync fails or the Application is deleted");
        }
        return hook.onInstall().isEmpty()
                ? new Finding(
                        Code.HELM_HOOK,
                        Severity.NOTE,
                        FIELD,
                        "Helm does not run this hook on install or upgrade, so it does not affect the overall result",
                        "its verdict matters for helm test, rollback or uninstall")
                : new Finding(
                        Code.HELM_HOOK,
                        Severity.NOTE,
                        FIELD,
                        "Helm runs this hook only on install, and the release is already installed, so it does not affect the overall result",
                        "its verdict matters when the release is installed again");
    }

    private static String step(ApplyOrder order, ObjectKey key) {
        int wave = order.hook(key).weight();
        return order.phase(key) == Phase.RELEASE
                ? "in sync-wave " + wave
                : (order.phase(key) == Phase.BEFORE ? "a PreSync hook" : "a PostSync hook")
                        + (wave == 0 ? "" : " in sync-wave " + wave);
    }

    static String name(ObjectKey key) {
        return key.kind().title() + " " + key.name();
    }

    private static Finding warning(Code code, String message, String hint) {
        return new Finding(code, Severity.WARNING, FIELD, message, hint);
    }
}
