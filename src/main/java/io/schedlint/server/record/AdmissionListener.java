package io.schedlint.server.record;

import io.schedlint.webhook.Admission;

/** Hears each judged admission, on one thread that is no review's. It must not block. */
public interface AdmissionListener {
    void heard(Admission admission);
}
