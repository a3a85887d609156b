package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.QuotaRules;
import io.schedlint.engine.simulation.QuotaLedger;
import io.schedlint.model.Kind;
import io.schedlint.model.Quantity;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.result.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up what several pod sets ask of each quota. */
final class QuotaShortages {
    private record Share(PodSetDemand demand, QuotaLedger.Line line) {
        /** False if the pods might get nodes on which they need no ResourceClaim. */
        boolean isCertain() {
            Pod pod = demand.alone().today().placement().admitted().pod();
            return QuotaRules.usageOfDevices(demand.view().idle(), line.quota(), line.name(), pod)
                    .equals(QuotaRules.usageOfDevices(demand.view(), line.quota(), line.name(), pod));
        }

        Quantity amount() {
            // The claims that a set already has may be of any size.
            Quantity each = line.isAboutClaims() && demand.alone().submission().previous() != null
                    ? Quantity.ZERO
                    : line.perReplica();
            return demand.kept().stream()
                    .map(pod -> QuotaRules.usage(line.quota(), line.name(), pod))
                    .reduce(each.times(demand.more()), Quantity::plus);
        }
    }

    private QuotaShortages() {}

    static List<Shortage> among(List<PodSetDemand> demands) {
        Map<List<Object>, List<Share>> byLine = new LinkedHashMap<>();
        for (PodSetDemand demand : demands) {
            for (QuotaLedger.Line line :
                    demand.alone().today().placement().quota().lines()) {
                if (demand.alone().verdict() != Verdict.NEVER || demand.alone().isTooLow(line.bound())) {
                    byLine.computeIfAbsent(List.of(line.quota().key(), line.name()), unused -> new ArrayList<>())
                            .add(new Share(demand, line));
                }
            }
        }
        return byLine.values().stream()
                .filter(shares -> shares.size() > 1)
                .map(QuotaShortages::of)
                .filter(Objects::nonNull)
                .toList();
    }

    private static @Nullable Shortage of(List<Share> shares) {
        QuotaLedger.Line line = shares.get(0).line();
        String name = line.name();
        ClusterView view = shares.get(0).demand().view();
        Quantity used = QuotaRules.used(view, line.quota(), name);
        Quantity others = shares.stream()
                .map(share -> used.minus(share.line().usedByOthers()))
                .reduce(used, Quantity::minus);
        Quantity lasting = sum(shares.stream().filter(share -> share.demand().lasts() && share.isCertain()));
        boolean isLasting = lasting.exceeds(line.hard())
                && view.list(Kind.LIMIT_RANGE, line.quota().namespace(), LimitRange.class)
                                .size()
                        <= 1;
        Quantity need = isLasting ? lasting : sum(shares.stream());
        if (!need.plus(others).exceeds(line.hard())) {
            return null;
        }
        return new Shortage.OfQuota(
                line.quota(),
                name,
                need,
                others,
                isLasting,
                shares.stream()
                        .map(share -> share.demand().key())
                        .collect(Collectors.toCollection(LinkedHashSet::new)));
    }

    private static Quantity sum(Stream<Share> shares) {
        return shares.map(Share::amount).reduce(Quantity.ZERO, Quantity::plus);
    }
}
