package io.schedlint.webhook;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.schedlint.model.result.Verdict;
import io.schedlint.report.SafeText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one review.
 *
 * @param denial null if the request is admitted
 * @param annotations for the API server's audit log
 * @param admission what was judged, if anything was
 * @param failure why the request was admitted without being judged, although it should have been
 * @param provisional if true, do not send this reply: let the view catch up, and repeat the review
 */
public record Reply(
        String uid,
        @Nullable String denial,
        List<String> warnings,
        Map<String, String> annotations,
        @Nullable Admission admission,
        @Nullable Failure failure,
        boolean provisional) {
    static final String API_VERSION = "admission.k8s.io/v1";
    private static final JsonFactory JSON = new JsonFactory();

    /** @param detail for the log */
    public record Failure(
            Reason reason, String detail, @Nullable Throwable cause) {}

    public enum Reason {
        UNREADABLE,
        INTERNAL,
        OVERLOADED,
        TIMEOUT;

        public String title() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Reply admit(String uid, List<String> warnings, Map<String, String> annotations) {
        return new Reply(uid, null, warnings, annotations, null, null, false);
    }

    /** Admits with a warning that gives the detail. */
    public static Reply failOpen(String uid, Reason reason, String detail, @Nullable Throwable cause) {
        List<String> warnings =
                WarningText.wrap("schedlint admitted this object without checking it: " + detail, "", "");
        Map<String, String> annotations = Map.of("verdict", Verdict.UNKNOWN.title(), "error", reason.title());
        return new Reply(
                uid, null, warnings, annotations, null, new Failure(reason, SafeText.line(detail), cause), false);
    }

    public boolean wasStoppedBeforeItsVerdict() {
        return admission != null
                && admission.judgement().cutShort()
                && admission.judgement().verdict() == Verdict.UNKNOWN;
    }

    /** The same reply to Flux or Argo CD, whose user is not there to read it and cannot simply apply again. */
    Reply to(Reconciler reconciler, @Nullable GitopsOwner owner) {
        return new Reply(
                uid,
                denial == null ? null : denial + "\n  " + reconciler.wayPastADenial,
                warnings,
                annotations,
                admission == null ? null : admission.appliedFor(owner),
                failure,
                provisional);
    }

    Reply asProvisional() {
        return new Reply(uid, denial, warnings, annotations, admission, failure, true);
    }

    public byte[] toJson() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            json.writeStartObject();
            json.writeStringField("apiVersion", API_VERSION);
            json.writeStringField("kind", "AdmissionReview");
            json.writeObjectFieldStart("response");
            writeResponse(json);
            json.writeEndObject();
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private void writeResponse(JsonGenerator json) throws IOException {
        json.writeStringField("uid", uid);
        json.writeBooleanField("allowed", denial == null);
        if (denial != null) {
            json.writeObjectFieldStart("status");
            json.writeNumberField("code", 403);
            json.writeStringField("reason", "Forbidden");
            json.writeStringField("message", denial);
            json.writeEndObject();
        }
        if (!warnings.isEmpty()) {
            json.writeArrayFieldStart("warnings");
            for (String warning : warnings) {
                json.writeString(warning);
            }
            json.writeEndArray();
        }
        if (!annotations.isEmpty()) {
            json.writeObjectFieldStart("auditAnnotations");
            for (Map.Entry<String, String> annotation : annotations.entrySet()) {
                json.writeStringField(annotation.getKey(), annotation.getValue());
            }
            json.writeEndObject();
        }
    }
}
