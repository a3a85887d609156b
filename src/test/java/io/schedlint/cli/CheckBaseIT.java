package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.audit.Manifests;
import io.schedlint.testing.Command;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.Tools;
import io.schedlint.testing.Workspace;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --base} with the real git, helm and kubectl. */
class CheckBaseIT {
    private static final String TYPO = "store: {nodeSelector: {disk: sdd}}\n";

    @TempDir
    Path folder;

    @TempDir
    Path tools;

    private Workspace workspace;

    /** Puts a helm and a kubectl on PATH that count their runs. */
    @BeforeEach
    void layOut() {
        workspace = new Workspace(folder);
        for (String tool : List.of("helm", "kubectl")) {
            String script = "#!/bin/sh\necho \"$1\" >> '%s'\nexec '%s' \"$@\"\n"
                    .formatted(tools.resolve("runs"), Tools.kubernetes(tool));
            assertThat(Io.write(tools.resolve(tool), script).toFile().setExecutable(true))
                    .isTrue();
        }
    }

    private void commit() {
        Command.of(
                        "sh",
                        "-c",
                        "git init -q && git add -A && git -c user.name=a -c user.email=a@b.invalid -c commit.gpgsign=false commit -qm base")
                .in(folder)
                .run()
                .succeeded();
    }

    private Result check(Object... arguments) {
        return workspace
                .command(arguments)
                .with("--base", "HEAD", "-o", "json")
                .environment("PATH", tools + File.pathSeparator + System.getenv("PATH"))
                .run();
    }

    private List<String> runs() {
        return Io.read(tools.resolve("runs")).lines().toList();
    }

    @Test
    void theBaseIsRenderedWithItsOwnValues() {
        workspace.write("prod.yaml", "{}");
        commit();
        workspace.write("prod.yaml", TYPO);
        Result result = check("--chart", "shop", "--values", "prod.yaml");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.json().get("workloads").findValuesAsText("baseVerdict"))
                .containsOnly("schedulable");
    }

    @Test
    void anUnchangedChartWithAnOldFaultPassesAndIsRenderedOnce() {
        workspace.write("prod.yaml", TYPO);
        commit();
        workspace.write("README.md", "unrelated");

        assertThat(check("--chart", "shop", "--values", "prod.yaml").succeeded().out())
                .contains("\"baseVerdict\": \"never\"");
        assertThat(runs()).containsExactly("template");
    }

    @Test
    void anUnchangedKustomizationIsBuiltOnce() {
        commit();

        check("-k", "kustomize/prod").succeeded();
        assertThat(runs()).containsExactly("kustomize");
    }

    @Test
    void anAffectedWorkloadDoesNotShowAQuotaThatCameFromASecret() {
        String source = "sourceRef: {kind: GitRepository, name: flux-system}";
        workspace.write("clusters/prod/sync.yaml", """
                apiVersion: kustomize.toolkit.fluxcd.io/v1
                kind: Kustomization
                metadata: {name: tenants, namespace: flux-system}
                spec: {path: ./tenants, %s, postBuild: {substituteFrom: [{kind: Secret, name: sizes}]}}
                ---
                {apiVersion: v1, kind: Secret, metadata: {name: sizes, namespace: flux-system}, stringData: {CPU: 731m}}
                """.formatted(source));
        String quota =
                "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: budget, namespace: bank}\nspec:\n  hard:\n    requests.cpu: ";
        workspace.write("tenants/quota.yaml", quota + "'8'");
        workspace.write(
                "cluster.yaml", Manifests.node("n1", "64", "", "") + Manifests.running("bank/till", "1", "", "n1"));
        commit();
        workspace.write("tenants/quota.yaml", quota + "${CPU}");
        Result result = check("--gitops", "clusters/prod");

        assertThat(result.json().at("/affected/0/verdict").asText()).isEqualTo("never");
        assertThat(result.out() + result.err()).contains("tenants/quota.yaml").doesNotContain("731");
    }

    @Test
    void whatAnUpgradeDeletesIsJudgedAndLocatedInTheBase() {
        String urgent = "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: urgent}, value: 9}\n";
        workspace.write("shop/templates/class.yaml", urgent);
        workspace.write(
                "cluster.yaml",
                Manifests.node("n1", "64", "disk: ssd", "") + "---\n" + urgent
                        + Manifests.running("bank/till", "1", "priorityClassName: urgent", "n1"));
        commit();
        workspace.write("shop/templates/class.yaml", "");
        JsonNode till = check("--chart", "shop").json().at("/affected/0");

        assertThat(till.get("verdict").asText()).isEqualTo("waits");
        assertThat(till.at("/cause/deleted").asBoolean()).isTrue();
        assertThat(till.at("/source/file").asText()).isEqualTo("shop/templates/class.yaml");
    }
}
