package io.schedlint.cli;

import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.running;
import static io.schedlint.audit.Plans.pool;
import static io.schedlint.audit.Plans.use;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code what-if --add-nodes}, {@code --roll} and {@code rightsize}, on a snapshot. */
class PlanCommandsTest {
    private static final String CLUSTER = node("n1", "4", pool("old", "a"), "")
            + node("n2", "4", pool("old", "b"), "")
            + running("shop/api", "2500m", "", "n1")
            + running("shop/db", "3", "nodeSelector: {pool: old}", "n2")
            + running("shop/search", "2", "", "");
    private static final String USE = use("api-1-0", "100m", "1Gi") + use("db-1-0", "2", "1Gi");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            what-if --add-nodes old=auto                          | 0 | that let the stuck workloads run: 1
            what-if --add-nodes old=0                             | 0 | 1 workload would still be stuck
            what-if --add-nodes n1=2                              | 0 | 4 cpu, 8Gi and 10 pod slots each; 2 nodes in zone a
            what-if --add-nodes old=auto --drain n1               | 0 | that leave no workload worse off: 2
            what-if --add-nodes new=3 --drain n1                  | 0 | the pool's maxNodes allows only 2 more
            what-if --add-nodes slots=3 --drain n1 --fail-on waits | 1 | Deployment shop/api  Too many pods
            what-if --add-nodes new=auto --drain-selector pool=old | 1 | Deployment shop/db  does not match the selector pool=old
            what-if --add-nodes new=auto --add-nodes old=auto --drain n1,n2 | 0 | No workload would be worse off
            what-if --drain n1,n2                                 | 1 | after the drain, n1 and n2, which the pod could use, are cordoned
            what-if --add-nodes vague=1                           | 2 | declare its allocatable cpu and memory
            what-if --add-nodes olf=1                             | 2 | there is no pool olf; did you mean old?
            what-if --add-nodes something=1                       | 2 | name a pool (new, old, slots and vague)
            what-if --add-nodes old                               | 2 | write POOL=auto, or POOL=N
            what-if --add-nodes old=-1                            | 2 | write POOL=auto, or POOL=N
            what-if --add-nodes old=5001                          | 2 | N from 0 to 5000
            what-if --add-nodes old=1 --add-nodes old=2           | 2 | twice
            what-if --roll pool=old --surge 2 --fail-on waits     | 0 | The node upgrade completes all 2 steps
            what-if --roll pool=old                               | 0 | The smallest --surge that lets the upgrade complete is 2
            what-if --roll pool=old --fail-on waits -n calm       | 1 | stops at step 1 of 2: the drain of n1 leaves Deployment shop/api with too few pods
            what-if --roll pool=old --add-nodes new=1             | 0 | The node upgrade completes
            what-if --roll pool=olf                               | 2 | did you mean pool=old?
            what-if --roll =                                      | 2 | --roll =: write KEY=VALUE
            what-if --roll pool=old --surge -1                    | 2 | write a number from 0 to 5000
            what-if --roll pool=old --drain n1                    | 2 | --roll cannot be combined with any change
            what-if --drain n1 --surge 2                          | 2 | --surge works only with --roll
            rightsize                                             | 0 | lowering api's cpu from 2500m to 300m lets search run
            rightsize                                             | 0 | Usage comes from a single sample
            audit                                                 | 0 | 68%  2.1 (26%)
            rightsize -n shpo                                     | 2 | did you mean shop?
            rightsize --since 2d                                  | 2 | work only with --prometheus URL
            rightsize --prometheus localhost:9090                 | 2 | such as http://localhost:9090
            rightsize --prometheus http://me:secret@127.0.0.1     | 2 | with no password
            rightsize --prometheus http://127.0.0.1 --since 7     | 2 | write a duration from 3h to 366d
            rightsize --prometheus http://127.0.0.1 --prometheus-label a.b=c | 2 | write NAME=VALUE
            rightsize --prometheus http://127.0.0.1 --prometheus-token-file /none | 2 | cannot read /none: no such file
            rightsize --prometheus http://127.0.0.1 --prometheus-token-file LICENSE | 2 | must be one word
            rightsize --prometheus https://127.0.0.1 --prometheus-ca-file LICENSE | 2 | cannot use LICENSE as a CA certificate
            explain deploy/search -n shop                         | 0 | Deployment shop/api requests cpu 2500m and uses 100m
            explain pod/search-1-0 -n shop                        | 0 | lowering api's cpu from 2500m to 300m lets search run
            """)
    void commandLines(String line, int status, String text) {
        Result result = run(line, CLUSTER + USE);

        assertThat(result.out() + result.err()).contains(text).doesNotContain("internal error", "secret");
        assertThat(result.status()).isEqualTo(status);
    }

    @Test
    void withoutUseRightsizeSaysHowToGetItAndExplainSaysNothingOfIt() {
        Result result = run("rightsize", CLUSTER);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("--prometheus URL", "metrics-server");
        assertThat(run("explain deploy/search -n shop", CLUSTER).succeeded().out())
                .doesNotContain("idle");
    }

    @Test
    void jsonHasThePlans() {
        JsonNode grown = run("what-if --add-nodes new=auto --drain n1,n2 -o json", CLUSTER)
                .json();
        JsonNode roll = run("what-if --roll pool=old -o json", CLUSTER).json().path("roll");
        JsonNode sized = run("rightsize -o json", CLUSTER + USE).json();

        assertThat(grown.path("addedNodes")).hasToString("{\"new\":1}");
        assertThat(grown.at("/incurable/0/name").asText()).isEqualTo("db");
        assertThat(roll.at("/stop/node").asText()).isEqualTo("n1");
        assertThat(roll.path("leastSurge").asInt()).isEqualTo(2);
        assertThat(sized.at("/pools/0/requested/cpu").asText()).isEqualTo("5500m");
        assertThat(sized.at("/pools/0/used/cpu").asText()).isEqualTo("2100m");
        assertThat(run("audit -o json", CLUSTER + USE).json().at("/pools/0/used"))
                .isEqualTo(sized.at("/pools/0/used"));
        assertThat(run("audit -o json", CLUSTER).json().at("/pools/0").has("used"))
                .isFalse();
        assertThat(sized.at("/workloads/0/containers/0").findValuesAsText("cpu"))
                .containsExactly("2500m", "100m", "300m");
        assertThat(sized.at("/unblocks/0").findValuesAsText("name")).startsWith("search", "api");
    }

    private Result run(String line, String cluster) {
        Path pools = Io.write(folder.resolve("pools.yaml"), """
            nodePools:
              - {name: new, maxNodes: 2, labels: {pool: new}, allocatable: {cpu: "16", memory: 64Gi}}
              - {name: slots, maxNodes: 3, labels: {pool: slots}, allocatable: {cpu: "16", memory: 64Gi, pods: "0"}}
              - {name: vague, maxNodes: 3, labels: {pool: vague}}
            """);
        return InProcess.run(
                line,
                "--color",
                "never",
                "--config",
                pools,
                "--snapshot",
                Io.write(folder.resolve("cluster.yaml"), cluster));
    }
}
