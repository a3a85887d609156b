package io.schedlint.document.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentsTest {
    @ParameterizedTest(name = "{0} is {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            yes | true
            n | false
            'yes' | "yes"
            !!str 5 | "5"
            ~ | null
            0644 | 420
            0x1F | 31
            1_000 | 1000
            2.0 | 2
            1e3 | 1000
            .5 | 0.5
            500m | "500m"
            12e4567 | "12e4567"
            1e999999999 | "1e999999999"
            12:30 | "12:30"
            2026-01-02 | "2026-01-02"
            {a: 1, a: 2} | {"a":2}
            {1: a, on: b} | {"1":"a","true":"b"}
            {<<: [{a: 1}, {a: 2, b: 2}], b: 3} | {"a":1,"b":3}
            {a: 1, <<: {a: 2}} | {"a":2}
            [&x {a: 1}, *x] | [{"a":1},{"a":1}]
            """)
    void readsValuesAsKubectlDoes(String yaml, String json) {
        assertThat(Json.text(Documents.single("v: " + yaml, "f").value().get("v")))
                .isEqualTo(json);
    }

    static Stream<Arguments> streams() {
        return Stream.of(
                arguments("empty documents", "---\n# none\n---\na: 1\n---\n---\na: 2\n...\n"),
                arguments("CRLF", "a: 1\r\n---\r\na: 2\r\n"),
                arguments("files with marks, joined", "\uFEFFa: 1\n---\n\uFEFF# second\na: 2\n"),
                arguments("JSON with tabs, one after another", "\uFEFF{\n\t\"a\": 1}\n{\"a\": 2}"),
                arguments("JSON between separators", "{\"a\": 1}\n---\n{a: 2,}"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("streams")
    void readsEveryDocument(String form, String text) {
        List<String> documents = new ArrayList<>();
        Documents.each(text, "f", document -> documents.add(Json.text(document.value())));
        assertThat(documents).containsExactly("{\"a\":1}", "{\"a\":2}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"items: [1, 2]", "{\"items\": [1, 2]}"})
    void itemsIsAKeyLikeAnyOtherOutsideKubernetesObjects(String text) {
        assertThat(Json.text(Documents.single(text, "f").value())).isEqualTo("{\"items\":[1,2]}");
    }

    static Stream<Arguments> faults() {
        StringBuilder laughs = new StringBuilder("a0: &a0 [x, x]\n");
        for (int level = 1; level < 40; level++) {
            laughs.append("a%d: &a%d [*a%d, *a%d]\n".formatted(level, level, level - 1, level - 1));
        }
        return Stream.of(
                arguments("a:\n\tb: 1\n", "f:2:1: ", "tab"),
                arguments("a:\n  b: 1\n c: 2\n", "f:3:2: ", "indentation"),
                arguments("a: \"open\nb: 1\n", "f:3:1: ", "from line 1"),
                arguments("a: {{ .Values.a }}\n", "f:1:5: ", "helm template"),
                arguments("a:\u00a0x\nb: 1\n", "f:2:2: ", "line 1 has a no-break space"),
                arguments("a:\n\u00a0\u00a0b: 1\n", "f:2:1: ", "indented with a no-break space"),
                arguments("a: *b\n", "f:1:4: ", "anchor"),
                arguments("a: &a [*a]\n", "f:1:8: ", "anchor"),
                arguments("a\0:\0", "f:1:2: ", "UTF-16"),
                arguments("{\n\"a\": [1\n}", "f:3:1: ", "not valid JSON"),
                arguments("a: " + "[".repeat(10_000), "f:1:", "200 levels"),
                arguments("{\"a\": " + "[".repeat(10_000), "f:1:", "200"),
                arguments(laughs.toString(), "f:", "500000 values"),
                arguments("a: &a " + "x".repeat(1 << 20) + "\nb: [" + "*a,".repeat(100) + "]", "f:2:", "64 MiB"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("faults")
    void namesThePlaceAndTheCause(String text, String place, String cause) {
        assertThatThrownBy(() -> Documents.each(text, "f", document -> {}))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(place)
                .hasMessageContaining(cause);
    }

    @Test
    void readsALineAsLongAsTheLargestSecret() {
        String secret = "x".repeat(3 << 20);
        assertThat(Documents.single("a: " + secret + "\nb: 1", "f")
                        .value()
                        .get("a")
                        .asText())
                .hasSameSizeAs(secret);
    }
}
