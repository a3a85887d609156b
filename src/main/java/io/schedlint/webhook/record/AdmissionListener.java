package io.schedlint.webhook.record;

import io.schedlint.webhook.review.Admission;

/** Hears each admission that was warned, denied or would have been, on one thread that is no review's. It must not block. */
public interface AdmissionListener {
    void heard(Admission admission);
}
