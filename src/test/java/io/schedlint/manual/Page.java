package io.schedlint.manual;

import io.schedlint.testing.Io;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of this project. */
record Page(Path file) {
    /** A fenced block, such as one whose info string is "console". Its text has lost the fence's indentation. */
    record Block(String info, String text) {}

    private static final Pattern BLOCK = Pattern.compile("(?ms)^( *)(`{3,})([^\\n]*)\\n(.*?)^\\1\\2$");
    private static final Pattern LINK = Pattern.compile("]\\(([^)]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

    /** The README and everything under docs. */
    static List<Page> manual() {
        return Stream.concat(Stream.of(new Page(Path.of("README.md"))), under("docs").stream())
                .toList();
    }

    static List<Page> under(String folder) {
        return Io.unchecked(() -> {
            try (Stream<Path> files = Files.walk(Path.of(folder))) {
                return files.filter(file -> file.toString().endsWith(".md"))
                        .sorted()
                        .map(Page::new)
                        .toList();
            }
        });
    }

    String name() {
        return file.getFileName().toString().replace(".md", "");
    }

    String text() {
        return Io.read(file);
    }

    List<Block> blocks() {
        return BLOCK.matcher(text()).results().map(Page::block).toList();
    }

    private static Block block(MatchResult found) {
        return new Block(found.group(3), found.group(4).indent(-found.group(1).length()));
    }

    List<String> links() {
        return LINK.matcher(prose()).results().map(found -> found.group(1)).toList();
    }

    /** The anchors that GitHub gives the headings. */
    List<String> anchors() {
        return HEADING.matcher(prose())
                .results()
                .map(found -> found.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private String prose() {
        return BLOCK.matcher(text()).replaceAll("");
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
