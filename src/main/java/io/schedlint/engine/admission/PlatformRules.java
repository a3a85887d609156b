package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.admission.security.PodSecurity;
import io.schedlint.engine.admission.security.Sysctls;
import io.schedlint.engine.refusal.PodSecurityViolation;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.SecuritySettings;
import io.schedlint.model.policy.IdRanges;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.policy.PriorityClass;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.policy.SccGrant;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.ManifestField;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a platform's API server refuses by default. That configuration is hidden, so none of these rules proves anything. */
final class PlatformRules {
    private static final List<Function<PlatformRules, @Nullable Refusal>> RULES = List.of(
            PlatformRules::gkeCriticalPriority, PlatformRules::openShiftIdRanges, PlatformRules::talosPodSecurity);

    private static final String KUBE_SYSTEM = "kube-system";

    /** OpenShift applies no security context constraints in these namespaces. */
    private static final Set<String> UNCONSTRAINED =
            Set.of("default", KUBE_SYSTEM, "kube-public", "openshift", "openshift-infra", "openshift-node");

    /** Every range that OpenShift assigns by default lies within this one. */
    private static final IdRanges ASSIGNABLE = IdRanges.parse("1000000000-1999999999");

    private final ClusterView view;
    private final Workload workload;
    private final Pod pod;
    private final Namespace namespace;

    private PlatformRules(ClusterView view, Workload workload, Pod pod) {
        this.view = view;
        this.workload = workload;
        this.pod = pod;
        namespace = view.namespace(pod.namespace());
    }

    static List<Refusal> refusals(ClusterView view, Workload workload, Pod pod) {
        PlatformRules subject = new PlatformRules(view, workload, pod);
        return RULES.stream()
                .map(rule -> rule.apply(subject))
                .filter(Objects::nonNull)
                .toList();
    }

    private @Nullable Refusal gkeCriticalPriority() {
        String name = pod.spec().priority().className();
        boolean isRefused = PriorityClass.BUILT_IN.containsKey(name)
                && !pod.namespace().equals(KUBE_SYSTEM)
                && view.nodes().labelKeys().contains("cloud.google.com/gke-nodepool")
                && view.list(Kind.RESOURCE_QUOTA, pod.namespace(), Quota.class).stream()
                        .flatMap(quota -> quota.scopes().stream())
                        .noneMatch(scope -> scope.key().equals("PriorityClass") && scope.accepts(name));
        return isRefused ? new Refusal.Critical(name) : null;
    }

    /** A pod with a user namespace of its own falls under another constraint, which has other ranges. */
    private @Nullable Refusal openShiftIdRanges() {
        boolean isConstrained =
                (!namespace.userIds().isEmpty() || view.nodes().labelKeys().contains("node.openshift.io/os_id"))
                        && !UNCONSTRAINED.contains(namespace.name())
                        && !Set.of("0", "1").contains(namespace.labels().getOrDefault("openshift.io/run-level", ""))
                        && !pod.spec().security().hasOwnUsers()
                        && workload.source().isExact();
        List<Refusal.IdsOutOfRange.Id> ids = isConstrained ? idsOutOfRange(pod) : List.of();
        return ids.isEmpty()
                        || isGrantedAnotherConstraint()
                        || RunningPods.anyIn(view, namespace.name(), this::hasAnotherConstraint)
                ? null
                : new Refusal.IdsOutOfRange(ids);
    }

    private List<Refusal.IdsOutOfRange.Id> idsOutOfRange(Pod subject) {
        SecuritySettings security = subject.spec().security();
        Stream<Refusal.IdsOutOfRange.Id> users = security.users().stream()
                .map(user -> new Refusal.IdsOutOfRange.Id(user.path(), user.id(), namespace.userIds()));
        Refusal.IdsOutOfRange.Id group = new Refusal.IdsOutOfRange.Id(
                "securityContext/fsGroup",
                security.fsGroup(),
                namespace.groupIds().orElse(namespace.userIds()));
        return Stream.concat(users.distinct(), Stream.of(group))
                .filter(id ->
                        id.value() >= 0 && !id.allowed().orElse(ASSIGNABLE).contains(id.value()))
                .toList();
    }

    /** Whoever names a constraint in the template is taken to have the right to it. */
    private boolean isGrantedAnotherConstraint() {
        Manifest manifest = workload.manifest();
        String pointer = workload.source().template() + "/metadata/annotations/openshift.io~1required-scc";
        if (manifest != null && isWider(ManifestField.of(manifest, pointer).text())) {
            return true;
        }
        return SccGrant.KINDS.stream()
                .anyMatch(kind -> Stream.of(namespace.name(), "")
                        .anyMatch(
                                scope -> !view.list(kind, scope, SccGrant.class).isEmpty()));
    }

    private boolean hasAnotherConstraint(Pod running) {
        SecuritySettings security = running.spec().security();
        // A snapshot of an earlier release has neither the namespace's range nor the ids of its pods.
        boolean isUnknown = namespace.userIds().isEmpty() && security.users().isEmpty();
        return isUnknown
                || isWider(security.constraint())
                || (!security.hasOwnUsers() && !idsOutOfRange(running).isEmpty());
    }

    /** The constraints named restricted and hostnetwork keep a pod to its namespace's ids. */
    private static boolean isWider(String constraint) {
        return !constraint.isEmpty() && !constraint.startsWith("restricted") && !constraint.startsWith("hostnetwork");
    }

    /** Talos enforces baseline wherever a namespace has no level of its own, and exempts kube-system. */
    private @Nullable Refusal talosPodSecurity() {
        if (namespace.labels().containsKey(PodSecurity.LABEL)
                || namespace.name().equals(KUBE_SYSTEM)
                || !isTalos()) {
            return null;
        }
        List<PodSecurityViolation> breaches = PodSecurity.breaches(
                workload, namespace.withLabel(PodSecurity.LABEL, PodSecurity.BASELINE), view.version());
        return breaches.isEmpty() || RunningPods.anyIn(view, namespace.name(), this::exceedsBaseline)
                ? null
                : new Refusal.Insecure(PodSecurity.BASELINE, breaches, true);
    }

    /** Talos configures the API server only if it runs the control plane, for which any one of its nodes can stand. */
    private boolean isTalos() {
        NodeTable nodes = view.nodes();
        int node = nodes.label("node-role.kubernetes.io/control-plane")
                .labelled()
                .orElse(nodes.all())
                .first();
        return node >= 0 && nodes.node(node).osImage().startsWith("Talos");
    }

    private boolean exceedsBaseline(Pod running) {
        SecuritySettings security = running.spec().security();
        return security.exceedsBaseline()
                || security.sysctls().stream()
                        .anyMatch(name -> !Sysctls.isSafe(name, view.version().minor()));
    }
}
