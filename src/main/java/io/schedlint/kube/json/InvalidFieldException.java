package io.schedlint.kube.json;

import io.schedlint.kube.InputException;

/** A field whose value Kubernetes would refuse. The message is the field's path and the cause. */
public final class InvalidFieldException extends InputException {
    private static final long serialVersionUID = 1;

    private final String pointer;

    InvalidFieldException(String pointer, String path, String cause) {
        super(path.isEmpty() ? cause : path + ": " + cause);
        this.pointer = pointer;
    }

    /** The field's JSON Pointer. */
    public String pointer() {
        return pointer;
    }
}
