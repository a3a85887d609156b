package io.schedlint.report.check;

import io.schedlint.kube.manifest.ManifestLocation;

/** A line and a column, both from 1. */
record Position(int line, int column) {
    /** Finds an offset's position by counting from its object's start, so the cost does not grow with the file. */
    static Position of(ManifestLocation origin, int offset) {
        String text = origin.file().text();
        int line = origin.line();
        int column = origin.column();
        for (int index = origin.start(); index < offset; index++) {
            boolean ends =
                    text.charAt(index) == '\n' || (text.charAt(index) == '\r' && !text.startsWith("\n", index + 1));
            line += ends ? 1 : 0;
            column = ends ? 1 : column + 1;
        }
        return new Position(line, column);
    }
}
