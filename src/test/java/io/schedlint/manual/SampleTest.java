package io.schedlint.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.Io;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleTest {
    @ParameterizedTest
    @CsvSource({
        "a;b;, a;b;, true",
        "a;b;, a;B;, false",
        "a;, a;b;, false",
        "a.;, ab;, false",
        "'', a;, false",
        "a;...;d;, a;b;c;d;, true",
        "a;...;d;, a;d;, false",
        "a;...;d;, a;b;e;, false"
    })
    void showsOnlyWhatWasPrinted(String shown, String printed, boolean matches) {
        assertThat(new Sample("ls", shown.replace(';', '\n')).shows(printed.replace(';', '\n')))
                .isEqualTo(matches);
    }

    @Test
    void isFoundInIndentedBlocksAndAroundOtherFences(@TempDir Path folder) {
        Page page = new Page(Io.write(folder.resolve("page.md"), """
                1. In a list:

                   ```console
                   $ one
                   $ two
                     2
                   ```

                ```sh
                $ not run
                ```

                ````console
                $ three
                ```
                3
                ```
                ````
                """));

        assertThat(Sample.in(page))
                .containsExactly(
                        new Sample("one", ""), new Sample("two", "  2\n"), new Sample("three", "```\n3\n```\n"));
    }
}
