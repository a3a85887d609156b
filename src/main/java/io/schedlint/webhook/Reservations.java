package io.schedlint.webhook;

import io.schedlint.advice.release.InFlightPods;
import io.schedlint.cluster.ClusterView;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.StatusProblem;
import io.schedlint.model.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** The workloads that this replica has just admitted, until the view can be trusted to show their pods. */
final class Reservations {
    /** Each reservation keeps its parsed review in memory, so a few dozen large ones would fill the heap. */
    private static final int MOST_TOKENS = 20_000;

    private static final int MOST_BYTES = 256 << 10;

    static final Duration LIFETIME = Duration.ofSeconds(5);

    /** After this time, the API server has stored the object if it is going to, and a watch has reported it. */
    static final Duration STORING = Duration.ofSeconds(1);

    record Reservation(
            Workload workload, List<InFlightPods.InFlightWorkload> pods, long madeAt, AtomicBoolean wasSeen) {
        ObjectKey key() {
            return workload.key();
        }

        /** Whether this reservation is still in effect when the later one is made. */
        boolean isActiveAt(Reservation later) {
            return later.madeAt - madeAt <= LIFETIME.toNanos() && !key().equals(later.key());
        }

        /** Whether the API server has stored this exact version, and has rejected none of its pods. */
        boolean isConfirmedBy(ClusterView view) {
            Workload stored = view.workload(key());
            return stored != null
                    && version(stored).equals(version(workload))
                    && Stream.concat(Stream.of(stored), view.ownedBy(stored).stream())
                            .map(Workload::trouble)
                            .noneMatch(trouble -> trouble != null && trouble.sign() == StatusProblem.Sign.REFUSED);
        }

        private static List<?> version(Workload workload) {
            return workload.podSets().stream()
                    .map(set -> List.of(
                            set.template().revision().digest(),
                            Objects.requireNonNullElse(set.replicas(), 1),
                            workload.suspended()))
                    .toList();
        }
    }

    private final AtomicReference<List<Reservation>> held = new AtomicReference<>(List.of());
    private final LongSupplier nanoTime;

    Reservations(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    static boolean mayKeep(ReviewRequest request) {
        return request.tokens() <= MOST_TOKENS && request.bytes() <= MOST_BYTES;
    }

    /**
     * Adds a reservation and returns the earlier ones atomically, so the later of two reviews always sees the earlier.
     *
     * @param pods none for a dry run
     * @param trustedFor a reservation that is older than this counts only if the view confirms it, because a later
     *     admission step may have rejected the workload
     */
    List<InFlightPods.InFlightWorkload> enter(
            Workload workload, List<InFlightPods.InFlightWorkload> pods, ClusterView view, Duration trustedFor) {
        Reservation own = new Reservation(workload, pods, nanoTime.getAsLong(), new AtomicBoolean());
        List<Reservation> before = pods.isEmpty() ? held.get() : held.getAndUpdate(all -> with(all, own));
        List<InFlightPods.InFlightWorkload> inFlight = new ArrayList<>();
        for (Reservation other : Objects.requireNonNull(before)) {
            if (other.isActiveAt(own)
                    && (own.madeAt() - other.madeAt() < trustedFor.toNanos() || other.isConfirmedBy(view))) {
                inFlight.addAll(other.pods());
            }
        }
        return inFlight;
    }

    private static List<Reservation> with(List<Reservation> all, Reservation newest) {
        List<Reservation> kept = new ArrayList<>(all);
        kept.removeIf(other -> !other.isActiveAt(newest));
        kept.add(newest);
        return List.copyOf(kept.subList(Math.max(0, kept.size() - InFlightPods.MOST), kept.size()));
    }

    /** Ends the reservations whose workload appeared in a view and has since been deleted. */
    void follow(ClusterView view) {
        for (Reservation reservation : Objects.requireNonNull(held.get())) {
            if (view.workload(reservation.key()) != null) {
                reservation.wasSeen().set(true);
            } else if (reservation.wasSeen().get()) {
                held.updateAndGet(all -> all.stream()
                        .filter(other -> other.madeAt() != reservation.madeAt()
                                || !other.key().equals(reservation.key()))
                        .toList());
            }
        }
    }

    void cancel(ObjectKey key) {
        held.updateAndGet(
                all -> all.stream().filter(other -> !other.key().equals(key)).toList());
    }
}
