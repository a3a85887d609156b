package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.admission.security.Sysctls;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.engine.refusal.Refusal.Weight;
import io.schedlint.filter.volume.Mount;
import io.schedlint.filter.volume.Volumes;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.SecuritySettings;
import io.schedlint.model.storage.CsiDriver;
import io.schedlint.model.storage.CsiNode;
import io.schedlint.model.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The reasons why a kubelet would not start a pod that is bound to its node. The scheduler checks none of them. */
final class KubeletRules {
    private static final List<Function<KubeletRules, List<? extends Refusal>>> RULES = List.of(
            KubeletRules::otherOperatingSystem,
            KubeletRules::unmountableClaims,
            KubeletRules::rootUnderRunAsNonRoot,
            KubeletRules::unsafeSysctls,
            KubeletRules::missingInlineDrivers,
            KubeletRules::severalMpsShares);

    private static final Requirement WINDOWS = Requirement.equal(Labels.OS, "windows");
    private static final Requirement MPS = Requirement.equal("nvidia.com/gpu.sharing-strategy", "mps");
    private static final String SHARED_GPU = Resources.NVIDIA_GPU + ".shared";

    /** How long a new node may take to start its DaemonSet pods, which register the drivers. */
    private static final Duration NODE_START = Duration.ofMinutes(10);

    private final ClusterView view;
    private final Workload workload;
    private final Pod pod;
    private final NodeRules rules;

    private KubeletRules(ClusterView view, Workload workload, Pod pod) {
        this.view = view;
        this.workload = workload;
        this.pod = pod;
        rules = pod.spec().nodeRules();
    }

    static List<Refusal> refusals(ClusterView view, Workload workload, Pod pod) {
        KubeletRules subject = new KubeletRules(view, workload, pod);
        List<Refusal> refusals = new ArrayList<>(0);
        RULES.forEach(rule -> refusals.addAll(rule.apply(subject)));
        return refusals;
    }

    private List<Refusal> otherOperatingSystem() {
        String os = workload.template().traits().os();
        if (os.isEmpty()) {
            return List.of();
        }
        NodeTable nodes = view.idle().nodes();
        NodeSet open = openNodes(nodes);
        NodeSet others =
                open.within(nodes.label(Labels.OS).labelled()).minus(nodes.matching(Requirement.equal(Labels.OS, os)));
        boolean isCertain = others.equals(open)
                && (view.pools().isEmpty() || rules.nodeSelector().containsKey(Labels.OS))
                && rules.tolerations()
                        .containsAll(view.additionsPossibleIn(pod.namespace()).tolerations())
                && !view.platform().hasFakeNodes();
        return others.isEmpty()
                ? List.of()
                : List.of(new Refusal.OtherSystem(os, others, isCertain ? Weight.LASTING : Weight.LIKELY));
    }

