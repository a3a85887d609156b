package io.schedlint.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PagesTest {
    static Stream<Page> pages() {
        return Stream.of(
                        Page.manual(),
                        Page.under("contributing"),
                        List.of(new Page(Path.of("CONTRIBUTING.md")), new Page(Path.of("CHANGELOG.md"))))
                .flatMap(List::stream);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void hasNoBrokenLink(Page page) {
        for (String link : page.links()) {
            if (link.startsWith("https://")) {
                continue;
            }
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
            assertThat(target).exists();
            if (parts.length == 2) {
                assertThat(new Page(target).anchors()).as(link).contains(parts[1]);
            }
        }
    }

    /** Output in any other kind of block would escape SamplesIT. */
    @Test
    void theManualShowsOutputOnlyInConsoleBlocks() {
        assertThat(Page.manual())
                .flatMap(Page::blocks)
                .extracting(Page.Block::info)
                .contains("console")
                .allMatch(info -> info.matches("console|sh|yaml.*|promql|mermaid"));
    }

    @Test
    void theReadmeLinksToEveryPage() {
        assertThat(new Page(Path.of("README.md")).links())
                .containsAll(Page.under("docs").stream().map(Page::toString).toList());
    }
}
