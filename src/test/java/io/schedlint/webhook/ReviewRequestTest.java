package io.schedlint.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.document.InputException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ReviewRequestTest {
    private static final String START = "{'apiVersion':'admission.k8s.io/v1','kind':'AdmissionReview','request':";

    private static byte[] bytes(String singleQuoted) {
        return singleQuoted.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    }

    static Stream<Arguments> notReviews() {
        return Stream.of(
                arguments("", "must be a JSON object"),
                arguments("[]", "must be a JSON object"),
                arguments("kind: AdmissionReview", "not JSON"),
                arguments(START + "{'uid':'a'", "not JSON"),
                arguments(START + "{'uid':'a'}} {}", "more data after"),
                arguments("{'apiVersion':'v1','kind':'Pod'}", "kind must be AdmissionReview"),
                arguments("{'kind':'AdmissionReview'}", "apiVersion must be admission.k8s.io/v1"),
                arguments(START + "null}", "no request.uid"),
                arguments(START + "{'uid':7}}", "no request.uid"),
                arguments(START + "{'uid':'a','object':" + "[".repeat(5000), "more than 100 levels"));
    }

    @ParameterizedTest
    @MethodSource("notReviews")
    void whatIsNoReviewIsRefusedWithTheReason(String body, String reason) {
        assertThatThrownBy(() -> ReviewRequest.parse(bytes(body)))
                .isInstanceOf(BadReviewException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void mistypedFieldsReadAsEmpty() {
        ReviewRequest request =
                ReviewRequest.parse(bytes(START + "{'uid':'a','kind':3,'userInfo':[],'namespace':null}}"));
        assertThat(List.of(request.kind(), request.user(), request.namespace())).containsOnly("");
    }

    @Test
    void aBodyThatWouldSwellInMemoryIsNotParsedButCanStillBeAnswered() {
        byte[] body = bytes(START + "{'uid':'a','object':[" + "{},".repeat(2_000_000) + "{}]}}");
        assertThatThrownBy(() -> ReviewRequest.parse(body)).isInstanceOf(InputException.class);
        assertThat(ReviewRequest.uidOf(body)).isEqualTo("a");
    }

    @Test
    void theUidIsTheRequestsOwnAndIsFoundInABodyThatIsCutOff() {
        assertThat(ReviewRequest.uidOf(bytes(START + "{'userInfo':{'uid':'user'},'uid':'a','object':{'sp")))
                .isEqualTo("a");
    }
}
