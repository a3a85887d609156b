package io.schedlint.webhook;

import io.schedlint.model.settings.Settings;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which requests the settings exempt, and which users are controllers. */
final class Requesters {
    static final String SERVICE_ACCOUNT = "system:serviceaccount:";
    private static final String KUBE_SYSTEM = SERVICE_ACCOUNT + "kube-system:";
    /** These are listed one by one, because people and deploy tools have ServiceAccounts in kube-system too. */
    private static final Set<String> KUBERNETES_CONTROLLERS = Set.of(
            "system:kube-controller-manager",
            KUBE_SYSTEM + "deployment-controller",
            KUBE_SYSTEM + "replicaset-controller",
            KUBE_SYSTEM + "replication-controller",
            KUBE_SYSTEM + "statefulset-controller",
            KUBE_SYSTEM + "daemon-set-controller",
            KUBE_SYSTEM + "job-controller",
            KUBE_SYSTEM + "cronjob-controller",
            KUBE_SYSTEM + "generic-garbage-collector",
            KUBE_SYSTEM + "persistent-volume-binder");

    /** Matches Kueue's ServiceAccount in any namespace, and with any Helm release prefix. */
    private static final Pattern KUEUE = Pattern.compile(SERVICE_ACCOUNT + "[^:]+:[^:]*kueue[^:]*-controller-manager");

    private final Settings settings;

    Requesters(Settings settings) {
        this.settings = settings;
    }

    /** What makes the request exempt; null if nothing does. */
    @Nullable
    String exemption(ReviewRequest request) {
        if (settings.exemptNamespaces().contains(request.namespace())) {
            return "namespace";
        }
        if (settings.exemptUsers().contains(request.user())) {
            return "user";
        }
        return request.isInAnyGroup(settings.exemptGroups()) ? "group" : null;
    }

    /** A GitOps tool dry-runs a whole stage before it applies any of it, so a quota or class may not exist yet. */
    boolean isReconcilersDryRun(ReviewRequest request) {
        return request.dryRun()
                && (Stream.of(Reconciler.values()).anyMatch(each -> each.fieldManager.equals(request.fieldManager()))
                        || settings.reconcilerFieldManagers().contains(request.fieldManager()));
    }

    static boolean isKueue(String user) {
        return KUEUE.matcher(user).matches();
    }

    boolean isController(String user) {
        return KUBERNETES_CONTROLLERS.contains(user)
                || user.startsWith("system:node:")
                || (user.startsWith(KUBE_SYSTEM) && user.contains("autoscaler"))
                || user.equals(SERVICE_ACCOUNT + "keda:keda-operator")
                || settings.controllerUsers().contains(user);
    }
}
