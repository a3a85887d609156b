package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.node.ArrayNode;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.Json;
import io.schedlint.model.Labels;
import io.schedlint.model.workload.OperatorPodSet;

/** What CloudNativePG does with a Cluster. */
final class PostgresDefaults {
    private static final String HIBERNATION = "cnpg.io/hibernation";
    private static final String STORAGE = "{size storageClass pvcTemplate" + PodSetBuilder.CLAIM_SPEC + "} ";
    static final String FIELDS = "metadata{annotations{" + HIBERNATION + "}} "
            + "spec{affinity{enablePodAntiAffinity podAntiAffinityType topologyKey} storage" + STORAGE + "walStorage"
            + STORAGE + "tablespaces{+{storage" + STORAGE + "}} ephemeralVolumeSource" + PodSetBuilder.EPHEMERAL + "}";

    private static final String TERMS = PodSetBuilder.ANTI_AFFINITY + "/" + PodSpecs.REQUIRED;

    private PostgresDefaults() {}

    static void cluster(Projection cluster) {
        PodSetBuilder pod = cluster.sets.get(0);
        Field spec = cluster.resource.get("spec");
        cluster.isSuspended =
                Metadata.annotation(cluster.resource, HIBERNATION).text().equals("on");
        keepApart(pod, spec.get("affinity"));
        claim(pod, "storage", spec.get("storage"));
        claim(pod, "walStorage", spec.get("walStorage"));
        for (Field tablespace : spec.get("tablespaces").elements()) {
            claim(pod, "tablespace-" + tablespace.index(), tablespace.get("storage"));
        }
        pod.ephemeralVolume("scratch-data", spec.get("ephemeralVolumeSource"));
    }

    private static void keepApart(PodSetBuilder pod, Field affinity) {
        Field enabled = affinity.get("enablePodAntiAffinity");
        if (!affinity.get("podAntiAffinityType").text().equals("required")
                || (enabled.isPresent() && !enabled.flag())) {
            return;
        }
        ArrayNode terms = pod.list(TERMS);
        if (terms.isEmpty()) {
            pod.homes.put(
                    pod.template + PodSetBuilder.ANTI_AFFINITY + "/" + PodSpecs.PREFERRED, OperatorPodSet.IMPLIED);
        }
        pod.homes.put(pod.template + TERMS + "/" + terms.size(), "/spec/affinity/podAntiAffinityType");
        terms.addObject()
                .put("topologyKey", affinity.get("topologyKey").word(Labels.HOSTNAME))
                .putObject("labelSelector")
                .set("matchLabels", Json.tree(pod.marks));
    }

    /** The claim is made from pvcTemplate, and then size and storageClass replace the template's. */
    private static void claim(PodSetBuilder pod, String volume, Field storage) {
        Field template = storage.get("pvcTemplate");
        Field size = storage.get("size");
        if (!template.isPresent()) {
            if (size.isPresent()) {
                pod.claim(volume, storage, "storageClass");
            }
            return;
        }
        String claim = pod.claim(volume) + "/spec";
        pod.copy(claim, template.pointer());
        if (size.isPresent() && !size.node().asText().isEmpty()) {
            pod.copy(claim + "/resources/requests/storage", size.pointer());
        }
        if (storage.get("storageClass").isPresent()) {
            pod.copy(claim + "/storageClassName", storage.get("storageClass").pointer());
        }
    }
}
