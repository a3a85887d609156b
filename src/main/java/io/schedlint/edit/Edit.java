package io.schedlint.edit;

import java.util.List;

/** Replaces the characters from {@code start} up to {@code end}. */
public record Edit(int start, int end, String replacement) {
    static Edit insert(int offset, String text) {
        return new Edit(offset, offset, text);
    }

    static Edit delete(int start, int end) {
        return new Edit(start, end, "");
    }

    /** The shortest edit that turns one text into the other, where the first stands at an offset. */
    public static Edit between(String before, String after, int offset) {
        int most = Math.min(before.length(), after.length());
        int head = 0;
        while (head < most && before.charAt(head) == after.charAt(head)) {
            head++;
        }
        head -= splitsPair(before, head) ? 1 : 0;
        int tail = 0;
        while (tail < most - head
                && before.charAt(before.length() - 1 - tail) == after.charAt(after.length() - 1 - tail)) {
            tail++;
        }
        tail -= tail > 0 && splitsPair(before, before.length() - tail) ? 1 : 0;
        return new Edit(offset + head, offset + before.length() - tail, after.substring(head, after.length() - tail));
    }

    /** @param edits in the order of the text, and apart from each other */
    public static String apply(List<Edit> edits, String text) {
        StringBuilder edited = new StringBuilder(text.length());
        int copied = 0;
        for (Edit edit : edits) {
            edited.append(text, copied, edit.start).append(edit.replacement);
            copied = edit.end;
        }
        return edited.append(text, copied, text.length()).toString();
    }

    /** A line and a column cannot name a place inside a CRLF, or inside a character. */
    private static boolean splitsPair(String text, int offset) {
        return offset > 0
                && (text.startsWith("\r\n", offset - 1) || Character.isHighSurrogate(text.charAt(offset - 1)));
    }
}
