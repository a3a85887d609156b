package io.schedlint.kube.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchGapTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "another API server took over, 100, 300, true",
        "the store is behind the watch, 99, 300, false",
        "a restored store may have passed the watch, 500, 5000, false"
    })
    void aWatchResumesOnlyWhereNoRestoreCanHaveHappened(String rule, long store, long millis, boolean resumes) {
        assertThat(new WatchGap(0)
                        .allowsResuming(100, store, Duration.ofMillis(millis).toNanos()))
                .isEqualTo(resumes);
    }
}
