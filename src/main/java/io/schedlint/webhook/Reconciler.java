package io.schedlint.webhook;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The controllers of Flux and Argo CD that apply workloads, and the kind of object that tells each what to apply. */
public enum Reconciler {
    KUSTOMIZE_CONTROLLER(
            "kustomize-controller",
            "flux-system:kustomize-controller",
            "kustomize.toolkit.fluxcd.io/v1",
            "Kustomization",
            "Flux applies kinds such as NodePool after workloads, and stops at this denial. If the same commit adds what"
                    + " these pods need, move those objects to another Kustomization and list it in this one's dependsOn, or commit the schedlint.io/ignore annotation."),
    HELM_CONTROLLER(
            "helm-controller",
            "flux-system:helm-controller",
            "helm.toolkit.fluxcd.io/v2",
            "HelmRelease",
            "Helm applies kinds such as NodePool after workloads, and this denial fails the release. If the chart adds what"
                    + " these pods need, move those objects to another HelmRelease and list it in this one's dependsOn, or commit the schedlint.io/ignore annotation. If the fix is outside the chart, apply it and run flux reconcile helmrelease --reset."),
    ARGO_CD(
            "argocd-controller",
            "argocd:argocd-application-controller",
            "argoproj.io/v1alpha1",
            "Application",
            "Argo CD applies kinds such as NodePool and PriorityClass after workloads, and starts no later wave after this"
                    + " denial. If the same commit adds what these pods need, give those objects a lower argocd.argoproj.io/sync-wave, or commit the schedlint.io/ignore annotation. If the fix is outside this Application, apply it and sync"
                    + " again.");

    final String fieldManager;

    /** The user that it has in a default install. */
    final String user;

    /** Ends a denial, since the usual advice to annotate the object does not work where git is the source. */
    final String wayPastADenial;

    private final String apiVersion;
    private final String kind;

    Reconciler(String fieldManager, String account, String apiVersion, String kind, String wayPastADenial) {
        this.fieldManager = fieldManager;
        this.user = Requesters.SERVICE_ACCOUNT + account;
        this.apiVersion = apiVersion;
        this.kind = kind;
        this.wayPastADenial = wayPastADenial;
    }

    public String apiVersion() {
        return apiVersion;
    }

    public String kind() {
        return kind;
    }

    /** The reconciler that a request comes from, or says that it comes from: anyone can choose a field manager. */
    static @Nullable Reconciler claimedBy(ReviewRequest request) {
        return Stream.concat(
                        Stream.of(values()).filter(each -> each.user.equals(request.user())),
                        Stream.of(values()).filter(each -> each.fieldManager.equals(request.fieldManager())))
                .findFirst()
                .orElse(null);
    }
}
