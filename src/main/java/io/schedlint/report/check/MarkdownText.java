package io.schedlint.report.check;

import io.schedlint.report.SafeText;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts text from manifests and clusters into Markdown. A backslash does not stop a code host from turning a name into a
 * mention, an issue reference or a link, so everything but plain words goes into code spans.
 */
final class MarkdownText {
    private static final int LONGEST_TEXT = 1500;

    /** A word with the punctuation of a sentence around it. */
    private static final Pattern WORD = Pattern.compile("(\\(?)(.+?)(\\)?[,;:.?]?)");

    /** Letters or a short number. Seven hexadecimal digits could be taken for a commit. */
    private static final Pattern PLAIN = Pattern.compile("(?![a-fA-F]{7,}$)[A-Za-z']+(\\(s\\)?)?|\\d{1,6}");

    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private MarkdownText() {}

    /** For a sentence that follows other text on its line. */
    static String sentence(String text) {
        StringJoiner words = new StringJoiner(" ");
        for (String word : shown(text).split(" ", -1)) {
            Matcher parts = WORD.matcher(word);
            if (parts.matches()) {
                String core = parts.group(2);
                words.add(parts.group(1) + (PLAIN.matcher(core).matches() ? core : span(core)) + parts.group(3));
            }
        }
        return words.toString();
    }

    static String code(String text) {
        return span(shown(text));
    }

    /** @param lines already escaped with {@link SafeText} */
    static String block(String language, List<String> lines) {
        String text = String.join("\n", lines);
        String fence = "`".repeat(Math.max(3, longestRun(text) + 1));
        // Indented under a list item, no line can be taken for one of GitLab's quick actions.
        return (fence + language + "\n" + text + "\n" + fence).indent(2);
    }

    private static String shown(String text) {
        boolean isLong = text.codePointCount(0, text.length()) > LONGEST_TEXT;
        return SafeText.line(isLong ? text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + "..." : text);
    }

    private static String span(String text) {
        String fence = "`".repeat(longestRun(text) + 1);
        String padding = fence.length() > 1 || text.isEmpty() ? " " : "";
        return fence + padding + text + padding + fence;
    }

    private static int longestRun(String text) {
        return BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
    }
}
