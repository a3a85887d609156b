package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatedOptionsTest {
    private static final String CLUSTER = " --snapshot src/test/resources/check/cluster.yaml";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            check -k a -k b                                      | -k or --kustomize was given more than once
            check -k a --kustomize=b                             | -k or --kustomize was given more than once
            check --chart a --chart b                            | --chart was given more than once
            check -f a -n one -n two                             | -n or --namespace was given more than once
            check -f a --snapshot a --snapshot b                 | --snapshot was given more than once
            check -f a --fail-on waits --fail-on never           | --fail-on was given more than once
            snapshot --context a --context b                     | --context was given more than once
            audit -n one -n two                                  | -n or --namespace was given more than once
            explain pod/a --config a --config b                  | --config was given more than once
            what-if --roll a=b --roll c=d                        | --roll was given more than once
            rightsize --since 1d --since 2d                      | --since was given more than once
            rightsize --prometheus http://127.0.0.1 --prometheus-label a=1 --prometheus-label a=2 | gives the label a two values
            """)
    void differentValuesAreRefused(String line, String message) {
        Result result = InProcess.run(line, "--kubeconfig", "absent");

        assertThat(result.err()).contains(message);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
    }

    @Test
    void theSameValueMayBeRepeated() {
        String once = "check -f src/test/resources/check/app.yaml -o json" + CLUSTER;

        assertThat(InProcess.run(once + " --output JSON" + CLUSTER)).isEqualTo(InProcess.run(once));
    }
}
