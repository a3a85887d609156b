package io.schedlint.advice.text;

import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.UnreadableObject;

/** Describes an object that could not be read, in the same words for findings, the log and the audit. */
public final class UnreadableObjects {
    private UnreadableObjects() {}

    /** Such as "Deployment shop/web, which is too large for schedlint to keep". */
    public static String describe(UnreadableObject object) {
        ObjectKey key = object.key();
        return switch (object.reason()) {
            case TOO_LARGE -> name(key) + ", which is too large for schedlint to keep";
            case FAILED -> name(key) + ", which schedlint failed to read";
            case VARIABLE -> name(key) + ", whose manifest contains a variable with an unknown value";
            case NAMESPACE_FULL ->
                "some %s objects of namespace %s, which holds more than schedlint keeps for one namespace"
                        .formatted(key.kind().title(), key.namespace());
        };
    }

    public static String remedy(UnreadableObject object) {
        return switch (object.reason()) {
            case TOO_LARGE -> "make that object smaller, or delete it";
            case FAILED -> "please report this, with the object";
            case VARIABLE -> "check --gitops fills in the variables that the repository defines in plain text";
            case NAMESPACE_FULL -> "delete what the namespace no longer needs, or give schedlint a larger heap";
        };
    }

    public static String name(ObjectKey key) {
        return key.kind().title() + " " + (key.namespace().isEmpty() ? "" : key.namespace() + "/") + key.name();
    }
}
