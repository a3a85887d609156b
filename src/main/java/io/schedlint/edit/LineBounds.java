package io.schedlint.edit;

public final class LineBounds {
    private LineBounds() {}

    public static int start(String text, int offset) {
        int start = offset;
        while (start > 0 && !isBreak(text.charAt(start - 1)) && text.charAt(start - 1) != 0xFEFF) {
            start--;
        }
        return start;
    }

    /** The end of the line, before its line break. */
    public static int end(String text, int offset) {
        int end = offset;
        while (end < text.length() && !isBreak(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** The start of the next line. */
    public static int next(String text, int offset) {
        int end = end(text, offset);
        return Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
    }

    /** The end of the previous line, before its line break. */
    public static int previousEnd(String text, int offset) {
        int start = start(text, offset);
        return Math.max(0, start - (text.startsWith("\r\n", start - 2) ? 2 : 1));
    }

    static String indentation(String text, int offset) {
        String head = text.substring(start(text, offset), offset);
        return head.substring(0, head.length() - head.stripLeading().length());
    }

    static boolean isFirstOnLine(String text, int offset) {
        return text.substring(start(text, offset), offset).isBlank();
    }

    private static boolean isBreak(char character) {
        return character == '\n' || character == '\r';
    }
}
