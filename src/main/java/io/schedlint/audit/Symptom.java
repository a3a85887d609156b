package io.schedlint.audit;

import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Severity;
import java.util.List;

/** A sign in the cluster that a workload is stuck. It is reported even if the engine finds no fault. */
enum Symptom {
    TURNED_DOWN(
            "the scheduler rejected a pod that, as far as schedlint can see, would fit now",
            "the scheduler tries again within five minutes; if the pod stays Pending, rely on the message that the scheduler recorded"),
    NOT_TRIED(
            "a pod has had no node for over a minute, and the scheduler has not reported on it",
            "check that the scheduler is running"),
    STILL_NOMINATED(
            "a pod has waited for over a minute for the pods that it preempts to terminate",
            "look for pods that are Terminating on its nominated node"),
    NOT_STARTED(
            "a pod has a node, and has not started there after a minute",
            "this is not a scheduling problem: kubectl describe pod shows the kubelet's events"),
    REFUSED(
            "the API server refuses the pods for a reason other than scheduling",
            "see the message that the controller recorded"),
    SHORT(
            "the controller has fewer pods than it wants, for a reason that schedlint cannot see",
            "see the controller's events with kubectl describe, or run schedlint explain --server-dry-run to ask the API server whether it accepts the pod"),
    OUT_OF_TURN(
            "the controller creates its pods in order, and waits for one that is not ready",
            "find out why that pod is not ready, or set podManagementPolicy to Parallel"),
    NOT_GONE(
            "the controller waits for a pod that is terminating on an unreachable node",
            "bring the node back, or delete the Node once you are sure that the machine is off"),
    UNTOUCHED(
            "no controller has acted on the workload, although it is over a minute old",
            "check that the controller manager is running"),
    NO_NEW_POD(
            "the controller has created no pod from the new template",
            "see the controller's events with kubectl describe, or run schedlint explain --server-dry-run to ask the API server whether it accepts the pod");

    final String message;
    private final String hint;

    Symptom(String message, String hint) {
        this.message = message;
        this.hint = hint;
    }

    Finding finding() {
        return new Finding(Code.VIEW_INCOMPLETE, Severity.WARNING, "", message, hint, List.of(name()));
    }
}
