package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Kind;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.node.MutatingWebhooks;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Sizing;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the extended resources that may belong to another scheduler. HAMi, for example, takes {@code nvidia.com/gpumem}
 * as a parameter: no node lists it, and a webhook hands the pod to a scheduler that understands it.
 */
final class ForeignResources {
    /** The words in the names of the webhooks of add-ons that share devices in this way. */
    private static final Pattern WEBHOOK = Pattern.compile("\\b(hami|4pd|vgpu|gpushare)\\b");

    private static final List<LabelSelector> PODS = Stream.of(
                    Requirement.equal("app.kubernetes.io/name", "hami"),
                    Requirement.equal("app.kubernetes.io/component", "hami-scheduler"),
                    Requirement.equal("app.kubernetes.io/component", "hami-device-plugin"))
            .map(label -> new LabelSelector(List.of(label)))
            .toList();

    private ForeignResources() {}

    static List<String> among(ClusterView view, Sizing sizing) {
        return sizing.allContainers().stream()
                .flatMap(container -> container.requests().orElse(container.limits()).names().stream())
                .filter(Resources::isExtended)
                .distinct()
                .filter(name -> view.classFor(name) == null)
                .filter(name -> isHeldWhereUnlisted(view, name) || (mayBeParameter(view, name) && showsAddOn(view)))
                .toList();
    }

    /** Even under such an add-on, a device plugin lists the GPUs themselves. */
    private static boolean mayBeParameter(ClusterView view, String name) {
        return !view.nodes().resources().contains(name) && !name.endsWith("/gpu");
    }

    /** A node whose device plugin has failed still lists the resource, with an amount of zero. */
    private static boolean isHeldWhereUnlisted(ClusterView view, String name) {
        NodeTable nodes = view.nodes();
        return !nodes.all()
                .where(node -> view.occupancy().load(node).requested(name) > 0
                        && !nodes.node(node).allocatable().has(name)
                        && view.occupancy().load(node).pods().stream()
                                .anyMatch(pod -> !pod.foreseen()
                                        && pod.spec().sizing().request().count(name) > 0))
                .isEmpty();
    }

    private static boolean showsAddOn(ClusterView view) {
        List<List<Pod>> pods = new ArrayList<>();
        PODS.forEach(selector -> view.pods().forEachMatching(unused -> true, selector, pods::add));
        return !pods.isEmpty()
                || !view.nodes()
                        .all()
                        .where(node -> view.nodes().node(node).sharesDevices())
                        .isEmpty()
                || view.list(Kind.MUTATING_WEBHOOK_CONFIGURATION, "", MutatingWebhooks.class).stream()
                        .flatMap(hooks -> Stream.concat(Stream.of(hooks.name()), hooks.webhookNames().stream()))
                        .anyMatch(name -> WEBHOOK.matcher(name).find());
    }
}
