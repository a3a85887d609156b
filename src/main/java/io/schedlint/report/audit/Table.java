package io.schedlint.report.audit;

import io.schedlint.report.Palette;
import io.schedlint.report.SafeText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A text table whose columns are as wide as their widest cell. Every cell is escaped for a terminal. */
final class Table {
    private final List<List<String>> rows = new ArrayList<>();

    Table(String... headings) {
        row((Object[]) headings);
    }

    void row(Object... cells) {
        rows.add(
                Arrays.stream(cells).map(cell -> SafeText.line(cell.toString())).toList());
    }

    void print(PrintWriter out, Palette palette) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        for (int index = 0; index < rows.size(); index++) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = rows.get(index).get(column);
                line.append("  ").append(cell).append(" ".repeat(widths[column] - cell.length()));
            }
            String text = line.toString().stripTrailing();
            out.println(index == 0 ? palette.dim(text) : text);
        }
    }
}
