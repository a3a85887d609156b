package io.schedlint.report;

import java.util.regex.Pattern;

/** Quotes what is printed for a person to paste into a shell. */
public final class ShellWords {
    private static final Pattern BARE_WORD = Pattern.compile("[\\w./:@=-]+");

    private ShellWords() {}

    /** Quotes the text as one shell word on one line, in which nothing is expanded. */
    public static String quoted(String word) {
        return BARE_WORD.matcher(word).matches()
                ? word
                : "'" + SafeText.line(word).replace("'", "'\"'\"'") + "'";
    }
}
