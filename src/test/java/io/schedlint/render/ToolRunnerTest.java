package io.schedlint.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schedlint.document.InputException;
import io.schedlint.kube.read.KindSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolRunnerTest {
    @Test
    void onlyStandardOutputIsReturned() {
        assertThat(run("sh", "-c", "echo 'kind: Pod'; echo warning >&2")).isEqualTo("kind: Pod\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sh           | exit 3                                                   | sh -c failed: exit status 3
            sh           | echo Error: no >&2; echo chart >&2; exit 1               | sh -c failed: no chart
            sh           | echo no chart >&2; echo Use --debug flag >&2; exit 1     | sh -c failed: no chart
            no-such-tool | exit 0                                                   | cannot run no-such-tool -c: no-such-tool is not on PATH
            """)
    void aFailureIsReportedOnOneLine(String program, String script, String message) {
        assertThatThrownBy(() -> run(program, "-c", script))
                .isInstanceOf(InputException.class)
                .hasMessage(message);
    }

    @Test
    void closingRemovesTheDraftsButNotTheFilesThatTheyLinkTo(@TempDir Path chart) throws IOException {
        Path template = FakeTools.write(chart.resolve("templates/app.yaml"), "kind: Pod");
        Path draft;
        try (ToolRunner toolRunner = new ToolRunner(KindSet.BUILT_IN)) {
            draft = toolRunner.newFolder(folder -> SourceFiles.linkRest(chart, folder));
            assertThat(draft.resolve("templates/app.yaml")).hasContent("kind: Pod");
        }

        assertThat(draft).doesNotExist();
        assertThat(template).hasContent("kind: Pod");
    }

    private static String run(String... command) {
        try (ToolRunner toolRunner = new ToolRunner(KindSet.BUILT_IN)) {
            return toolRunner.run(List.of(command));
        }
    }
}
