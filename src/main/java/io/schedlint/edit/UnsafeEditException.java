package io.schedlint.edit;

/** The text cannot be changed with certainty. The message says why, for the user. */
public final class UnsafeEditException extends Exception {
    private static final long serialVersionUID = 1;

    UnsafeEditException(String message) {
        super(message, null, false, false);
    }

    static UnsafeEditException anchored() {
        return new UnsafeEditException("a YAML anchor, alias or merge key shares the value with other places");
    }

    static UnsafeEditException misread() {
        return new UnsafeEditException("the edited text would not parse as intended");
    }
}
