package io.schedlint.document;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Input that cannot be used. The message is for the person who wrote it, and is shown without a stack trace. */
public class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message, null, false, false);
    }

    /** @param action such as "read app.yaml" */
    public static InputException cannot(String action, IOException cause) {
        String reason;
        if (cause instanceof NoSuchFileException) {
            reason = "no such file or folder";
        } else if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (cause instanceof CharacterCodingException) {
            reason = "it is neither UTF-8 nor UTF-16 with a byte order mark";
        } else {
            reason = String.valueOf(cause.getMessage());
        }
        return new InputException("cannot " + action + ": " + reason);
    }
}
