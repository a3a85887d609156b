package io.schedlint.capacity;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.QuotaRules;
import io.schedlint.model.Kind;
import io.schedlint.model.Quantity;
import io.schedlint.model.policy.Quota;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** What one ResourceQuota has left. */
public record QuotaHeadroom(String namespace, String name, List<Usage> resources) {
    public static final Comparator<QuotaHeadroom> FULLEST_FIRST =
            Comparator.comparingInt(quota -> -Usage.fullness(quota.resources()));

    public static List<QuotaHeadroom> of(ClusterView view, Predicate<String> namespaces) {
        List<QuotaHeadroom> all = new ArrayList<>();
        for (Quota quota : view.list(Kind.RESOURCE_QUOTA, Quota.class)) {
            if (namespaces.test(quota.namespace())) {
                List<Usage> resources = new ArrayList<>();
                quota.hard().amounts().forEach((name, hard) -> {
                    Quantity used = used(view, quota, name);
                    resources.add(new Usage(name, hard, used, hard.minus(used), null));
                });
                all.add(new QuotaHeadroom(quota.namespace(), quota.name(), resources));
            }
        }
        return all;
    }

    private static Quantity used(ClusterView view, Quota quota, String name) {
        if (quota.used().has(name)) {
            return quota.used().get(name);
        }
        return view.podsIn(quota.namespace()).stream()
                .map(pod -> QuotaRules.usage(quota, name, pod))
                .reduce(Quantity.ZERO, Quantity::plus);
    }
}
