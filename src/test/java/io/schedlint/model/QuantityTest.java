package io.schedlint.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantityTest {
    @ParameterizedTest(name = "{0} is {1}")
    @CsvSource({
        "0.5, 500m",
        ".5, 500m",
        "1., 1",
        "+2, 2",
        "1.5Gi, 1536Mi",
        "1024Mi, 1Gi",
        "2e9, 2G",
        "1E3, 1k",
        "1e-3, 1m",
        "100n, 1m",
        "1500u, 2m",
        "0Gi, 0",
        "-0, 0",
        "1e-999999999, 1m"
    })
    void printsTheCanonicalForm(String written, String canonical) {
        assertThat(Quantity.parse(written)).hasToString(canonical);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "8GB", "1K", "1e", "1 Gi", "Gi", "1gi", "0x10", "1,5", "-1", "--1"})
    void refusesWhatKubernetesRefuses(String written) {
        assertThatThrownBy(() -> Quantity.parse(written)).isInstanceOf(IllegalArgumentException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1E", "9Pi", "8Ei", "1e999999999", "99999999999999999999999"})
    void holdsHugeAmountsAtTheMaximum(String written) {
        assertThat(Quantity.parse(written).isUnlimited()).isTrue();
    }

    @Test
    void sumsNeverWrapRound() {
        Quantity large = Quantity.parse("7Pi");
        assertThat(large.plus(large).isUnlimited()).isTrue();
        assertThat(large.times(2_000_000_000).isUnlimited()).isTrue();
    }

    @Property(seed = "1", tries = 300)
    void readsWhatItPrints(@ForAll long millis, @ForAll boolean binary) {
        Quantity quantity = new Quantity(millis & Long.MAX_VALUE, binary);
        assertThat(Quantity.parse(quantity.toString()).millis()).isEqualTo(quantity.millis());
    }
}
