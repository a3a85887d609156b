package io.schedlint.report.audit.page;

import io.schedlint.advice.words.Prose;
import io.schedlint.audit.Audit;
import io.schedlint.audit.capacity.DeviceCapacity;
import io.schedlint.audit.capacity.PoolCapacity;
import io.schedlint.audit.capacity.QuotaHeadroom;
import io.schedlint.audit.capacity.Usage;
import io.schedlint.report.audit.Words;
import java.util.List;

/** The pools, devices and quotas as cards of bars. */
public record Capacity(Rows<PoolCard> pools, Rows<DeviceCard> devices, Rows<QuotaCard> quotas) {
    private static final int TIGHT_PERCENT = 90;

    /** One resource. */
    public record Bar(String name, Usage usage) {
        public String total() {
            return Words.amount(usage.resource(), usage.total());
        }

        public String taken() {
            return Words.amount(usage.resource(), usage.taken());
        }

        public String free() {
            return Words.amount(usage.resource(), usage.free());
        }

        public String used() {
            return Words.used(usage);
        }

        /** A quota of nothing forbids the resource, and is not thereby used up. */
        public boolean isForbidden() {
            return usage.total().isZero() && usage.taken().isZero();
        }

        public boolean isTight() {
            return usage.fullness() >= TIGHT_PERCENT;
        }

        /** The percentage that is neither taken nor free. */
        public int closed() {
            return usage.fullness() - usage.percent();
        }
    }

    public record PoolCard(PoolCapacity pool) {
        public String name() {
            return Words.pool(pool);
        }

        public String size() {
            return Prose.count(pool.nodes(), "node");
        }

        public String closedNodes() {
            return Words.closedNodes(pool);
        }

        public List<Bar> bars() {
            return pool.resources().stream()
                    .map(usage -> new Bar(Words.resource(usage), usage))
                    .toList();
        }

        public String unmeasured() {
            return Words.unmeasured(List.of(pool));
        }

        public String largestPod() {
            return Words.largestPod(pool);
        }
    }

    public record DeviceCard(DeviceCapacity devices) {
        public List<Bar> bars() {
            return devices.total() == 0 ? List.of() : List.of(new Bar("claimed", devices.usage()));
        }

        public String spread() {
            return devices.total() == 0 ? "No driver publishes any." : Words.spread(devices);
        }
    }

    public record QuotaCard(QuotaHeadroom quota) {
        public List<Bar> bars() {
            return quota.resources().stream()
                    .map(usage -> new Bar(usage.resource(), usage))
                    .toList();
        }
    }

    static Capacity of(Audit audit) {
        return new Capacity(
                Rows.of(
                        audit.pools().stream()
                                .sorted(PoolCapacity.FULLEST_FIRST)
                                .toList(),
                        PoolCard::new),
                Rows.of(audit.devices(), DeviceCard::new),
                Rows.of(
                        audit.quotas().stream()
                                .sorted(QuotaHeadroom.FULLEST_FIRST)
                                .toList(),
                        QuotaCard::new));
    }
}
