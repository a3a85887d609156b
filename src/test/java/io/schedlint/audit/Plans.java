package io.schedlint.audit;

import static io.schedlint.audit.Manifests.ownedBy;
import static io.schedlint.audit.Manifests.pod;
import static io.schedlint.audit.Manifests.workload;

import io.schedlint.model.Labels;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What plans are tried on, in the manner of {@link Manifests}. */
public final class Plans {
    private Plans() {}

    /** A node's labels. */
    public static String pool(String name, String zone) {
        return "pool: " + name + ", " + Labels.ZONE + ": " + zone;
    }

    /** A claim in shop, bound to a volume that only nodes with the label reach. */
    public static String disk(String name, String key, String value) {
        return """
            ---
            apiVersion: v1
            kind: PersistentVolume
            metadata: {name: %1$s}
            spec:
              capacity: {storage: 1Gi}
              accessModes: [ReadWriteOnce]
              local: {path: /data}
              claimRef: {namespace: shop, name: %1$s}
              nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: %2$s, operator: In, values: [%3$s]}]}]}}
            ---
            apiVersion: v1
            kind: PersistentVolumeClaim
            metadata: {name: %1$s, namespace: shop, annotations: {pv.kubernetes.io/bind-completed: "yes"}}
            spec: {volumeName: %1$s, storageClassName: "", accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
            status: {phase: Bound}
            """.formatted(name, key, value);
    }

    public static String mounting(String claim) {
        return "volumes: [{name: data, persistentVolumeClaim: {claimName: " + claim + "}}]";
    }

    /** The DaemonSet shop/agent, with a pod on each of the nodes. */
    public static String daemon(String cpu, String... nodes) {
        return workload("DaemonSet", "shop/agent", "", cpu, "")
                + Stream.of(nodes)
                        .map(node -> ownedBy("DaemonSet/agent", pod("shop/agent-" + node, "agent", node, cpu, "")))
                        .collect(Collectors.joining());
    }

    /** The PodMetrics of a pod in shop. */
    public static String use(String pod, String cpu, String memory) {
        return """
            ---
            {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: %s, namespace: shop},
              containers: [{name: main, usage: {cpu: "%s", memory: %s}}]}
            """.formatted(pod, cpu, memory);
    }
}
