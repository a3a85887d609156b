package io.schedlint.document.text;

import io.schedlint.document.InputException;
import java.io.IOException;
import java.io.Reader;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Feeds SnakeYAML's scanner. Its own reader copies the whole token for every 1,024 characters, which takes seconds for
 * one large Secret, and counts code points, where an edit needs offsets into a String.
 */
final class TextWindow extends StreamReader {
    static final char BYTE_ORDER_MARK = 0xFEFF;
    static final char NO_BREAK_SPACE = 0xA0;

    private static final int LONGEST_LINE = 16 << 20;
    private static final int[] NO_SNIPPET = {};

    private final Reader source;
    private final String file;
    private char[] window = new char[1 << 13];
    private int filled;
    private int position;
    private int index;
    private int line;
    private int column;
    private int noBreakLine = -1;
    private boolean exhausted;

    TextWindow(Reader source, String file) {
        super("");
        this.source = source;
        this.file = file;
        skipMark();
    }

    @Override
    public Mark getMark() {
        return new Mark(file, index, line, column, NO_SNIPPET, 0);
    }

    @Override
    public void forward() {
        forward(1);
    }

    @Override
    public void forward(int length) {
        for (int step = 0; step < length && has(0); step++) {
            char passed = window[position++];
            index++;
            if (passed == '\n' || (passed == '\r' && peek() != '\n')) {
                line++;
                column = 0;
                skipMark();
            } else {
                column++;
            }
        }
    }

    @Override
    public int peek() {
        return peek(0);
    }

    @Override
    public int peek(int ahead) {
        if (!has(ahead)) {
            return 0;
        }
        char next = window[position + ahead];
        if (next == NO_BREAK_SPACE) {
            noBreakLine = line;
        }
        if (next < ' ' && next != '\n' && next != '\r' && next != '\t') {
            String cause =
                    "YAML allows no control character (U+%04X): is this text in UTF-8, or in UTF-16 with a byte order mark?";
            throw Documents.fault(file, line + 1, column + ahead + 1, cause.formatted((int) next));
        }
        return next;
    }

    @Override
    public String prefix(int length) {
        boolean whole = has(length - 1);
        return new String(window, position, whole ? length : filled - position);
    }

    @Override
    public String prefixForward(int length) {
        String prefix = prefix(length);
        position += prefix.length();
        index += prefix.length();
        column += prefix.length();
        return prefix;
    }

    @Override
    public int getColumn() {
        return column;
    }

    @Override
    public int getIndex() {
        return index;
    }

    @Override
    public int getLine() {
        return line;
    }

    /** The last line read that has a no-break space, from 0; -1 if none. Text copied from a web page often does. */
    int noBreakLine() {
        return noBreakLine;
    }

    /** Skips a byte order mark. Files that were joined with cat have one at the start of each. */
    private void skipMark() {
        if (has(0) && window[position] == BYTE_ORDER_MARK) {
            position++;
            index++;
        }
    }

    private boolean has(int ahead) {
        while (position + ahead >= filled && !exhausted) {
            fill();
        }
        return position + ahead < filled;
    }

    private void fill() {
        int kept = filled - position;
        if (kept >= LONGEST_LINE) {
            throw Documents.fault(file, line + 1, column + 1, "a line is longer than 16 MiB");
        }
        if (filled == window.length) {
            char[] next = kept > window.length / 2 ? new char[2 * window.length] : window;
            System.arraycopy(window, position, next, 0, kept);
            window = next;
            position = 0;
            filled = kept;
        }
        try {
            int read = source.read(window, filled, window.length - filled);
            exhausted = read < 0;
            filled += Math.max(0, read);
        } catch (IOException e) {
            throw InputException.cannot("read " + file, e);
        }
    }
}
