package io.schedlint.engine.simulation;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.QuotaRules;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.Kind;
import io.schedlint.model.Quantity;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.storage.ClaimSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A namespace's quotas as a simulation charges and releases them. On the idle view they start empty. */
public final class QuotaLedger {
    /** One resource of one ResourceQuota, such as {@code requests.cpu}. */
    public static final class Line {
        private final Quota quota;
        private final String name;
        private final Quantity hard;
        private Quantity perPod = Quantity.ZERO;
        private Quantity perOrdinal = Quantity.ZERO;
        private Quantity used = Quantity.ZERO;
        private Quantity own = Quantity.ZERO;

        private Line(Quota quota, String name) {
            this.quota = quota;
            this.name = name;
            hard = quota.hard().get(name);
        }

        public Quota quota() {
            return quota;
        }

        public String name() {
            return name;
        }

        public Quantity hard() {
            return hard;
        }

        /** What one new replica takes, with its claims. */
        public Quantity perReplica() {
            return perPod.plus(perOrdinal);
        }

        public boolean isAboutClaims() {
            return !perOrdinal.isZero();
        }

        /** The usage of everything except the workload itself. */
        public Quantity usedByOthers() {
            return used.minus(own);
        }

        public Bound bound() {
            return new Bound(Bound.Rule.QUOTA, quota.name() + " " + name);
        }

        /** Whether one more replica would be refused. */
        public boolean isExhausted() {
            return room(perReplica()) == 0;
        }

        private long room(Quantity each) {
            return each.isZero() || hard.isUnlimited()
                    ? Long.MAX_VALUE
                    : hard.minus(used).millis() / each.millis();
        }

        private void charge(Quantity each, long copies) {
            Quantity amount = each.times(Math.abs(copies));
            used = copies < 0 ? used.minus(amount) : used.plus(amount);
            own = copies < 0 ? own.minus(amount) : own.plus(amount);
        }
    }

    private final ClusterView view;
    private final List<Line> lines = new ArrayList<>();

    QuotaLedger(ClusterView view, Pod pod) {
        this.view = view;
        for (Quota quota : view.list(Kind.RESOURCE_QUOTA, pod.namespace(), Quota.class)) {
            for (String name : quota.hard().names()) {
                Line line = new Line(quota, name);
                line.perPod = usage(line, pod);
                for (Volume volume : pod.spec().volumes()) {
                    if (volume instanceof Volume.Claimed claimed && claimed.template() != null) {
                        line.perOrdinal = line.perOrdinal.plus(usage(line, claimed.template()));
                    }
                }
                if (!line.perReplica().isZero()) {
                    line.used = view.isIdle() ? Quantity.ZERO : QuotaRules.used(view, quota, name);
                    lines.add(line);
                }
            }
        }
    }

    /** The quota resources that the pod counts against. */
    public List<Line> lines() {
        return lines;
    }

    /** How many more pods would be admitted, ignoring their StatefulSet claims. */
    public long room() {
        long room = Long.MAX_VALUE;
        for (Line line : lines) {
            room = Math.min(room, line.room(line.perPod));
        }
        return room;
    }

    /** For how many more ordinals a StatefulSet's claims would be admitted. */
    public long roomForClaims() {
        return lines.stream()
                .mapToLong(line -> line.room(line.perOrdinal))
                .min()
                .orElse(Long.MAX_VALUE);
    }

    /** Records that the pod's share of the usage belongs to the workload. */
    void own(Pod pod) {
        lines.forEach(line -> line.own = line.own.plus(usage(line, pod)));
    }

    void own(Claim claim) {
        for (Line line : lines) {
            Quantity usage = usage(line, claim.spec());
            line.own = line.own.plus(usage);
            line.used = view.isIdle() ? line.used.plus(usage) : line.used;
        }
    }

    void charge(Pod pod, long copies) {
        lines.forEach(line -> line.charge(usage(line, pod), copies));
    }

    /** Charges a claim if every quota has room for it. */
    boolean admit(ClaimSpec claim) {
        if (lines.stream().anyMatch(line -> line.room(usage(line, claim)) == 0)) {
            return false;
        }
        lines.forEach(line -> line.charge(usage(line, claim), 1));
        return true;
    }

    /** The quotas with their updated usage, for the next view. */
    Collection<Quota> quotas() {
        Map<String, Quota> quotas = new HashMap<>();
        for (Line line : lines) {
            Quota quota = quotas.getOrDefault(line.quota.name(), line.quota);
            quotas.put(quota.name(), quota.withUsed(line.name, line.used));
        }
        return quotas.values();
    }

    /** The claims of ephemeral volumes and generated ResourceClaims are created and deleted with their pod. */
    private Quantity usage(Line line, Pod pod) {
        Quantity usage = QuotaRules.usage(line.quota, line.name, pod)
                .plus(QuotaRules.usageOfDevices(view, line.quota, line.name, pod));
        for (Volume volume : pod.spec().volumes()) {
            if (volume instanceof Volume.Ephemeral ephemeral) {
                usage = usage.plus(usage(line, ephemeral.spec()));
            }
        }
        return usage;
    }

    private Quantity usage(Line line, ClaimSpec claim) {
        return QuotaRules.usage(line.quota, line.name, claim, view.storage().classOf(claim));
    }
}
