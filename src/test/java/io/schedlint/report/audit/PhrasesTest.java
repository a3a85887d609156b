package io.schedlint.report.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.Quantity;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhrasesTest {
    @ParameterizedTest
    @CsvSource({
        "memory, 1104Gi, 1.07Ti",
        "memory, 1Ti, 1Ti",
        "memory, 1536Mi, 1.5Gi",
        "memory, 32255Mi, 31.4Gi",
        "memory, 1023, 1023",
        "cpu, 3100m, 3.1",
        "pods, 2048, 2048"
    })
    void anAmountKeepsThreeDigitsAndIsNeverRoundedUp(String resource, String amount, String shown) {
        assertThat(Phrases.amount(resource, Quantity.parse(amount))).isEqualTo(shown);
    }
}
