package io.schedlint.render;

import io.schedlint.document.InputException;

/** A tool could not be started. That is no fault of the input. */
public final class MissingToolException extends InputException {
    private static final long serialVersionUID = 1;

    MissingToolException(String message) {
        super(message);
    }
}
