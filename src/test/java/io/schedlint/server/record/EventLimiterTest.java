package io.schedlint.server.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.settings.Mode;
import io.schedlint.webhook.Admission;
import io.schedlint.webhook.Admission.Decision;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventLimiterTest {
    private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");
    private final EventLimiter limiter = new EventLimiter();

    private boolean allows(int second, String name, Code code) {
        Judgement judgement = Judgement.unknown(new ObjectKey(Kind.JOB, "shop", name), 1, code, "", "");
        return limiter.allows(new Admission(
                START.plusSeconds(second),
                "alice",
                "CREATE",
                false,
                "",
                null,
                Mode.WARN,
                Decision.WARNED,
                false,
                judgement,
                null));
    }

    @Test
    void theSameTroubleIsToldOnceInFiveMinutes() {
        assertThat(IntStream.of(0, 1, 299, 300).mapToObj(second -> allows(second, "web", Code.TAINT)))
                .containsExactly(true, false, false, true);
    }

    @Test
    void anotherTroubleIsToldAtOnce() {
        allows(0, "web", Code.TAINT);
        assertThat(allows(0, "web", Code.NO_ROOM)).isTrue();
    }

    @Test
    void aFloodGetsABurstAndThenOneASecond() {
        assertThat(IntStream.range(0, 100)
                        .filter(i -> allows(0, "first-" + i, Code.TAINT))
                        .count())
                .isEqualTo(25);
        assertThat(IntStream.range(0, 100)
                        .filter(i -> allows(3, "later-" + i, Code.TAINT))
                        .count())
                .isEqualTo(3);
    }
}
