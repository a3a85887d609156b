/** What the webhook answers to one AdmissionReview: modes, exemptions and the words. No I/O. */
@NullMarked
package io.schedlint.webhook.review;

import org.jspecify.annotations.NullMarked;
