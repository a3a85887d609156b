package io.schedlint.cluster.autoscaling;

import io.schedlint.model.Labels;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.node.ComputeClass;
import io.schedlint.model.node.Taint;
import io.schedlint.model.settings.ClusterSettings;
import java.util.List;
import java.util.Map;

/** The pools of platforms that create a node to fit each pod. */
final class OnDemandPools {
    private static final String DEFAULT_CLASS = "default";

    private OnDemandPools() {}

    static List<Pool> of(ClusterSettings.Provisioning provisioning) {
        return switch (provisioning) {
            case GKE_AUTOPILOT -> List.of(gke("GKE Autopilot", List.of(), List.of()));
            case GKE_AUTO_PROVISIONING -> List.of(gke("GKE node auto-provisioning", List.of(), List.of()));
            case FARGATE -> List.of(fargate());
            case ANY -> List.of(Pool.unlimited("the platform (provisioning: any)", Pool.Kind.UNKNOWN, Pool.Shape.ANY));
            case NONE, DETECT -> List.of();
        };
    }

    static Pool of(ComputeClass found) {
        String name = found.key().name();
        return gke(
                "ComputeClass " + name,
                List.of(Requirement.equal(Labels.COMPUTE_CLASS, name)),
                name.equals(DEFAULT_CLASS)
                        ? List.of()
                        : List.of(new Taint(Labels.COMPUTE_CLASS, name, Taint.NO_SCHEDULE)));
    }

    /** GKE has built-in ComputeClasses, and a snapshot may leave out the custom ones. */
    static Pool ofOtherClasses(List<ComputeClass> seen) {
        List<String> names = seen.stream().map(found -> found.key().name()).toList();
        NodeLabels labels = NodeLabels.ANY.narrowed(
                List.of(new Requirement(Labels.COMPUTE_CLASS, Requirement.Operator.NOT_IN, names)));
        return Pool.unlimited(
                "a ComputeClass that schedlint cannot see",
                Pool.Kind.UNSEEN_CLASS,
                Pool.Shape.of(labels, List.of(), MachineSize.UNSEEN));
    }

    private static Pool gke(String title, List<Requirement> stated, List<Taint> taints) {
        NodeLabels labels = NodeLabels.STANDARD.narrowed(stated).opening(OnDemandPools::isGoogles);
        return Pool.unlimited(
                title, Pool.Kind.ON_DEMAND, new Pool.Shape(labels, taints, OnDemandPools::gkeMachines, List.of()));
    }

    private static List<MachineSize> gkeMachines(NodeLabels wanted) {
        boolean hasClass = !wanted.of(Labels.COMPUTE_CLASS).mayBeAbsent();
        return new InstanceCatalogue(
                        "",
                        NodeLabels.ANY,
                        name -> name.startsWith("google.com/")
                                || isGoogles(name)
                                || (hasClass && Resources.isHugePages(name)))
                .machines();
    }

    private static boolean isGoogles(String key) {
        String domain = "." + key.substring(0, Math.max(0, key.indexOf('/')));
        return domain.endsWith(".cloud.google.com")
                || domain.endsWith(".gke.io")
                || domain.endsWith(".gke.networks.io");
    }

    private static Pool fargate() {
        Resources size =
                Resources.of(Map.of(Resources.CPU, Quantity.of(16), Resources.MEMORY, Quantity.parse("120Gi")));
        return Pool.unlimited(
                "Fargate",
                Pool.Kind.FARGATE,
                Pool.Shape.of(NodeLabels.ANY, List.of(), new MachineSize(size, unused -> false, true)));
    }
}
