package io.schedlint.report;

import java.util.Locale;

/** Names and values come from manifests and clusters, and must not steer the terminal or the CI log that shows them. */
public final class SafeText {
    private SafeText() {}

    /** With escape sequences, line breaks, invisible and reordering characters spelled out, as in {@code \x1b}. */
    public static String line(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); ) {
            int character = text.codePointAt(index);
            index += Character.charCount(character);
            if (isShown(character)) {
                safe.appendCodePoint(character);
            } else if (character == '\n') {
                safe.append("\\n");
            } else {
                safe.append(String.format(Locale.ROOT, character <= 0xFF ? "\\x%02x" : "\\u%04x", character));
            }
        }
        return safe.toString();
    }

    private static boolean isShown(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> character != 0xFFFE && character != 0xFFFF;
        };
    }
}
