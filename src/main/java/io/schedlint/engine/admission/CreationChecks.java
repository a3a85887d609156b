package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.admission.security.PodSecurity;
import io.schedlint.engine.refusal.PodSecurityViolation;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.filter.volume.Mount;
import io.schedlint.filter.volume.Volumes;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.HostPort;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.policy.PriorityClass;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.policy.ServiceAccount;
import io.schedlint.model.workload.Workload;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the reasons, other than resources, why the API server or a kubelet would reject a fully defaulted pod. */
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
        List<PodSecurityViolation> breaches = PodSecurity.breaches(workload, namespace, view.version());
        if (!breaches.isEmpty()) {
            refusals.add(new Refusal.Insecure(namespace.labels().getOrDefault(PodSecurity.LABEL, ""), breaches));
        }
        checkCriticalPriority();
        workload.template().traits().flaws().forEach(flaw -> refusals.add(new Refusal.InvalidField(flaw)));
        checkValidity();
    }

    void atTheKubelet() {
        String os = workload.template().traits().os();
        NodeRules rules = pod.spec().nodeRules();
        if (!os.isEmpty()) {
            NodeTable nodes = view.idle().nodes();
            NodeSet open = rules.nodeName().isEmpty()
                    ? nodes.selectedBy(rules).minus(nodes.taintedFor(rules))
                    : nodes.matchingName(Requirement.equal("", rules.nodeName()));
            NodeSet others = open.within(nodes.label(Labels.OS).labelled())
                    .minus(nodes.matching(Requirement.equal(Labels.OS, os)));
            boolean hasNoOther = others.equals(open)
                    && (view.pools().isEmpty() || rules.nodeSelector().containsKey(Labels.OS))
                    && rules.tolerations()
                            .containsAll(
                                    view.additionsPossibleIn(pod.namespace()).tolerations());
            if (!others.isEmpty()) {
                refusals.add(new Refusal.OtherSystem(
                        os,
                        others,
                        hasNoOther && !view.platform().hasFakeNodes()
                                ? Refusal.Weight.LASTING
                                : Refusal.Weight.LIKELY));
            }
        }
        int named = view.nodes().number(rules.nodeName());
        if (named >= 0 && !pod.spec().volumes().isEmpty()) {
            Volumes volumes = new Volumes(view);
            volumes.prepare(pod);
            volumes.mounts().stream()
                    .filter(mount -> !isMountable(mount, view.nodes().node(named)))
                    .forEach(mount -> refusals.add(new Refusal.Unmountable(mount)));
        }
    }

    private boolean isMountable(Mount mount, Node node) {
        if (mount.state() == Mount.State.DELAYED) {
            return !mount.existingClaim().selectedNode().isEmpty()
                    || view.storage().reservedFor(mount.existingClaim().key()) != null;
        }
        return mount.volume() == null
                ? mount.state() == Mount.State.PROVISIONING
                : mount.volume().isReachableFrom(node);
    }

    private void checkCriticalPriority() {
        String name = pod.spec().priority().className();
        if (PriorityClass.BUILT_IN.containsKey(name)
                && !pod.namespace().equals("kube-system")
                && view.nodes().labelKeys().contains("cloud.google.com/gke-nodepool")
                && view.list(Kind.RESOURCE_QUOTA, pod.namespace(), Quota.class).stream()
                        .flatMap(quota -> quota.scopes().stream())
                        .noneMatch(scope -> scope.key().equals("PriorityClass") && scope.accepts(name))) {
            refusals.add(new Refusal.Critical(name));
        }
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
