package io.schedlint.gitops.controller;

import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Installer;
import java.util.List;

/**
 * How an installer applies what it renders.
 *
 * @param destination the name or URL of another cluster; empty for the one that the installer is in
 * @param prunes it deletes what leaves its manifests
 * @param cascades its objects are deleted with it
 * @param forces it replaces an object whose immutable fields change
 * @param waits it is ready only once all of its objects are healthy
 * @param healthChecks otherwise, the objects that it waits for
 */
public record SyncPolicy(
        Installer.Tool tool,
        String destination,
        boolean isSuspended,
        boolean prunes,
        boolean cascades,
        boolean forces,
        boolean waits,
        List<ObjectKey> healthChecks,
        List<ObjectKey> dependsOn) {
    /** For the objects that the user named, and for an installer that no controller here can render. */
    public static final SyncPolicy NONE =
            new SyncPolicy(Installer.Tool.KUSTOMIZE, "", false, false, false, false, false, List.of(), List.of());
}
