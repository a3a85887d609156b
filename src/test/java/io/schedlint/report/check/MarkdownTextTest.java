package io.schedlint.report.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarkdownTextTest {
    /** CommonMark's rule: a run of backticks is closed by the next run of the same length. */
    private static final Pattern CODE_SPAN = Pattern.compile("(?<!`)(`++).+?(?<!`)\\1(?!`)");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "no node has disk=sdd; did you mean ssd (1 node)? | no node has `disk=sdd`; did you mean ssd (1 node)?",
                "ask @octocat about #12 or GH-3 | ask `@octocat` about `#12` or `GH-3`",
                "see www.example.com, :tada: or deadbeef | see `www.example.com`, `:tada`: or `deadbeef`",
                "a </details><img src=x> b | a `</details><img` `src=x>` b",
                "a `b` c | a `` `b` `` c"
            })
    void onlyPlainWordsStayOutsideOfCode(String text, String markdown) {
        assertThat(MarkdownText.sentence(text)).isEqualTo(markdown);
    }

    @Test
    void noTextLeavesMarkupOutsideOfCode() {
        Random random = new Random(1);
        String alphabet = "`` \n\r\\[]()<>*_#@!:.|~$&a1";
        for (int round = 0; round < 5000; round++) {
            String text = random.ints(1 + random.nextInt(12), 0, alphabet.length())
                    .mapToObj(index -> alphabet.substring(index, index + 1))
                    .collect(Collectors.joining());

            assertThat(CODE_SPAN.matcher(MarkdownText.sentence(text)).replaceAll(""))
                    .as(text)
                    .matches("[a1 ():.]*");
            assertThat(CODE_SPAN.matcher(MarkdownText.code(text)).replaceAll(""))
                    .as(text)
                    .isEmpty();
        }
    }

    @Test
    void aBlockCannotBeClosedFromWithin() {
        assertThat(MarkdownText.block("diff", List.of("```", "/close")))
                .isEqualTo("  ````diff\n  ```\n  /close\n  ````\n");
    }
}
