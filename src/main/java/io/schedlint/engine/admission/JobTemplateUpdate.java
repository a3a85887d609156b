package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.refusal.Refusal.ImmutableChange;
import io.schedlint.engine.refusal.Refusal.ImmutableChange.Certainty;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.workload.ImmutableParts;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Compares a Job's template with the stored one, part by part. Of the stored one, only digests are known. */
final class JobTemplateUpdate {
    private static final String CONTAINER = "/spec/(containers|initContainers)/[^/]+/";

    /** An apply replaces these parts whole, so that it keeps nothing that admission has added to them. */
    private static final Pattern REPLACED = Pattern.compile("/(metadata/labels|spec/nodeSelector)/.*|" + CONTAINER
            + "(image|command|args|workingDir)|/spec/(restartPolicy|serviceAccountName|priorityClassName|runtimeClassName"
            + "|schedulerName|nodeName|hostNetwork|dnsPolicy|activeDeadlineSeconds|terminationGracePeriodSeconds)");

    /** A mutating webhook may have added to these. Others, such as a securityContext, often have unknown fields too. */
    private static final Pattern MERGED = Pattern.compile(
            "/metadata/annotations|" + CONTAINER
                    + "(env|envFrom|resources|ports|volumeMounts)|/spec/(volumes|tolerations|affinity|topologySpreadConstraints|imagePullSecrets)");

    private static final Pattern MUTABLE_WHILE_SUSPENDED =
            Pattern.compile("/metadata/.*|/spec/(nodeSelector/.*|tolerations|affinity|schedulingGates)");

    /** From this version on, a feature gate lets a suspended Job change its resources, even after it has run. */
    private static final int MUTABLE_RESOURCES = 35;

    private JobTemplateUpdate() {}

    static List<ImmutableChange> changes(ClusterView view, Workload workload, Workload stored) {
        Manifest applied = Objects.requireNonNull(workload.manifest());
        Manifest before = Objects.requireNonNull(stored.manifest());
        ImmutableParts old = before.immutableParts();
        Map<String, String> parts = applied.immutableParts().ofTemplate();
        boolean hasNoTypos = applied.typos(workload.source()).isEmpty();
        boolean hasNoWebhooks = view.count(Kind.MUTATING_WEBHOOK_CONFIGURATION) == 0
                && !view.unreadable().contains(Kind.MUTATING_WEBHOOK_CONFIGURATION);
        Set<String> keys = new TreeSet<>(parts.keySet());
        keys.addAll(old.lastApplied().keySet());
        List<ImmutableChange> changes = new ArrayList<>();
        for (String key : keys) {
            String digest = parts.get(key);
            boolean isReplaced = REPLACED.matcher(key).matches();
            boolean isMerged = MERGED.matcher(key).matches();
            boolean isKnown =
                    isReplaced || isMerged || old.ofTemplate().containsKey(key) || key.endsWith("/securityContext");
            // The digests of a container's other fields change with its image.
            String image = key.substring(0, key.lastIndexOf('/')) + "/image";
            if (!isKnown
                    || (!key.equals(image)
                            && !Objects.equals(
                                    parts.get(image), old.ofTemplate().get(image)))
                    || Objects.equals(digest, old.ofTemplate().get(key))
                    || (digest != null && digest.equals(old.lastApplied().get(key)))
                    || (stored.suspended() && isMutableWhileSuspended(view, before, key))) {
                continue;
            }
            boolean isCertain = isReplaced
                    || (isMerged
                            && hasNoTypos
                            && (hasNoWebhooks || !old.lastApplied().isEmpty()));
            changes.add(new ImmutableChange(
                    workload.source().template(),
                    pointer(workload, key),
                    null,
                    null,
                    isCertain ? Certainty.CERTAIN : Certainty.UNLESS_ALTERED));
        }
        return changes;
    }

    private static boolean isMutableWhileSuspended(ClusterView view, Manifest stored, String key) {
        boolean isScheduling = MUTABLE_WHILE_SUSPENDED.matcher(key).matches();
        return view.version().minor() >= MUTABLE_RESOURCES
                ? isScheduling || key.endsWith("/resources")
                : isScheduling && !stored.has("/status/startTime");
    }

    /** Puts a container's index in place of its name. A container that the manifest lacks is reported as its list. */
    private static String pointer(Workload workload, String key) {
        List<String> steps = PatchOperation.steps(key);
        if (steps.size() < 4) {
            return workload.source().template() + key;
        }
        Sizing sizing = workload.template().spec().sizing();
        int index = (steps.get(1).equals("containers") ? sizing.containers() : sizing.initContainers())
                .stream().map(Container::name).toList().indexOf(steps.get(2));
        return workload.source().spec() + "/" + steps.get(1)
                + (index < 0 ? "" : "/" + index + PatchOperation.step(steps.get(3)));
    }
}
