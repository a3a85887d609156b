package io.schedlint.advice.release;

import io.schedlint.advice.words.Prose;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Severity;
import java.util.Collection;
import java.util.Set;

/**
 * Something that several workloads of a release need more of than there is.
 *
 * @param isLasting even on an idle cluster
 */
record Shortage(Code code, String message, String hint, boolean isLasting, Set<ObjectKey> workloads) {
    Finding toFinding() {
        return new Finding(code, isLasting ? Severity.ERROR : Severity.WARNING, "", message, hint);
    }

    static String names(Collection<ObjectKey> workloads) {
        return Prose.list(workloads.stream().map(ObjectKey::name).toList());
    }
}
