package io.schedlint.webhook;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.FieldAllowList;
import io.schedlint.document.json.Json;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@code request} of an AdmissionReview. A field that is absent or of the wrong type reads as empty, so that a review
 * with a uid can always be answered.
 */
public record ReviewRequest(JsonNode json, long tokens, int bytes) {
    public static final int MAX_DEPTH = 100;

    /** The fields before the namespace are names, of at most 253 characters each. */
    private static final int HEAD_BYTES = 2048;
    /** Bounds the memory of one parsed body. Two objects of the largest size that etcd stores have fewer. */
    private static final int MAX_TOKENS = 1_000_000;

    private static final JsonFactory FACTORY = Json.FACTORY
            .rebuild()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxTokenCount(MAX_TOKENS)
                    .build())
            .build();
    /** Leaves out the bookkeeping that is most of an object's size. */
    private static final FieldAllowList WANTED = FieldAllowList.of("""
            apiVersion kind request{*
                object{* metadata{* -managedFields annotations{* -kubectl.kubernetes.io/last-applied-configuration}}}
                oldObject{* metadata{* -managedFields annotations{* -kubectl.kubernetes.io/last-applied-configuration}}}}
            """);

    /**
     * @throws BadReviewException if the body is not an AdmissionReview, or is nested too deeply
     * @throws InputException if it would take too much memory
     */
    public static ReviewRequest parse(byte[] body) {
        try (JsonParser parser = FACTORY.createParser(body)) {
            return of(tree(parser), parser.currentTokenCount(), body.length);
        } catch (JsonProcessingException e) {
            long offset = e.getLocation() == null ? 0 : e.getLocation().getCharOffset();
            throw new BadReviewException(
                    "the body is not an AdmissionReview: it is not JSON, near character " + offset);
        } catch (IOException e) {
            throw new BadReviewException("the body is not an AdmissionReview: it is not JSON");
        }
    }

    private static ReviewRequest of(JsonNode review, long tokens, int bytes) {
        if (!review.path("kind").asText().equals("AdmissionReview")) {
            throw new BadReviewException("the body is not an AdmissionReview: its kind must be AdmissionReview");
        }
        if (!review.path("apiVersion").asText().equals(Reply.API_VERSION)) {
            throw new BadReviewException("the AdmissionReview's apiVersion must be " + Reply.API_VERSION);
        }
        JsonNode uid = review.path("request").path("uid");
        if (!uid.isTextual() || uid.asText().isEmpty()) {
            throw new BadReviewException("the AdmissionReview has no request.uid");
        }
        return new ReviewRequest(review.path("request"), tokens, bytes);
    }

    private static JsonNode tree(JsonParser parser) throws IOException {
        try {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new BadReviewException("the body is not an AdmissionReview: it must be a JSON object");
            }
            JsonNode review = WANTED.read(parser);
            if (parser.nextToken() != null) {
                throw new BadReviewException(
                        "the body is not an AdmissionReview: there is more data after the JSON object");
            }
            return review;
        } catch (StreamConstraintsException e) {
            if (parser.getParsingContext().getNestingDepth() >= MAX_DEPTH) {
                throw new BadReviewException("the body is nested more than " + MAX_DEPTH + " levels deep");
            }
            // The body is within the size limit, so the API server may really send it. The caller admits it.
            throw new InputException("the review has too many or too long JSON tokens");
        }
    }

    /** Finds the uid without reading the rest, which may be cut off or malformed. The API server writes it first. */
    public static @Nullable String uidOf(byte[] start) {
        return peek(start, "uid");
    }

    /** Finds the namespace in the same way; the API server writes it before the object. Empty if there is none. */
    public static String namespaceOf(byte[] body) {
        return Objects.requireNonNullElse(
                peek(Arrays.copyOf(body, Math.min(body.length, HEAD_BYTES)), "namespace"), "");
    }

    private static @Nullable String peek(byte[] start, String field) {
        try (JsonParser parser = FACTORY.createParser(start)) {
            boolean found = parser.nextToken() == JsonToken.START_OBJECT
                    && seek(parser, "request") == JsonToken.START_OBJECT
                    && seek(parser, field) == JsonToken.VALUE_STRING;
            return found ? parser.getText() : null;
        } catch (IOException e) {
            return null;
        }
    }

    private static @Nullable JsonToken seek(JsonParser parser, String field) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            if (name.equals(field)) {
                return value;
            }
            parser.skipChildren();
        }
        return null;
    }

    public String uid() {
        return json.path("uid").asText();
    }

    public String operation() {
        return json.path("operation").asText();
    }

    public String kind() {
        return json.path("kind").path("kind").asText();
    }

    public String group() {
        return json.path("kind").path("group").asText();
    }

    public String resource() {
        return json.path("resource").path("resource").asText();
    }

    public String resourceGroup() {
        return json.path("resource").path("group").asText();
    }

    public String subResource() {
        return json.path("subResource").asText("");
    }

    public String namespace() {
        return ownOrObjects("namespace");
    }

    public String name() {
        return ownOrObjects("name");
    }

    private String ownOrObjects(String field) {
        String own = json.path(field).asText("");
        return own.isEmpty() ? object().path("metadata").path(field).asText("") : own;
    }

    public String user() {
        return json.path("userInfo").path("username").asText("");
    }

    public boolean isInAnyGroup(Collection<String> groups) {
        for (JsonNode group : json.path("userInfo").path("groups")) {
            if (groups.contains(group.asText())) {
                return true;
            }
        }
        return false;
    }

    public boolean dryRun() {
        return json.path("dryRun").asBoolean();
    }

    public String fieldManager() {
        return json.path("options").path("fieldManager").asText("");
    }

    public JsonNode object() {
        return json.path("object");
    }

    public JsonNode oldObject() {
        return json.path("oldObject");
    }
}
