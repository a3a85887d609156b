package io.schedlint.model.policy;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.InjectionSwitches;
import io.schedlint.model.pod.Toleration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * @param labels {@code kubernetes.io/metadata.name} included
 * @param nodeSelector the annotation {@code scheduler.alpha.kubernetes.io/node-selector}, else OpenShift's
 * @param selectorIsCertain it is OpenShift's, whose plugin is always on
 * @param defaultTolerations the annotation {@code scheduler.alpha.kubernetes.io/defaultTolerations}
 * @param userIds the annotation {@code openshift.io/sa.scc.uid-range}
 * @param groupIds the annotation {@code openshift.io/sa.scc.supplemental-groups}
 */
public record Namespace(
        String name,
        Map<String, String> labels,
        Map<String, String> nodeSelector,
        boolean selectorIsCertain,
        List<Toleration> defaultTolerations,
        InjectionSwitches switches,
        IdRanges userIds,
        IdRanges groupIds,
        boolean deleting)
        implements ClusterObject {

    public static final String POD_SECURITY_LEVEL = "pod-security.kubernetes.io/enforce";

    /** A namespace with nothing but a name. */
    public static Namespace plain(String name) {
        return new Namespace(
                name,
                Map.of("kubernetes.io/metadata.name", name),
                Map.of(),
                false,
                List.of(),
                InjectionSwitches.NONE,
                IdRanges.NONE,
                IdRanges.NONE,
                false);
    }

    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.NAMESPACE, name);
    }

    public Namespace withLabel(String key, String value) {
        Map<String, String> all = new HashMap<>(labels);
        all.put(key, value);
        return new Namespace(
                name, all, nodeSelector, selectorIsCertain, defaultTolerations, switches, userIds, groupIds, deleting);
    }

    /** An apply keeps the ids that OpenShift assigned, and the label with which someone lifted Pod Security. */
    public Namespace appliedOver(Namespace stored) {
        Map<String, String> all = new HashMap<>(labels);
        if (stored.labels.getOrDefault(POD_SECURITY_LEVEL, "").equals("privileged")) {
            all.putIfAbsent(POD_SECURITY_LEVEL, "privileged");
        }
        return new Namespace(
                name,
                all,
                nodeSelector,
                selectorIsCertain,
                defaultTolerations,
                switches,
                userIds.orElse(stored.userIds),
                groupIds.orElse(stored.groupIds),
                deleting);
    }

    public Namespace beingDeleted() {
        return new Namespace(
                name, labels, nodeSelector, selectorIsCertain, defaultTolerations, switches, userIds, groupIds, true);
    }
}