    private List<? extends Refusal> unmountableClaims() {
        int named = view.nodes().number(rules.nodeName());
        if (named < 0 || pod.spec().volumes().isEmpty()) {
            return List.of();
        }
        Volumes volumes = new Volumes(view);
        volumes.prepare(pod);
        return volumes.mounts().stream()
                .filter(mount -> !isMountable(mount, view.nodes().node(named)))
                .map(Refusal.Unmountable::new)
                .toList();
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

    /** Windows ignores {@code runAsUser}, and an operator may replace it. */
    private List<? extends Refusal> rootUnderRunAsNonRoot() {
        List<SecuritySettings.User> roots = roots(pod.spec());
        if (roots.isEmpty() || mayRunOnWindows() || runsAlreadyWith(roots)) {
            return List.of();
        }
        Weight weight = workload.source().isExact() ? Weight.LASTING : Weight.LIKELY;
        return roots.stream().map(user -> new Refusal.RootUser(user, weight)).toList();
    }

    private static List<SecuritySettings.User> roots(PodSpec spec) {
        return spec.security().users().stream()
                .filter(SecuritySettings.User::isRefusedAsRoot)
                .toList();
    }

    private boolean mayRunOnWindows() {
        return workload.template().traits().os().equals("windows") || WINDOWS.matches(rules.nodeSelector());
    }

    /** If pods run although their template has the same fault, admission corrects it. */
    private boolean runsAlreadyWith(List<SecuritySettings.User> roots) {
        Workload stored = view.workload(workload.key());
        Workload part = stored == null ? null : stored.partLike(workload);
        return part != null
                && roots(part.template().spec()).equals(roots)
                && OwnPods.of(view, part).current().stream().anyMatch(own -> own.ready() && !own.foreseen());
    }

    private List<Refusal> unsafeSysctls() {
        List<String> sysctls = pod.spec().security().sysctls();
        List<Refusal> refusals = new ArrayList<>(0);
        for (int index = 0; index < sysctls.size(); index++) {
            String name = Sysctls.withDots(sysctls.get(index));
            if (!Sysctls.isSafe(name, view.version().minor())
                    && !RunningPods.anyIn(
                            view,
                            pod.namespace(),
                            running -> running.spec().security().sysctls().stream()
                                    .anyMatch(other -> Sysctls.withDots(other).equals(name)))) {
                refusals.add(new Refusal.UnsafeSysctl(index, sysctls.get(index), Sysctls.isOfTheNode(name)));
            }
        }
        return refusals;
    }

    private List<Refusal> missingInlineDrivers() {
        List<Refusal> refusals = new ArrayList<>(0);
        for (String driver : workload.template().traits().inlineDrivers()) {
            CsiDriver known = view.find(ObjectKey.of(Kind.CSI_DRIVER, driver), CsiDriver.class);
            if (known != null && known.isBeingInstalled()) {
                continue;
            }
            NodeSet open = openNodesToday(pod.spec().sizing().request());
            NodeSet lacking = open.where(node -> lacks(view.nodes().node(node), driver));
            if (!lacking.isEmpty()) {
                refusals.add(new Refusal.InlineDriverMissing(driver, lacking, weight(lacking, open)));
            }
        }
        return refusals;
    }

    /** A node without a CSINode may just not have been exported. Windows nodes have a finding of their own. */
    private boolean lacks(Node node, String driver) {
        CsiNode registered = view.find(ObjectKey.of(Kind.CSI_NODE, node.name()), CsiNode.class);
        return registered != null
                && !registered.attachLimits().containsKey(driver)
                && (mayRunOnWindows() || !WINDOWS.matches(node.labels()))
                && (node.created() == null
                        || !view.moment().isSurelyBefore(node.created().plus(NODE_START)));
    }

    private List<Refusal> severalMpsShares() {
        List<Refusal> refusals = new ArrayList<>(0);
        for (String resource : List.of(Resources.NVIDIA_GPU, SHARED_GPU)) {
            Container container = asksForSeveral(pod, resource);
            if (container == null) {
                continue;
            }
            NodeTable nodes = view.nodes();
            NodeSet open = openNodesToday(pod.spec().sizing().request());
            // Where the shares have a name of their own, nvidia.com/gpu stands for the GPUs that are not shared.
            NodeSet shared = resource.equals(SHARED_GPU)
                    ? nodes.matching(MPS)
                    : nodes.matching(MPS).within(nodes.allocatable(SHARED_GPU).below(1));
            if (shared.intersects(open)
                    && !RunningPods.anyIn(
                            view,
                            pod.namespace(),
                            running -> asksForSeveral(running, resource) != null
                                    && nodes.number(running.nodeName()) >= 0
                                    && shared.contains(nodes.number(running.nodeName())))) {
                refusals.add(new Refusal.SeveralGpuShares(
                        container.name(),
                        resource,
                        container.requests().orElse(container.limits()).count(resource),
                        shared.within(open),
                        weight(shared, open)));
            }
        }
        return refusals;
    }

    private static @Nullable Container asksForSeveral(Pod pod, String resource) {
        for (Container container : pod.spec().sizing().allContainers()) {
            if (container.requests().count(resource) > 1 || container.limits().count(resource) > 1) {
                return container;
            }
        }
        return null;
    }

    /** If only some of the pod's nodes refuse it, the outcome depends on the scheduler's choice. */
    private static Weight weight(NodeSet refusing, NodeSet open) {
        return refusing.covers(open) ? Weight.PASSING : Weight.LIKELY;
    }

    /** The nodes that the scheduler could choose as they are now, if they had room. */
    private NodeSet openNodesToday(Resources request) {
        NodeTable nodes = view.nodes();
        NodeSet open = openNodes(nodes).minus(rules.tolerates(Taint.CORDON) ? NodeSet.NONE : nodes.cordoned());
        for (String resource : request.names()) {
            open = open.minus(nodes.allocatable(resource).below(request.count(resource)));
        }
        return open;
    }

    private NodeSet openNodes(NodeTable nodes) {
        return rules.nodeName().isEmpty()
                ? nodes.selectedBy(rules).minus(nodes.taintedFor(rules))
                : nodes.matchingName(Requirement.equal("", rules.nodeName()));
    }
}
