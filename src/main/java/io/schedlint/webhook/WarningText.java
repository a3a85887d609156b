package io.schedlint.webhook;

import io.schedlint.report.SafeText;
import java.util.ArrayList;
import java.util.List;

/** Formats text as admission warnings. The API server drops one with a control character, and may cut a long one. */
public final class WarningText {
    /** With the {@code Warning: } that kubectl puts in front, a line stays under 256 characters. */
    static final int WIDTH = 246;
    /** The API server allows 4,096 for all warnings of a request, its own and other webhooks' too. */
    static final int BUDGET = 3600;

    private static final int LINES_PER_TEXT = 4;
    private static final String ELLIPSIS = "...";
    private static final String CONTINUED = "... ";

    private WarningText() {}

    /** {@code message; hint suffix} on one line where it fits. Else the hint starts a line, and long parts wrap. */
    static List<String> wrap(String message, String hint, String suffix) {
        String first = SafeText.line(shorten(message, WIDTH * LINES_PER_TEXT));
        String second = SafeText.line(shorten(hint, WIDTH * LINES_PER_TEXT));
        String whole = second.isEmpty() ? first + suffix : first + "; " + second + suffix;
        if (whole.length() <= WIDTH) {
            return List.of(whole);
        }
        List<String> lines = new ArrayList<>();
        if (second.isEmpty()) {
            fill(lines, first, suffix);
        } else {
            fill(lines, first, ";");
            fill(lines, CONTINUED + second, suffix);
        }
        return lines;
    }

    private static void fill(List<String> lines, String text, String suffix) {
        String rest = text;
        for (int count = 1; count < LINES_PER_TEXT && rest.length() + suffix.length() > WIDTH; count++) {
            int end = breakPoint(rest, Math.min(WIDTH, rest.length() - 1));
            lines.add(rest.substring(0, end));
            rest = CONTINUED + rest.substring(end).stripLeading();
        }
        lines.add(shorten(rest, WIDTH - suffix.length()) + suffix);
    }

    /** Breaks after a clause if one ends late enough in the line, and otherwise between words. */
    private static int breakPoint(String text, int limit) {
        int clause = Math.max(text.lastIndexOf(", ", limit - 1), text.lastIndexOf("; ", limit - 1));
        if (clause > limit / 2) {
            return clause + 1;
        }
        int space = text.lastIndexOf(' ', limit);
        return space > CONTINUED.length() ? space : wholeCharacters(text, limit);
    }

    public static String shorten(String text, int length) {
        return text.length() <= length
                ? text
                : text.substring(0, wholeCharacters(text, length - ELLIPSIS.length())) + ELLIPSIS;
    }

    private static int wholeCharacters(String text, int end) {
        return Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end;
    }

    static int length(List<String> lines) {
        int total = 0;
        for (String line : lines) {
            total += line.length();
        }
        return total;
    }

    /** Wraps the sentences, and returns as many as fit in {@link #BUDGET}. */
    static List<String> of(List<String> sentences) {
        List<String> lines = new ArrayList<>();
        for (String sentence : sentences) {
            List<String> wrapped = wrap(sentence, "", "");
            if (length(lines) + length(wrapped) > BUDGET) {
                break;
            }
            lines.addAll(wrapped);
        }
        return lines;
    }
}
