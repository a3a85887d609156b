package io.schedlint.advice.creation;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.RequestShare;
import io.schedlint.advice.text.Prose;
import io.schedlint.advice.volumes.ClaimCauses;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.model.Kind;
import io.schedlint.model.NearMiss;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.pod.SecuritySettings;
import io.schedlint.model.result.Code;
import io.schedlint.model.storage.CsiDriver;
import io.schedlint.model.storage.CsiNode;
import io.schedlint.model.workload.PatchBuilder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Explains why a kubelet would not start a pod that is bound to its node. */
final class KubeletCauses {
    private KubeletCauses() {}

    /** Returns null for a refusal of another kind. */
    static @Nullable Cause of(Evidence evidence, Refusal refusal) {
        if (refusal instanceof Refusal.OtherSystem other) {
            return SystemCauses.of(evidence, other.os())
                    .saying(
                            "the pod's spec.os is %s, but the scheduler ignores that field and may choose %s, whose kubelet refuses the pod"
                                    .formatted(other.os(), evidence.names(other.nodes())));
        }
        if (refusal instanceof Refusal.Unmountable unmountable) {
            return new ClaimCauses(evidence, unmountable.mount()).onNamedNode();
        }
        if (refusal instanceof Refusal.RootUser root) {
            return rootUser(evidence, root.user());
        }
        if (refusal instanceof Refusal.UnsafeSysctl sysctl) {
            return sysctl(evidence, sysctl);
        }
        if (refusal instanceof Refusal.InlineDriverMissing missing) {
            return inlineDriver(evidence, missing);
        }
        return refusal instanceof Refusal.SeveralGpuShares shares ? gpuShares(evidence, shares) : null;
    }

    private static Cause rootUser(Evidence evidence, SecuritySettings.User user) {
        String field = evidence.field(user.path());
        RequestShare container = container(evidence, user.container());
        boolean isOwn = !user.path().startsWith("securityContext");
        return Cause.of(Code.RUN_AS_NON_ROOT, field)
                .involving(user.container())
                .saying("the kubelet does not start %s: it %s 0, but runAsNonRoot is true"
                        .formatted(container.title(), isOwn ? "has runAsUser" : "inherits the pod's runAsUser"))
                .hint("allow the container to run as root", "use another runAsUser")
                .curedBy(fix -> fix.concede(
                        "set runAsNonRoot: false for " + container.title(),
                        "the container runs as root",
                        fix.patch()
                                .set(
                                        container
                                                .pointer()
                                                .replaceFirst("/resources$", "/securityContext/runAsNonRoot"),
                                        false)));
    }

    private static Cause sysctl(Evidence evidence, Refusal.UnsafeSysctl sysctl) {
        String field = evidence.field("securityContext/sysctls/" + sysctl.index());
        Cause cause = Cause.of(Code.SYSCTL_FORBIDDEN, field)
                .involving(sysctl.name())
                .curedBy(fix -> fix.concede(
                        "remove the sysctl " + sysctl.name(),
                        "the pod runs without that setting",
                        fix.patch().removeEntry(field)));
        return sysctl.isOfTheNode()
                ? cause.saying(
                                "the kubelet refuses the pod: the sysctl %s belongs to the whole node, so no pod may set it"
                                        .formatted(sysctl.name()))
                        .hint(
                                "remove the sysctl from the pod",
                                "set it on the nodes or from a privileged init container")
                : cause.saying("the kubelet refuses the unsafe sysctl %s unless its allowedUnsafeSysctls lists it"
                                .formatted(sysctl.name()))
                        .hint("remove the sysctl", "allow it in the kubelet configuration, which schedlint cannot see");
    }

    private static Cause inlineDriver(Evidence evidence, Refusal.InlineDriverMissing missing) {
        String driver = missing.driver();
        boolean isAnywhere = !evidence.view().storage().isOnNoNode(driver);
        String meant = isAnywhere
                ? null
                : NearMiss.misspelt(
                        driver,
                        evidence.view().list(Kind.CSI_DRIVER, "", CsiDriver.class).stream()
                                .map(CsiDriver::name)
                                .filter(name -> !name.equals(driver))
                                .toList());
        String nodes = evidence.names(missing.nodes());
        return Cause.of(Code.DRIVER_MISSING, evidence.field("volumes"))
                .involving(driver)
                .saying(
                        isAnywhere
                                ? "the scheduler may choose %s, where the driver %s has not registered, so the pod's inline volume cannot be mounted there"
                                        .formatted(nodes, driver)
                                : "the pod's inline volume cannot be mounted, because no node has registered the driver "
                                        + driver)
                .hint(
                        isAnywhere
                                ? "check that the driver's DaemonSet selects those nodes and tolerates their taints, or keep the pod off them"
                                : Prose.didYouMean(meant, "install that driver"))
                .curedBy(fix -> {
                    if (meant == null) {
                        fix.inCluster(
                                "run the driver %s on %s".formatted(driver, nodes), view -> registered(view, missing));
                    }
                });
    }

    private static ClusterView registered(ClusterView view, Refusal.InlineDriverMissing missing) {
        ViewEditor editor = view.edit();
        missing.nodes().stream().filter(node -> node < view.nodes().size()).forEach(node -> {
            String name = view.nodes().node(node).name();
            CsiNode before = view.find(ObjectKey.of(Kind.CSI_NODE, name), CsiNode.class);
            Map<String, Integer> drivers = new HashMap<>(before == null ? Map.of() : before.attachLimits());
            drivers.put(missing.driver(), Integer.MAX_VALUE);
            editor.put(new CsiNode(name, drivers));
        });
        return editor.build();
    }

    private static Cause gpuShares(Evidence evidence, Refusal.SeveralGpuShares shares) {
        RequestShare container = container(evidence, shares.container());
        return Cause.of(Code.GPU_SHARING, container.pointer())
                .involving(shares.resource())
                .saying(
                        "%s asks for %s of %s, but the scheduler may choose %s, where nvidia.com/gpu.sharing-strategy is mps and the device plugin refuses more than one"
                                .formatted(
                                        container.title(),
                                        shares.shares(),
                                        shares.resource(),
                                        evidence.names(shares.nodes())))
                .hint(
                        "ask for one share",
                        "select nodes whose GPUs are not shared, or split the GPUs into fewer replicas")
                .curedBy(fix -> {
                    PatchBuilder patch = fix.patch();
                    container.setRequest(patch, shares.resource(), Quantity.of(1));
                    fix.concede(
                            "ask for 1 of %s in %s".formatted(shares.resource(), container.title()),
                            "the container gets one share of a GPU's memory and compute",
                            patch);
                });
    }

    private static RequestShare container(Evidence evidence, String name) {
        return RequestShare.containers(evidence).stream()
                .filter(share -> share.admitted().name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
