package io.schedlint.webhook;

/** A body that gets an HTTP error instead of an AdmissionReview. */
public final class BadReviewException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BadReviewException(String reason) {
        super(reason, null, false, false);
    }
}
