package io.schedlint.report.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Fix;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.testing.Command;
import io.schedlint.testing.TestDocuments;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KubectlTest {
    private static final ObjectKey WEB = new ObjectKey(Kind.DEPLOYMENT, "shop", "web");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "plain",
                "it's",
                "'; echo oops; '",
                "$(echo oops) `echo oops` $HOME !!",
                "back\\slash\\",
                "\\'\"",
                "line\nbreak\r\033[2J\177",
                "\u202Eé😀"
            })
    void aShellHandsKubectlTheVeryPatch(String value) {
        String line = new Kubectl(List.of("--context=my 'own' $cluster"))
                .patch(WEB, fix("/spec/template/spec/nodeSelector/k", value));

        List<String> words = Command.of("sh", "-c", "kubectl() { printf '%s\\n' \"$@\"; }; " + line)
                .run()
                .succeeded()
                .out()
                .lines()
                .toList();

        assertThat(line).matches("[ -~]+");
        assertThat(words)
                .hasSize(9)
                .startsWith(
                        "--context=my 'own' $cluster", "patch", "deployment", "web", "-n", "shop", "--type=json", "-p");
        assertThat(TestDocuments.parse(words.get(8)).at("/0/value").asText()).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource({
        "Deployment, --all, /spec/replicas",
        "Deployment, a;b, /spec/replicas",
        "Job, once, /spec/template/spec/nodeSelector",
        "StatefulSet, db, /spec/volumeClaimTemplates/0"
    })
    void noLineIsGivenThatCouldNotWork(String kind, String name, String path) {
        assertThat(Kubectl.PLAIN.patch(new ObjectKey(WatchedKinds.titled(kind).kind(), "shop", name), fix(path, "x")))
                .isNull();
    }

    private static Fix fix(String path, String value) {
        return new Fix("", Fix.Rank.REPAIR, List.of(PatchOperation.replace(path, value)));
    }
}
