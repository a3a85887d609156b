package io.schedlint.render;

import io.schedlint.document.InputException;

/** A GitOps repository has something to install, but not one workload of it could be rendered. */
public final class NothingRenderedException extends InputException {
    private static final long serialVersionUID = 1;

    public NothingRenderedException(String message) {
        super(message);
    }
}
