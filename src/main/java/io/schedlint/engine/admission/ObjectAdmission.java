package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.kinds.PodCreation;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.engine.kinds.schema.ResourceNames;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.Quantity;
import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.storage.ClaimRefusal;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Checks the objects created before any pod (controllers, their children, claims) against quotas and LimitRanges. */
public final class ObjectAdmission {
    private ObjectAdmission() {}

    /** @param isFromFile false in an admission review, where the API server is about to count the workload itself */
    static List<Refusal.Counted> refusals(ClusterView view, Workload workload, boolean isFromFile) {
        List<Refusal.Counted> counts = new ArrayList<>(counts(view, workload, isFromFile));
        counts.removeIf(count -> count.used() < count.quota().hard().count(count.name()));
        return counts;
    }

    /** Returns the view with a manifest's workload and its first child object counted against the quotas. */
    public static ClusterView counting(ClusterView view, Workload workload) {
        Map<String, Quota> quotas = new HashMap<>();
        counts(view, workload, true)
                .forEach(count -> quotas.put(
                        count.quota().name(),
                        quotas.getOrDefault(count.quota().name(), count.quota())
                                .withUsed(count.name(), Quantity.of(count.used() + 1))));
        return with(view, quotas.values());
    }

    /** Adds a manifest's new PersistentVolumeClaim to the view, either charged to the quotas or marked as refused. */
    public static ClusterView creating(ClusterView view, Claim claim) {
        List<Refusal> outOfRange = new ArrayList<>();
        new LimitRanger(view.list(Kind.LIMIT_RANGE, claim.namespace(), LimitRange.class), outOfRange)
                .checkClaim(claim.name(), claim.spec());
        if (!outOfRange.isEmpty() && outOfRange.get(0) instanceof Refusal.OutOfRange range) {
            ClaimRefusal.Type type = range.edge() == Refusal.Edge.MIN
                    ? ClaimRefusal.Type.BELOW_LIMIT_RANGE
                    : ClaimRefusal.Type.ABOVE_LIMIT_RANGE;
            ClaimRefusal refusal = new ClaimRefusal(
                    type,
                    range.range(),
                    range.resource(),
                    range.allowed(),
                    claim.spec().size());
            return with(view, List.of(claim.refused(refusal)));
        }
        return charging(
                view,
                claim,
                (quota, name) -> QuotaRules.usage(
                        quota, name, claim.spec(), view.storage().classOf(claim.spec())),
                claim::refused);
    }

    /** Does the same for a ResourceClaim. */
    public static ClusterView creating(ClusterView view, DeviceClaim claim) {
        return charging(
                view, claim, (quota, name) -> QuotaRules.usage(view, quota, name, claim.needs()), claim::refused);
    }

    private static ClusterView charging(
            ClusterView view,
            ClusterObject claim,
            BiFunction<Quota, String, Quantity> usage,
            Function<ClaimRefusal, ClusterObject> refused) {
        List<ClusterObject> changed = new ArrayList<>(List.of(claim));
        for (Quota quota : view.list(Kind.RESOURCE_QUOTA, claim.key().namespace(), Quota.class)) {
            Quota charged = quota;
            for (String name : quota.hard().names()) {
                Quantity more = usage.apply(quota, name);
                Quantity total = more.isZero()
                        ? more
                        : QuotaRules.used(view, quota, name).plus(more);
                if (total.exceeds(quota.hard().get(name))) {
                    ClaimRefusal refusal = new ClaimRefusal(
                            ClaimRefusal.Type.ABOVE_QUOTA,
                            quota.name(),
                            name,
                            quota.hard().get(name),
                            total);
                    return with(view, List.of(refused.apply(refusal)));
                }
                charged = more.isZero() ? charged : charged.withUsed(name, total);
            }
            changed.add(charged);
        }
        return with(view, changed);
    }

    private static List<Refusal.Counted> counts(ClusterView view, Workload workload, boolean isFromFile) {
        List<Quota> quotas = view.list(Kind.RESOURCE_QUOTA, workload.namespace(), Quota.class);
        if (quotas.isEmpty() || workload.isBarePod()) {
            return List.of();
        }
        ResourceNames own = KindSchemas.of(workload.kind()).names();
        List<String> names = new ArrayList<>(
                isFromFile && view.workload(workload.key()) == null ? List.of(own.quotaName()) : List.of());
        names.addAll(PodCreation.of(workload).objectsCreatedFirst(view, workload));
        return quotas.stream()
                .filter(quota -> quota.scopes().isEmpty())
                .flatMap(quota -> names.stream()
                        .filter(quota.hard()::has)
                        .map(name -> new Refusal.Counted(quota, name, used(view, quota, name))))
                .toList();
    }

    private static long used(ClusterView view, Quota quota, String name) {
        return quota.used().has(name)
                ? quota.used().count(name)
                : KindSchemas.ALL.stream()
                        .map(KindSchema::names)
                        .filter(kind -> kind.quotaName().equals(name))
                        .mapToLong(kind -> view.list(kind.kind(), quota.namespace(), ClusterObject.class)
                                .size())
                        .sum();
    }

    private static ClusterView with(ClusterView view, Collection<? extends ClusterObject> objects) {
        ViewEditor editor = view.edit();
        objects.forEach(editor::put);
        return objects.isEmpty() ? view : editor.build();
    }
}
