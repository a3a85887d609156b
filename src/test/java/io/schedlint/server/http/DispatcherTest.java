package io.schedlint.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DispatcherTest {
    @ParameterizedTest
    @CsvSource({", 800", "10s, 5000", "1s, 500", "0s, 800", "-1s, 800", "s, 800", "soon, 800", "4294967295s, 800"})
    void aReviewHasHalfOfTheApiServersTimeout(String timeout, int millis) {
        assertThat(Dispatcher.limit(timeout, Duration.ofMillis(800))).hasMillis(millis);
    }
}
