package io.schedlint.cli.options;

import io.schedlint.document.InputException;
import java.util.List;

/** A command cannot go on without the objects of some kind. */
public final class MissingKindException extends InputException {
    private static final long serialVersionUID = 1;

    private final transient List<String> details;

    MissingKindException(String message, List<String> details) {
        super(message);
        this.details = List.copyOf(details);
    }

    /** The lines to print after the message: the cause, and what to do. */
    public List<String> details() {
        return details;
    }
}
