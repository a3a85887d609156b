package io.schedlint.render.helm;

import static io.schedlint.testing.Scenario.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.document.json.Json;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueOverrideTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            only what differs is set      | a: {b: 1, c: 2} | a: {b: 1, c: 3}             | a.c=3
            a key is removed by null      | a: {b: 1}       | a: {}                       | a.b=null
            a dot in a key is escaped     | a: {}           | a: {kubernetes.io/os: linux} | a.kubernetes\\.io/os=linux
            a comma in a text is escaped  | a: x            | a: 'p,q'                    | a=p\\,q
            a leading brace is not a list | a: x            | a: '{p}'                    | a=\\{p}
            a chart's list is set whole   | a: [p, q]       | a: [p, r]                   | a[0]=p a[1]=r
            """)
    void aChangeOfValuesBecomesArgumentsForSet(String name, String before, String after, String arguments) {
        assertThat(ValueOverride.between(map(before), map(after)))
                .flatExtracting(setting -> setting.asSet(Json.NODES.missingNode()))
                .containsExactly(arguments.split(" "));
    }

    @ParameterizedTest
    @CsvSource({"true, true", "False, true", "12, true", "0, true", "012, false", "1.5, false", "ssd, false"})
    void setWouldReadSomeTextsAsBooleansOrNumbers(String text, boolean changesType) {
        assertThat(ValueOverride.changesType(map("a: ['" + text + "']"))).isEqualTo(changesType);
    }
}
