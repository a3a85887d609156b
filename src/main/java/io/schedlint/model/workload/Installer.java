package io.schedlint.model.workload;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.util.Set;

/**
 * The Helm release, Flux Kustomization or Argo CD Application that applies an object.
 *
 * @param waitsForHealth Helm runs its post-install hooks only once the workloads are ready, as it does with {@code --wait}
 * @param after the installers and workloads that must be healthy before this one applies anything
 * @param unseenValues says which optional values the cluster may have and the input does not; empty if there are none
 */
public record Installer(ObjectKey key, Tool tool, boolean waitsForHealth, Set<ObjectKey> after, String unseenValues) {
    public static final Kind RELEASE = new Kind("", "Release");
    public static final Kind HELM_RELEASE = new Kind("helm.toolkit.fluxcd.io", "HelmRelease");
    public static final Kind KUSTOMIZATION = new Kind("kustomize.toolkit.fluxcd.io", "Kustomization");
    public static final Kind RESOURCE_SET = new Kind("fluxcd.controlplane.io", "ResourceSet");
    public static final Kind APPLICATION = new Kind("argoproj.io", "Application");
    public static final Kind APPLICATION_SET = new Kind("argoproj.io", "ApplicationSet");

    /** The kinds of objects that install other manifests. */
    public static final Set<Kind> KINDS =
            Set.of(HELM_RELEASE, KUSTOMIZATION, RESOURCE_SET, APPLICATION, APPLICATION_SET);

    public enum Tool {
        HELM,
        /** Flux's kustomize-controller, which knows no hooks. */
        KUSTOMIZE,
        ARGO_CD
    }

    /** For input that is one release and does not say what it is called. */
    public static Installer unnamed(Tool tool) {
        return new Installer(ObjectKey.of(RELEASE, ""), tool, false, Set.of(), "");
    }
}
