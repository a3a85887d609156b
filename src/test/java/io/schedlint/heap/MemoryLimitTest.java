package io.schedlint.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schedlint.engine.simulation.Deadline;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

class MemoryLimitTest {
    private byte[] latest = {};
    private long mebibytes;

    private void allocate(LongSupplier heapInUse) {
        MemoryLimit limit = new MemoryLimit(MemoryLimit.REVIEW_MIB, heapInUse);
        for (; mebibytes < 200; mebibytes++) {
            latest = new byte[1 << 20];
            limit.check();
        }
    }

    @Test
    void whatIsKeptStopsAReview() {
        assertThatThrownBy(() -> allocate(() -> mebibytes * latest.length))
                .isInstanceOf(Deadline.OutOfTime.class)
                .hasMessage("64 MiB of memory");
        assertThat(mebibytes).isBetween(60L, 65L);
    }

    @Test
    void garbageDoesNot() {
        assertThatCode(() -> allocate(() -> mebibytes % 26 * latest.length)).doesNotThrowAnyException();
    }
}
