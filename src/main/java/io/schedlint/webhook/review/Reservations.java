package io.schedlint.webhook.review;

import io.schedlint.advice.release.Arrivals;
import io.schedlint.cluster.ClusterView;
import io.schedlint.model.ObjectKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The workloads that this replica has just admitted, until the view can be trusted to show their pods. */
final class Reservations {
    /** Each holds on to its parsed review, so a few dozen large ones would fill the heap. */
    static final int MOST_TOKENS = 20_000;

    private static final Duration LIFETIME = Duration.ofSeconds(5);
    /** By then the API server has stored what it is going to store. */
    private static final Duration STORING = Duration.ofSeconds(1);

    record Reservation(ObjectKey key, List<Arrivals.Arrival> pods, long madeAt, AtomicBoolean wasSeen) {
        boolean isOlderThan(Duration age, long now) {
            return now - madeAt > age.toNanos();
        }

        /** Whether it still holds when the other is made. */
        boolean outlasts(Reservation later) {
            return !isOlderThan(LIFETIME, later.madeAt) && !key.equals(later.key);
        }
    }

    private final AtomicReference<List<Reservation>> held = new AtomicReference<>(List.of());
    private final LongSupplier nanoTime;

    Reservations(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    /**
     * Gives those that came before, in one step, so that of two reviews at once the later always sees the earlier.
     *
     * @param pods none for a dry run
     * @param caughtUp a view that is known to be current, which tells what was never stored or is deleted again
     */
    List<Arrivals.Arrival> enter(ObjectKey key, List<Arrivals.Arrival> pods, @Nullable ClusterView caughtUp) {
        long now = nanoTime.getAsLong();
        Reservation own = new Reservation(key, pods, now, new AtomicBoolean());
        List<Reservation> before = pods.isEmpty() ? held.get() : held.getAndUpdate(all -> with(all, own));
        List<Arrivals.Arrival> arrivals = new ArrayList<>();
        for (Reservation other : Objects.requireNonNull(before)) {
            if (other.outlasts(own)
                    && (caughtUp == null
                            || !other.isOlderThan(STORING, now)
                            || caughtUp.workload(other.key()) != null)) {
                arrivals.addAll(other.pods());
            }
        }
        return arrivals;
    }

    private static List<Reservation> with(List<Reservation> all, Reservation newest) {
        List<Reservation> kept = new ArrayList<>(all);
        kept.removeIf(other -> !other.outlasts(newest));
        kept.add(newest);
        return List.copyOf(kept.subList(Math.max(0, kept.size() - Arrivals.MOST), kept.size()));
    }

    /** Ends those whose workload has come and gone. */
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
