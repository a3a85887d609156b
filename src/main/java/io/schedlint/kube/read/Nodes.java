package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

final class Nodes {
    private static final List<String> HAMI_ANNOTATIONS =
            List.of("hami.io/node-handshake", "hami.io/node-nvidia-register", "4pd.io/node-handshake");

    static final WatchedKind NODE = WatchedKind.global(Kind.NODE, "nodes")
            .required()
            .saving(Node.class, Nodes::withoutIdentifiers)
            .keeps("metadata{annotations{" + String.join(" ", HAMI_ANNOTATIONS) + "}} " + """
                    metadata{labels creationTimestamp} spec{taints{key value effect} unschedulable providerID}
                    status{allocatable capacity nodeInfo{kubeletVersion osImage}}""")
            .unknownWithout("where any pod fits")
            .readBy(Nodes::node);

    private Nodes() {}

    private static Node node(ObjectKey key, Field node, Interner interner) {
        Field spec = node.get("spec");
        Field status = node.get("status");
        String providerId = spec.get("providerID").text();
        return new Node(
                key.name().intern(),
                Metadata.labels(node),
                interner.share(spec.get("taints").list(Selectors::taint)),
                spec.get("unschedulable").flag(),
                interner.share(
                        status.get("allocatable").or(status.get("capacity")).resources()),
                interner.share(devices(status.get("capacity").resources())),
                providerId.substring(0, Math.max(0, providerId.indexOf("://"))).intern(),
                status.get("nodeInfo").get("kubeletVersion").word(),
                Metadata.created(node),
                status.get("nodeInfo").get("osImage").word(),
                HAMI_ANNOTATIONS.stream()
                        .anyMatch(name -> Metadata.annotation(node, name).isPresent()));
    }

    private static Resources devices(Resources capacity) {
        Map<String, Quantity> devices = new HashMap<>(capacity.amounts());
        devices.keySet().removeIf(name -> !Resources.isExtended(name));
        return Resources.of(devices);
    }

    /** The rest of the provider ID names the cloud account and the instance, and HAMi's annotations name the GPUs. */
    private static void withoutIdentifiers(Node node, ObjectNode saved) {
        if (saved.at("/metadata/annotations") instanceof ObjectNode annotations) {
            HAMI_ANNOTATIONS.stream().filter(annotations::has).forEach(name -> annotations.put(name, ""));
        }
        if (!node.provider().isEmpty()) {
            saved.withObjectProperty("spec").put("providerID", node.provider() + "://");
        }
    }
}
