package io.schedlint.report.page;

import io.schedlint.advice.text.Prose;
import io.schedlint.audit.Audit;
import io.schedlint.capacity.DeviceCapacity;
import io.schedlint.capacity.PoolCapacity;
import io.schedlint.capacity.QueueUsage;
import io.schedlint.capacity.QuotaHeadroom;
import io.schedlint.capacity.Usage;
import io.schedlint.report.audit.Phrases;
import java.util.List;

/** The page's capacity section: a card of usage bars for each pool, device class, quota and ClusterQueue. */
public record Capacity(Rows<PoolCard> pools, Rows<DeviceCard> devices, Rows<QuotaCard> quotas, Rows<QueueCard> queues) {
    private static final int TIGHT_PERCENT = 90;

    /** The usage bar of one resource. */
    public record Bar(String name, Usage usage) {
        public String total() {
            return Phrases.amount(usage.resource(), usage.total());
        }

        public String taken() {
            return Phrases.amount(usage.resource(), usage.taken());
        }

        public String free() {
            return Phrases.amount(usage.resource(), usage.free());
        }

        public String used() {
            return Phrases.used(usage);
        }

        /** A quota of zero forbids the resource, which is not the same as being used up. A queue may still borrow. */
        public boolean isForbidden() {
            return usage.total().isZero()
                    && usage.taken().isZero()
                    && usage.free().isZero();
        }

        public boolean isTight() {
            return usage.percent() >= TIGHT_PERCENT;
        }

        /** The percentage that is neither taken nor free. */
        public int closed() {
            return usage.fullness() - usage.percent();
        }
    }

    public record PoolCard(PoolCapacity pool) {
        public String name() {
            return Phrases.pool(pool);
        }

        public String size() {
            return Prose.count(pool.nodes(), "node");
        }

        public String closedNodes() {
            return Phrases.closedNodes(pool);
        }

        public List<Bar> bars() {
            return pool.resources().stream()
                    .map(usage -> new Bar(Phrases.resource(usage), usage))
                    .toList();
        }

        public String unmeasured() {
            return Phrases.unmeasured(List.of(pool));
        }

        public List<String> largestPods() {
            return Phrases.largestPods(pool);
        }
    }

    public record DeviceCard(DeviceCapacity devices) {
        public List<Bar> bars() {
            return devices.total() == 0 ? List.of() : List.of(new Bar("claimed", devices.usage()));
        }

        public String spread() {
            return devices.total() == 0 ? "No driver publishes devices of this class." : Phrases.spread(devices);
        }
    }

    public record QuotaCard(QuotaHeadroom quota) {
        public List<Bar> bars() {
            return quota.resources().stream()
                    .map(usage -> new Bar(usage.resource(), usage))
                    .toList();
        }
    }

    public record QueueCard(QueueUsage queue) {
        public String state() {
            return Phrases.queueState(queue);
        }

        public List<Bar> bars() {
            return queue.flavors().stream()
                    .flatMap(flavor -> flavor.resources().stream()
                            .map(usage -> new Bar(flavor.name() + ": " + usage.resource(), usage)))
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
                        QuotaCard::new),
                Rows.of(
                        audit.queues().stream()
                                .sorted(QueueUsage.MOST_PENDING_FIRST)
                                .toList(),
                        QueueCard::new));
    }
}
