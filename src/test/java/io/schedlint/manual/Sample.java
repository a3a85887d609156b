package io.schedlint.manual;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A command that a "console" block shows after "$ ", and the output under it. A line "..." stands for omitted lines. */
record Sample(String command, String output) {
    private static final Pattern SAMPLE = Pattern.compile("(?m)^\\$ (.*)\\n((?:(?!\\$ ).*\\n)*)");

    static List<Sample> in(Page page) {
        return page.blocks().stream()
                .filter(block -> block.info().equals("console"))
                .flatMap(block -> SAMPLE.matcher(block.text()).results())
                .map(found -> new Sample(found.group(1), found.group(2)))
                .toList();
    }

    boolean shows(String printed) {
        return printed.matches(output.lines()
                .map(line -> line.strip().equals("...") ? "(?:.*\\n)+" : Pattern.quote(line + "\n"))
                .collect(Collectors.joining()));
    }
}
