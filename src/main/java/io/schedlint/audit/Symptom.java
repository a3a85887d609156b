package io.schedlint.audit;

import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Severity;
import java.util.List;

/** A sign in the cluster that a workload is stuck. It is reported even if the engine finds no fault. */
enum Symptom {
    TURNED_DOWN(
            "the scheduler turned a pod down that would fit now, by all that schedlint can see",
            "the scheduler tries again within five minutes; if it stays Pending, go by the recorded message"),
    NOT_TRIED(
            "a pod has had no node for over a minute, and the scheduler has said nothing about it",
            "check that the scheduler is running"),
    STILL_NOMINATED(
            "a pod has waited for over a minute for the pods that it preempts to go",
            "look for pods that are Terminating on its nominated node"),
    NOT_STARTED(
            "a pod has a node, and has not started there after a minute",
            "this is not about scheduling: kubectl describe pod shows the kubelet's events"),
    REFUSED("the API server refuses the pods for a reason other than scheduling", "go by the recorded message"),
    SHORT(
            "the controller has fewer pods than it wants, for a reason that schedlint cannot see",
            "kubectl describe shows its events; explain --server-dry-run asks the API server about its pod"),
    OUT_OF_TURN(
            "the controller makes its pods in order, and waits for one that is not ready",
            "find out why that pod is not ready, or set podManagementPolicy to Parallel"),
    NOT_GONE(
            "the controller waits for a pod that is terminating on a node that does not answer",
            "bring the node back, or delete the Node once the machine is surely off"),
    UNTOUCHED(
            "no controller has acted on it, although it is over a minute old",
            "check that the controller manager is running"),
    NO_NEW_POD(
            "the controller has made no pod from the new template",
            "kubectl describe shows its events; explain --server-dry-run asks the API server about its pod");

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
