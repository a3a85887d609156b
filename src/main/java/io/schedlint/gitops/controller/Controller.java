package io.schedlint.gitops.controller;

import io.schedlint.gitops.build.Manifests;
import io.schedlint.gitops.build.RenderedObject;

/** What Flux or Argo CD does with one kind of installer. */
public interface Controller {
    /** @throws InputException if nothing of it can be rendered */
    Manifests render(RenderedObject installer, RenderContext context);

    SyncPolicy policy(RenderedObject installer);

    /** What becomes of one of the objects that it renders. */
    default Treatment treatment(RenderedObject object) {
        return Treatment.ORDINARY;
    }

    /**
     * @param isApplied the controller does not skip it
     * @param isOnlyCreated the controller leaves it alone if it exists
     * @param isPrunable it is not marked to be kept
     */
    record Treatment(boolean isApplied, boolean isOnlyCreated, boolean isPrunable) {
        static final Treatment ORDINARY = new Treatment(true, false, true);
    }
}
