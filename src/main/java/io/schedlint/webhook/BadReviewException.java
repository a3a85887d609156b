package io.schedlint.webhook;

/** Thrown for a request body that is answered with an HTTP error instead of an AdmissionReview. */
public final class BadReviewException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BadReviewException(String reason) {
        super(reason, null, false, false);
    }
}
