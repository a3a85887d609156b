package io.schedlint.cli;

import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.running;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.TestDocuments;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** audit, explain and what-if, on a snapshot. */
class AuditCommandsTest {
    private static final String CLUSTER = node("n1", "4", "disk: ssd", "") + node("n2", "4", "disk: ssd", "")
            + node("n3", "1", "", "taints: [{key: k, value: v, effect: NoSchedule}]")
            + "---\n{apiVersion: v1, kind: Namespace, metadata: {name: shop}}\n---\n{apiVersion: v1, kind: Namespace, metadata: {name: calm}}\n"
            + running("calm/big", "3", "nodeSelector: {disk: ssd}", "n1") + running("calm/small", "2500m", "", "n2")
            + running("shop/web", "2", "nodeSelector: {disk: ssd}", "")
                    .replace(
                            "phase: Pending",
                            "phase: Pending, conditions: [{type: PodScheduled, status: 'False', message: \"0/2 nodes are available: 2 Insufficient cpu.\\e[2J\"}]");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            audit                                           | 0 | 1 problem in 3 workloads: 1 Pending
            audit --fail-on waits                           | 1 | Deployment shop/web  Pending for
            audit --fail-on unknown -n calm                 | 0 | No problems in 2 workloads
            audit -n shpo                                   | 2 | there is no namespace shpo; did you mean shop?
            audit -o openreports                            | 0 | openreports.io/v1alpha1
            explain deployments.apps/big -n calm            | 0 | it would be scheduled again after a restart
            explain Deployment web -n shop --fail-on waits  | 1 | it will wait (0 of 1 pod)
            explain deploy/absent -n shop                   | 2 | in the snapshot, namespace shop has no Deployment absent
            explain deploy/web                              | 2 | there is one in shop: add -n shop
            explain deploy/wev -n shop                      | 2 | did you mean web?
            explain web                                     | 2 | write KIND/NAME
            explain service/web -n shop                     | 2 | the kinds that schedlint knows
            what-if                                         | 2 | specify a change
            what-if --drain n3                              | 0 | No workload would be worse off
            what-if --drain node/n1                         | 0 | use --fail-on stuck to exit with 1
            what-if --drain n1 --fail-on waits              | 1 | Deployment calm/big  left Pending
            what-if --drain n1 --fail-on waits -n shop      | 0 | No workload would be worse off
            what-if --drain n1 -n shpo                      | 2 | there is no namespace shpo; did you mean shop?
            what-if --taint n1=a=b:NoExecute --taint n1=a=c:NoExecute | 2 | two values for a:NoExecute
            what-if --drain n4                              | 2 | there is no node n4
            what-if --drain-selector disk=sdd               | 2 | did you mean disk=ssd?
            what-if --drain-selector disk!=ssd              | 0 | What if n3 is drained
            what-if --unlabel n1=disk --unlabel n2=disk     | 1 | keeps running, but stuck if restarted
            what-if --unlabel n1=disc                       | 2 | node n1 has no label disc; did you mean disk?
            what-if --taint n1=a/b=c:NoExecute              | 0 | 1 pod evicted
            what-if --taint n1=a:NoSchedule                 | 0 | 0 pods evicted
            what-if --taint n1=a=b                          | 2 | NODE=KEY=VALUE:EFFECT
            """)
    void commandLines(String line, int status, String text) {
        Result result = run(line);

        assertThat(result.out() + result.err()).contains(text).doesNotContain("internal error");
        assertThat(result.status()).isEqualTo(status);
    }

    @Test
    void whatIfSaysWhyAuditWillDifferOnlyWhereItWill() {
        String why = "audit says waits";
        assertThat(run("what-if --drain n1,n2").out()).containsSubsequence("never    Deployment calm/big", why);
        assertThat(run("what-if --drain n1").out())
                .contains("waits    Deployment calm/big")
                .doesNotContain(why);
        assertThat(run("what-if --drain n3 --unlabel n1=disk --unlabel n2=disk").out())
                .contains("never    Deployment calm/big")
                .doesNotContain(why);
    }

    @Test
    void explainGivesEveryReasonAndBothMessages() {
        assertThat(run("explain pod/web-1-0 -n shop").out())
                .containsSubsequence(
                        "the scheduler recorded:  0/2 nodes are available: 2 Insufficient cpu.\\x1b[2J",
                        "schedlint finds now:     0/3 nodes are available: 1 node(s) had untolerated taint(s), 2 Insufficient cpu.",
                        "2      n1, n2  Insufficient cpu",
                        "1      n3      untolerated taint k=v:NoSchedule",
                        "does not match the selector disk=ssd",
                        "Insufficient cpu (even when empty)",
                        "n2    Insufficient cpu: needs 2, and 1500m of 4 is free",
                        "n1    Insufficient cpu: needs 2, and 1 of 4 is free",
                        "What to change, in Deployment shop/web",
                        "kubectl patch deployment web -n shop");
    }

    @ParameterizedTest
    @ValueSource(strings = {"audit", "explain deploy/web -n shop", "what-if --drain n1"})
    void jsonHasTheWorkloadsOfEveryCommand(String line) {
        JsonNode workloads = TestDocuments.parse(run(line + " -o json").out()).path("workloads");

        assertThat(workloads).hasSize(1);
        assertThat(workloads.get(0).fieldNames())
                .toIterable()
                .contains(
                        "kind",
                        "namespace",
                        "name",
                        "verdict",
                        "wanted",
                        "placed",
                        "schedulerMessage",
                        "findings",
                        "fixes",
                        "state");
    }

    private Result run(String line) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        List<String> words = new ArrayList<>(List.of(line.split(" ", -1)));
        words.addAll(List.of(
                "--color",
                "never",
                "--snapshot",
                Io.write(folder.resolve("cluster.yaml"), CLUSTER).toString()));
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), words.toArray(String[]::new));
        return new Result(status, out.toString(), err.toString());
    }
}
