package io.schedlint.gitops;

import io.schedlint.gitops.build.Manifests;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.controller.Controller;
import io.schedlint.gitops.controller.SyncPolicy;
import io.schedlint.model.ObjectKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One Kustomization, HelmRelease, Application or ApplicationSet, and what came of it.
 *
 * @param parent the installer that applies it; null for one that the user named
 */
record InstallerRun(
        RenderedObject installer,
        @Nullable InstallerRun parent,
        Controller controller,
        SyncPolicy policy,
        Target target,
        Manifests manifests) {
    /** Where its objects go. */
    enum Target {
        JUDGED_CLUSTER,
        /** The cluster that Argo CD runs in, if another is judged. It is searched only for Applications. */
        ARGO_CD_CLUSTER,
        OTHER_CLUSTER
    }

    ObjectKey key() {
        return installer.key();
    }

    InstallerRun with(Manifests rendered) {
        return new InstallerRun(installer, parent, controller, policy, target, rendered);
    }

    boolean isActive() {
        return target != Target.OTHER_CLUSTER && !policy.isSuspended();
    }

    /** Itself, its parent, and so on. */
    List<InstallerRun> lineage() {
        List<InstallerRun> lineage = new ArrayList<>();
        for (InstallerRun run = this; run != null; run = run.parent) {
            lineage.add(run);
        }
        return lineage;
    }
}
