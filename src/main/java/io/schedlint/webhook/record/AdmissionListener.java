package io.schedlint.webhook.record;

import io.schedlint.webhook.review.Admission;

/** Hears each judged admission, on one thread that is no review's. It must not block. */
public interface AdmissionListener {
    void heard(Admission admission);
}
