package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Unmodelled;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the fields of a pod spec that belong to newer Kubernetes features, which schedlint does not model. */
final class LaterFields {
    /** The fields that {@link #find} reads from a stored spec. */
    static final String FIELDS =
            "spec{workloadRef schedulingGroup hostUsers containers{restartPolicyRules{action} volumeMounts{bindMountOptions}} initContainers{restartPolicyRules{action} volumeMounts{bindMountOptions}}} ";

    private static final Set<String> KNOWN = Set.of("""
            activeDeadlineSeconds affinity automountServiceAccountToken containers dnsConfig dnsPolicy enableServiceLinks
            ephemeralContainers hostAliases hostIPC hostNetwork hostPID hostUsers hostname hostnameOverride
            imagePullSecrets initContainers nodeName nodeSelector os overhead preemptionPolicy priority priorityClassName
            readinessGates resourceClaims resources restartPolicy runtimeClassName schedulerName schedulingGates
            schedulingGroup securityContext serviceAccount serviceAccountName setHostnameAsFQDN shareProcessNamespace
            subdomain terminationGracePeriodSeconds tolerations topologySpreadConstraints volumes workloadRef""".split("\\s+"));

    private LaterFields() {}

    static List<Unmodelled> find(Field spec) {
        List<Unmodelled> found = new ArrayList<>();
        for (String name : List.of("workloadRef", "schedulingGroup")) {
            if (spec.get(name).isPresent()) {
                found.add(new Unmodelled(
                        spec.get(name).pointer(),
                        "the pod belongs to a gang, whose pods are scheduled all together or not at all",
                        Unmodelled.Reach.HOLDS_BACK));
            }
        }
        List<Field> features = new ArrayList<>();
        if (spec.get("hostNetwork").flag()
                && spec.get("hostUsers").isPresent()
                && !spec.get("hostUsers").flag()) {
            features.add(spec.get("hostUsers"));
        }
        for (String list : List.of("containers", "initContainers")) {
            for (Field container : spec.get(list).elements()) {
                features.addAll(container
                        .get("restartPolicyRules")
                        .list(rule -> rule.get("action").text().equals("RestartAllContainers") ? rule : null));
                features.addAll(container
                        .get("volumeMounts")
                        .list(mount ->
                                mount.get("bindMountOptions").isPresent() ? mount.get("bindMountOptions") : null));
            }
        }
        features.forEach(feature -> found.add(new Unmodelled(
                feature.pointer(),
                "the pod can run only on nodes that declare this feature",
                Unmodelled.Reach.NEEDS_FEATURE)));
        for (String name : spec.keys()) {
            if (!KNOWN.contains(name)) {
                found.add(new Unmodelled(
                        spec.pointer() + PatchOperation.step(name),
                        "the field " + name + " is from a newer version of Kubernetes",
                        Unmodelled.Reach.UNKNOWN_FIELD));
            }
        }
        return List.copyOf(found);
    }
}
