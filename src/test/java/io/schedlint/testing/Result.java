package io.schedlint.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;

/** What a finished command left behind. */
public record Result(int status, String out, String err) {
    public Result succeeded() {
        assertThat(status).as("exit status, after printing%n%s%s", out, err).isZero();
        return this;
    }

    public JsonNode json() {
        return TestDocuments.parse(out);
    }
}
