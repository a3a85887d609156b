package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.result.Judgement;
import io.schedlint.render.FakeTools;
import io.schedlint.render.kustomize.Kustomization;
import io.schedlint.report.Palette;
import io.schedlint.report.check.CheckResult;
import io.schedlint.report.check.CheckedWorkload;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceFixerTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a typo is corrected                   | disk: sdd | base | false | true  | fixed Deployment shop/web: select disk=ssd instead of disk=sdd
            a concession needs permission         | tier: top | base | false | false | the fix gives something up, so it is applied only with --allow-concessions
            with permission it is made            | tier: top | base | true  | true  | fixed Deployment shop/web: drop the condition tier=top
            a base outside the folder is left     | disk: sdd | prod | false | false | other overlays may use it, so add this patch to
            """)
    void aFileIsRewrittenOnlyWithAFixThatIsAllowed(
            String name, String selector, String checked, boolean concedes, boolean isFixed, String message)
            throws Exception {
        String manifest = TestDocuments.line(Scenario.deployment(1, "nodeSelector: {" + selector + "}")) + "\n";
        Path file = FakeTools.write(folder.resolve("base/web.yaml"), "# The shop\n" + manifest);
        FakeTools.write(folder.resolve("base/kustomization.yaml"), "resources: [web.yaml]\n");
        FakeTools.write(folder.resolve("prod/kustomization.yaml"), "resources: [../base]\n");
        StringWriter diffs = new StringWriter();
        StringWriter err = new StringWriter();

        try (FakeTools tools = new FakeTools()) {
            RenderedCheck after = new SourceFixer(concedes, new PrintWriter(diffs), new PrintWriter(err), Palette.PLAIN)
                    .apply(() -> RenderedCheck.of(
                            new Kustomization(folder.resolve(checked), "shop", tools), SourceFixerTest::judge));

            assertThat(after.judgement(0).verdict().title()).isEqualTo(isFixed ? "schedulable" : "never");
        }
        assertThat(err.toString()).contains(message);
        assertThat(Files.readString(file).contains(selector)).isEqualTo(!isFixed);
        assertThat(diffs.toString().contains("@@")).isEqualTo(isFixed);
    }

    private static CheckResult judge(Bundle bundle) {
        Judgement only = FakeTools.judge(bundle).get(0);
        return new CheckResult(
                List.of(new CheckedWorkload(only, bundle.entries().get(0).origin())), only, 0, Map.of());
    }
}
