package io.schedlint.report;

import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;

/** Colours for a terminal. Each method also {@linkplain SafeText escapes} its text, so calls cannot be nested. */
public enum Palette {
    PLAIN,
    COLOR;

    public String bold(String text) {
        return paint("1", text);
    }

    public String dim(String text) {
        return paint("2", text);
    }

    public String red(String text) {
        return paint("31", text);
    }

    public String green(String text) {
        return paint("32", text);
    }

    public String yellow(String text) {
        return paint("33", text);
    }

    public String cyan(String text) {
        return paint("36", text);
    }

    public String of(Verdict verdict, String text) {
        return switch (verdict) {
            case SCHEDULABLE -> green(text);
            case UNKNOWN, WAITS -> paint("1;33", text);
            case NEVER -> paint("1;31", text);
        };
    }

    public String of(Severity severity, String text) {
        return switch (severity) {
            case ERROR -> red(text);
            case WARNING -> yellow(text);
            case NOTE -> cyan(text);
        };
    }

    private String paint(String code, String text) {
        return this == PLAIN ? SafeText.line(text) : "\033[" + code + "m" + SafeText.line(text) + "\033[0m";
    }
}
