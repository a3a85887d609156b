package io.schedlint.report.check;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import io.schedlint.edit.Edit;
import io.schedlint.edit.Excerpt;
import io.schedlint.edit.LineBounds;
import io.schedlint.kube.manifest.ManifestLocation;
import io.schedlint.render.Rewrite;
import io.schedlint.report.Palette;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Shows changes to a text as unified diffs. */
public final class Diffs {
    private static final int CONTEXT = 3;
    private static final int PREVIEW_CONTEXT = 2;
    private static final int LONGEST_PREVIEW = 20_000;
    private static final String UNENDED = "\n";

    private Diffs() {}

    /** Prints the diff of a whole file, in the form that patch and git apply accept. */
    public static void print(String file, String before, String after, PrintWriter out, Palette palette) {
        List<String> diff = diff(file, lines(before), lines(after), CONTEXT);
        for (int index = 0; index < diff.size(); index++) {
            String line = diff.get(index);
            boolean unended = line.endsWith(UNENDED);
            String ending = line.endsWith("\r") ? "\r" : "";
            String body = line.substring(0, line.length() - (unended ? 1 : ending.length()));
            out.print((index < 2 ? palette.bold(body) : paint(body, palette)) + ending + "\n");
            if (unended) {
                out.print("\\ No newline at end of file\n");
            }
        }
    }

    /** The lines around one edit; none where they are too long to read, as in minified JSON. */
    static List<String> preview(Excerpt.Change change, Palette palette) {
        ManifestLocation origin = change.origin();
        String text = origin.file().text();
        Edit edit = change.edit();
        if (origin.column() > LONGEST_PREVIEW) {
            return List.of();
        }
        int start = LineBounds.start(text, edit.start());
        int end = LineBounds.next(text, edit.end());
        for (int line = 0; line < PREVIEW_CONTEXT; line++) {
            start = start > origin.start() ? LineBounds.start(text, LineBounds.previousEnd(text, start)) : start;
            end = end < origin.end() ? LineBounds.next(text, end) : end;
        }
        if (end - start > LONGEST_PREVIEW) {
            return List.of();
        }
        String after = text.substring(start, edit.start()) + edit.replacement() + text.substring(edit.end(), end);
        int firstLine = Position.of(origin, Math.max(start, origin.start())).line();
        return hunks(origin.file().name(), firstLine, text.substring(start, end), after, palette);
    }

    static List<String> preview(Rewrite rewrite, Palette palette) {
        return hunks(rewrite.file().name(), 1, rewrite.file().text(), rewrite.text(), palette);
    }

    static String text(Rewrite rewrite) {
        StringWriter diff = new StringWriter();
        print(rewrite.file().name(), rewrite.file().text(), rewrite.text(), new PrintWriter(diff), Palette.PLAIN);
        return diff.toString();
    }

    private static List<String> hunks(String file, int firstLine, String before, String after, Palette palette) {
        List<String> preview = new ArrayList<>();
        List<String> diff = diff("", before.lines().toList(), after.lines().toList(), PREVIEW_CONTEXT);
        for (String line : diff.subList(Math.min(2, diff.size()), diff.size())) {
            if (line.startsWith("@@ -")) {
                int number = firstLine + Integer.parseInt(line.substring("@@ -".length(), line.indexOf(','))) - 1;
                preview.add(palette.cyan("@@ " + file + ":" + number + " @@"));
            } else {
                preview.add(paint(line, palette));
            }
        }
        return preview;
    }

    private static List<String> diff(String file, List<String> before, List<String> after, int context) {
        return UnifiedDiffUtils.generateUnifiedDiff(file, file, before, DiffUtils.diff(before, after), context);
    }

    /** Marks a last line that has no newline by appending one, which no other line can contain. */
    private static List<String> lines(String text) {
        List<String> lines = new ArrayList<>(Arrays.asList(text.split("\n", -1)));
        String last = lines.remove(lines.size() - 1);
        if (!last.isEmpty()) {
            lines.add(last + UNENDED);
        }
        return lines;
    }

    /** Leaves tabs unescaped: they are harmless, and JSON is often indented with them. */
    private static String paint(String line, Palette palette) {
        StringJoiner painted = new StringJoiner("\t");
        for (String part : line.split("\t", -1)) {
            painted.add(
                    switch (line.charAt(0)) {
                        case '+' -> palette.green(part);
                        case '-' -> palette.red(part);
                        case '@' -> palette.cyan(part);
                        default -> palette.dim(part);
                    });
        }
        return painted.toString();
    }
}
