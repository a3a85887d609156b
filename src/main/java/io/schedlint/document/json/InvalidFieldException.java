package io.schedlint.document.json;

import io.schedlint.advice.cause.Cause;
import io.schedlint.document.InputException;

/** A field whose value Kubernetes would refuse. The message is the field's path and the cause. */
public final class InvalidFieldException extends InputException {
    private static final long serialVersionUID = 1;

    private final String pointer;
    private final String problem;
    private final boolean mayBeValidInNewerVersion;

    public InvalidFieldException(String pointer, String path, String cause, boolean mayBeValidInNewerVersion) {
        super(path.isEmpty() ? cause : path + ": " + cause);
        this.pointer = pointer;
        this.problem = cause;
        this.mayBeValidInNewerVersion = mayBeValidInNewerVersion;
    }

    InvalidFieldException at(String other) {
        return other.equals(pointer)
                ? this
                : new InvalidFieldException(other, Cause.path(other), problem, mayBeValidInNewerVersion);
    }

    /** Whether the value is an unknown enum value that a later Kubernetes may accept. */
    public boolean mayBeValidInNewerVersion() {
        return mayBeValidInNewerVersion;
    }

    public String pointer() {
        return pointer;
    }
}
