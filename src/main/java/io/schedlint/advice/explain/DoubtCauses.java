package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.words.Prose;
import io.schedlint.engine.Doubts;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.result.Code;
import java.util.stream.Collectors;

/** Explains what keeps the verdict from being certain. */
final class DoubtCauses {
    private DoubtCauses() {}

    static void explain(Inquiry inquiry) {
        Doubts doubts = inquiry.assessment().doubts();
        PodSpec spec = inquiry.pod().spec();
        if (doubts.otherScheduler()) {
            add(
                    inquiry,
                    Code.OTHER_SCHEDULER,
                    inquiry.field("schedulerName"),
                    "the pod is placed by " + spec.schedulerName() + ", whose rules are not known here",
                    "if that is the default scheduler under another name, list it under schedulerNames in schedlint's settings");
        }
        if (doubts.gated()) {
            add(
                    inquiry,
                    Code.SCHEDULING_GATES,
                    inquiry.field("schedulingGates"),
                    "the pod is not tried while it has the scheduling "
                            + Prose.agreeing(spec.schedulingGates().size(), "gate ", "gates ")
                            + Prose.list(spec.schedulingGates()),
                    "whatever manages the gate decides when, and may change, where it runs");
        }
        if (doubts.resourceClaims()) {
            add(
                    inquiry,
                    Code.RESOURCE_CLAIMS,
                    inquiry.field("resourceClaims"),
                    "whether the devices of its resource claims can be allocated is not checked",
                    "if the pod stays Pending, read the status of its ResourceClaims");
        }
        if (!doubts.unreadable().isEmpty()) {
            add(
                    inquiry,
                    Code.VIEW_INCOMPLETE,
                    "",
                    "the answer depends on what could not be read: "
                            + doubts.unreadable().stream().map(Kind::title).collect(Collectors.joining(", ")),
                    "allow schedlint to list those kinds");
        } else if (doubts.noNodes()) {
            add(
                    inquiry,
                    Code.VIEW_INCOMPLETE,
                    "",
                    "the cluster has no nodes to judge by",
                    "check that this is the cluster or snapshot that you meant");
        }
        Assumptions cure = inquiry.assessment().cure();
        if (cure != null) {
            explainCure(inquiry, cure);
        }
    }

    private static void explainCure(Inquiry inquiry, Assumptions cure) {
        String declare = "if that happens to this pod too, declare it under podAdditions in schedlint's settings";
        String field = inquiry.workload().source().spec();
        switch (cure.doubt()) {
            case NAMESPACE_SELECTOR_IS_OFF ->
                add(
                        inquiry,
                        Code.POD_ALTERED,
                        field,
                        "that holds only if the API server applies the namespace's node-selector annotation, which it does not by default",
                        "set podNodeSelector to true or false in schedlint's settings");
            case TOLERATIONS_ARE_INJECTED ->
                add(
                        inquiry,
                        Code.POD_ALTERED,
                        field,
                        "running pods carry tolerations that their templates lack, and with those this pod would do better",
                        declare);
            case SELECTOR_IS_INJECTED ->
                add(
                        inquiry,
                        Code.POD_ALTERED,
                        field,
                        "running pods carry a node selector that their templates lack, and with it this pod would do better",
                        declare);
            case SCHEDULER_IS_INJECTED ->
                add(
                        inquiry,
                        Code.POD_ALTERED,
                        field,
                        "running pods are handed to " + cure.additions().schedulerName()
                                + " although their templates do not say so, and its rules are not known here",
                        declare);
            case ANOTHER_LIMIT_RANGE_IS_FIRST ->
                add(
                        inquiry,
                        Code.POD_ALTERED,
                        field,
                        "the namespace's LimitRanges give different defaults, and the API server takes them in no fixed order",
                        "state the requests and limits, or keep one LimitRange");
            case NONE -> {}
        }
    }

    private static void add(Inquiry inquiry, Code code, String pointer, String message, String hint) {
        inquiry.add(new Cause(code, Weight.PASSING, pointer, message, hint));
    }
}
