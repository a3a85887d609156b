package io.schedlint.server.tls;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathTokenTest {
    private final PathToken token = PathToken.random();

    @Test
    void anotherReplicaRecognizesThePathThatOneHasWritten() {
        assertThat(PathToken.parse(token.path()).orElseThrow().matches(token.path()))
                .isTrue();
    }

    @Test
    void onlyTheWholePathMatches() {
        String path = token.path();

        assertThat(List.of(
                        "",
                        "/validate",
                        path.substring(0, path.length() - 1),
                        path + "0",
                        path + "/",
                        path.toUpperCase(Locale.ROOT),
                        PathToken.random().path()))
                .noneMatch(token::matches);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "/", "/validate", "/validate/", "/validate/abc123", "/0123456789abcdef0123456789abcdef"})
    void aPathOfAnotherFormIsNotTakenForAToken(String path) {
        assertThat(PathToken.parse(path)).isEmpty();
    }

    @Test
    void aMessageThatQuotesThePathLosesTheToken() {
        assertThat(PathToken.redact("Invalid value: \"https://lint.example" + token.path() + "\""))
                .isEqualTo("Invalid value: \"https://lint.example/validate/[redacted]\"");
    }
}
