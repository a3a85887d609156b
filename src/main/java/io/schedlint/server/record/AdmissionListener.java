package io.schedlint.server.record;

import io.schedlint.webhook.Admission;

/** Is notified of each judged admission, on one background thread. It must not block. */
public interface AdmissionListener {
    void heard(Admission admission);
}
