package io.schedlint.kube.probe;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.workload.DryRunResult;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The objects of a release that are not applied yet. A dry run may give another result once they are. */
final class UnappliedObjects {
    private static final String SECURITY_LABELS = "pod-security.kubernetes.io/";

    private final ClusterView cluster;
    private final List<ClusterObject> objects;
    private final Set<ObjectKey> keys;

    /** @param keys the keys of all the release's objects, including kinds that schedlint does not read */
    UnappliedObjects(ClusterView cluster, List<ClusterObject> objects, Set<ObjectKey> keys) {
        this.cluster = cluster;
        this.objects = objects;
        this.keys = keys;
    }

    /** An object that will change how pods are admitted in the namespace; null if there is none. */
    @Nullable
    ObjectKey changing(String namespace) {
        for (ClusterObject object : objects) {
            ClusterObject stored = cluster.find(object.key(), ClusterObject.class);
            if (object instanceof Namespace written && written.name().equals(namespace)) {
                if (!(stored instanceof Namespace present && isAsWritten(present, written))) {
                    return object.key();
                }
            } else if (object instanceof LimitRange range
                    && object.key().namespace().equals(namespace)
                    && !(stored instanceof LimitRange present && isAsWritten(present, range))) {
                return object.key();
            }
        }
        return null;
    }

    /** An apply keeps labels that other tools added. But it may remove a Pod Security label that the release set. */
    private static boolean isAsWritten(Namespace stored, Namespace written) {
        return stored.labels().entrySet().containsAll(written.labels().entrySet())
                && stored.labels().keySet().stream()
                        .allMatch(key -> !key.startsWith(SECURITY_LABELS)
                                || written.labels().containsKey(key))
                && stored.nodeSelector().equals(written.nodeSelector())
                && stored.defaultTolerations().equals(written.defaultTolerations())
                && stored.switches().equals(written.switches());
    }

    /** The API server fills in the defaults that a LimitRange implies, so ranges are compared by their effect. */
    private static boolean isAsWritten(LimitRange stored, LimitRange written) {
        return effect(stored).equals(effect(written));
    }

    private static List<List<Object>> effect(LimitRange range) {
        return range.items().stream()
                .map(item -> List.<Object>of(
                        item.type(),
                        item.min(),
                        item.max(),
                        item.defaultLimitInEffect(),
                        item.defaultRequestInEffect(),
                        item.maxRatio()))
                .toList();
    }

    /** The object that a refusal names, or that may mutate the pod so that it is admitted; null if there is none. */
    @Nullable
    ObjectKey curing(DryRunResult.Refused refusal, String namespace) {
        for (ObjectKey key : keys) {
            boolean cures = refusal.ground() == DryRunResult.Ground.OTHER
                    ? names(refusal.message(), key, namespace)
                    : key.kind().title().startsWith("Mutating")
                            && key.kind().group().equals(Kind.MUTATING_WEBHOOK_CONFIGURATION.group());
            if (cures) {
                return key;
            }
        }
        return null;
    }

    /** Matches {@code serviceaccount "web"}, {@code PriorityClass with name high} or {@code quota: compute}. */
    private static boolean names(String message, ObjectKey key, String namespace) {
        String name = Pattern.quote(key.name());
        if (key.kind().title().equals("Service")) {
            // The Service of a webhook may be in any namespace.
            return finds(
                    "service \"" + name + "\"|//" + name + "\\." + Pattern.quote(key.namespace()) + "\\.svc", message);
        }
        String kind = key.kind().equals(Kind.RESOURCE_QUOTA)
                ? "quota:"
                : Pattern.quote(key.kind().title()) + "s?";
        return (key.namespace().isEmpty() || key.namespace().equals(namespace))
                && finds("\\b" + kind + " (with name )?[\"']?" + name + "(?![-.\\w])", message);
    }

    private static boolean finds(String pattern, String message) {
        return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE)
                .matcher(message)
                .find();
    }
}
