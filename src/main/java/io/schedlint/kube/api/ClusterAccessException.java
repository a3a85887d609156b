package io.schedlint.kube.api;

import io.schedlint.document.InputException;

/** The cluster cannot be reached or read. */
public final class ClusterAccessException extends InputException {
    private static final long serialVersionUID = 1L;

    public ClusterAccessException(String message) {
        super(message);
    }
}
