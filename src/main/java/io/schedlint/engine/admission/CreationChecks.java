package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.security.PodSecurity;
import io.schedlint.engine.refusal.PodSecurityViolation;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.HostPort;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.policy.ServiceAccount;
import io.schedlint.model.workload.Workload;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the reasons, other than resources, why the API server would reject a fully defaulted pod. */
final class CreationChecks {
    private static final String DEFAULT_ACCOUNT = "default";

    private final ClusterView view;
    private final Workload workload;
    private final Pod pod;
    private final List<Refusal> refusals;

    CreationChecks(ClusterView view, Workload workload, Pod pod, List<Refusal> refusals) {
        this.view = view;
        this.workload = workload;
        this.pod = pod;
        this.refusals = refusals;
    }

    void atTheApiServer() {
        String account = workload.template().traits().serviceAccount();
        // "default" always exists. A snapshot with no ServiceAccounts at all is assumed not to have exported them.
        if (!account.isEmpty()
                && !account.equals(DEFAULT_ACCOUNT)
                && view.find(new ObjectKey(Kind.SERVICE_ACCOUNT, pod.namespace(), account), ServiceAccount.class)
                        == null
                && view.count(Kind.SERVICE_ACCOUNT) > 0) {
            refusals.add(new Refusal.Missing(Kind.SERVICE_ACCOUNT, account));
        }
        Namespace namespace = view.namespace(pod.namespace());
        if (namespace.deleting()) {
            refusals.add(new Refusal.NamespaceDeleted());
        }
        List<PodSecurityViolation> breaches = PodSecurity.breaches(workload, namespace, view.version());
        if (!breaches.isEmpty()) {
            refusals.add(new Refusal.Insecure(namespace.labels().getOrDefault(PodSecurity.LABEL, ""), breaches, false));
        }
        refusals.addAll(PlatformRules.refusals(view, workload, pod));
        workload.template().traits().flaws().forEach(flaw -> refusals.add(new Refusal.InvalidField(flaw)));
        checkValidity();
    }

    private void checkValidity() {
        PodSpec spec = pod.spec();
        if (!spec.nodeRules().nodeName().isEmpty() && !spec.schedulingGates().isEmpty()) {
            refusals.add(new Refusal.NodeNameWithGates());
        }
        if (!spec.hostNetwork()) {
            return;
        }
        Set<HostPort> held = new HashSet<>();
        spec.sizing().containers().stream()
                .flatMap(container -> container.hostPorts().stream())
                .filter(port -> port.address().isEmpty() && !held.add(port))
                .limit(1)
                .forEach(port -> refusals.add(new Refusal.RepeatedHostPort(port)));
    }
}
