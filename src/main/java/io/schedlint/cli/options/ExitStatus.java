package io.schedlint.cli.options;

/** The statuses with which a command ends. */
public final class ExitStatus {
    public static final int FINE = 0;
    public static final int FAILED = 1;
    public static final int COULD_NOT_JUDGE = 2;

    private ExitStatus() {}
}
