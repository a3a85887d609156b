package io.schedlint.render;

import io.schedlint.model.result.Judgement;

/** A fix in the terms of a chart or a kustomization, or the reason why there is none. */
public sealed interface Translation permits SourceFix, Translation.Failure {
    sealed interface Failure extends Translation {}

    /** No value of the chart changes the field, so the template has to be edited. */
    record NoValue(String template) implements Failure {}

    /** The value would hold the name that Helm gives to a release without one. */
    record NeedsReleaseName() implements Failure {}

    /** Neither an edit of a file in the folder nor a new patch in the kustomization makes the change. */
    record NoEdit(String folder, String kustomization) implements Failure {}

    /** No edit of the GitOps repository was found that makes the change. */
    record NoEditInRepository(String file) implements Failure {}

    /** Each trial renders and judges a whole repository, so only the first few are made. */
    record TooManyTrials() implements Failure {}

    /** With the change, what is rendered is not valid input. */
    record InvalidOutput(String error) implements Failure {}

    /** With the change, more or fewer workloads are rendered. */
    record OtherWorkloads() implements Failure {}

    /** With the change, the workload still does not run, or another one gets a worse verdict. */
    record DoesNotRun(Judgement judgement) implements Failure {}
}
