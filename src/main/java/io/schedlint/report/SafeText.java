package io.schedlint.report;

import java.util.Locale;

/** Escapes text from manifests and clusters, so that it cannot control the terminal or CI log that shows it. */
public final class SafeText {
    private SafeText() {}

    /** Spells out escape sequences, line breaks, and invisible and reordering characters, as in {@code \x1b}. */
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
