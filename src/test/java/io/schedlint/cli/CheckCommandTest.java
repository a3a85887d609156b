package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

class CheckCommandTest {
    private static final String CLUSTER = "src/test/resources/check/cluster.yaml";
    private static final String APP = Io.read(Path.of("src/test/resources/check/app.yaml"));
    private static final String FIXED = APP.replace("'sdd'", "'ssd'");
    private static final String TOO_LARGE = FIXED.replace("cpu: 500m", "cpu: 40");

    @TempDir
    Path folder;

    @Test
    void textGivesThePlaceTheCauseADiffAndASummary() {
        Result result = check(APP);
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).isEmpty();
        assertThat(result.out())
                .containsSubsequence(
                        "Pod default/cache will run (1 pod)",
                        "Deployment default/web will never run (0 of 2 pods)  " + file() + ":13",
                        "2  NodeAffinity",
                        "[selector-value]",
                        "-        disk: 'sdd' # fast",
                        "+        disk: 'ssd' # fast")
                .endsWith("2 workloads: 1 never, 1 schedulable (and 1 other object)\n")
                .doesNotContain("\033");
        assertThat(check(APP, "--color", "always").out()).contains("\033[1;31mwill never run");
    }

    @Test
    void aSnapshotCannotAnswerADryRun() {
        Result result = check(APP, "--server-dry-run");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("needs a live cluster");
    }

    @Test
    void jsonHasTheDesignedFields() {
        JsonNode web = check(APP, "-o", "json", "-n", "shop").json().at("/workloads/1");
        assertThat(web.fieldNames())
                .toIterable()
                .containsExactly(
                        "kind",
                        "namespace",
                        "name",
                        "source",
                        "verdict",
                        "wanted",
                        "placed",
                        "schedulerMessage",
                        "findings",
                        "fixes");
        assertThat(web.get("namespace").asText()).isEqualTo("shop");
        assertThat(web.at("/source/line").asInt()).isEqualTo(13);
        assertThat(web.at("/findings/0").fieldNames())
                .toIterable()
                .containsExactly("code", "severity", "field", "message", "hint");
        assertThat(web.at("/fixes/0/patch"))
                .hasToString(
                        "[{\"op\":\"replace\",\"path\":\"/spec/template/spec/nodeSelector/disk\",\"value\":\"ssd\"}]");
    }

    @Test
    void sarifsReplacementMakesTheFixedFile() {
        JsonNode run = check(APP, "-o", "sarif").json().at("/runs/0");
        JsonNode result = run.at("/results/0");
        assertThat(run.at("/tool/driver/rules/" + result.get("ruleIndex") + "/id"))
                .isEqualTo(result.get("ruleId"));
        JsonNode replacement = result.at("/fixes/0/artifactChanges/0/replacements/0");
        JsonNode region = replacement.get("deletedRegion");
        List<String> lines = new ArrayList<>(APP.lines().toList());
        int line = region.get("startLine").asInt() - 1;
        lines.set(
                line,
                new StringBuilder(lines.get(line))
                        .replace(
                                region.get("startColumn").asInt() - 1,
                                region.get("endColumn").asInt() - 1,
                                replacement.at("/insertedContent/text").asText())
                        .toString());
        assertThat(lines).isEqualTo(FIXED.lines().toList());
    }

    @Test
    void sarifsRulesExplainThemselves() {
        JsonNode rules = check(APP, "-o", "sarif").json().at("/runs/0/tool/driver/rules");

        assertThat(rules).isNotEmpty().allSatisfy(rule -> {
            String summary = rule.at("/shortDescription/text").asText();
            assertThat(rule.at("/fullDescription/text").asText()).startsWith(summary);
            assertThat(rule.at("/help/text").asText())
                    .startsWith(summary)
                    .containsPattern("\n    (error|warning|note): ")
                    .contains("schedlint.io/ignore: " + rule.get("id").asText())
                    .doesNotContain("\n#");
        });
    }

    @Test
    void aWaivedFindingIsNoErrorInSarif() {
        String waived = APP.replace("name: web", "name: web\n  annotations: {schedlint.io/ignore: selector-value}");

        assertThat(check(APP, "-o", "sarif").json().findValuesAsText("level")).containsExactly("error");
        JsonNode results = check(waived, "-o", "sarif").json().at("/runs/0/results");
        assertThat(results.findValuesAsText("level")).containsExactly("note");
        assertThat(results.at("/0/suppressions")).hasSize(1);
        assertThat(results.at("/0/message/text").asText()).startsWith("Waived: ");
    }

    @Test
    void aFileUnderTwoNamesIsFixedUnderBoth() throws IOException {
        Path link = Files.createLink(folder.resolve("link.yaml"), Io.write(file(), APP));

        Result result = check(APP, "-f", link.toString(), "--fix");

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(link).hasContent(FIXED);
    }

    @Test
    void fixFollowsALinkOutOfAFolderOnlyIfTheLinkIsNamed() throws IOException {
        Path staging = Files.createDirectory(folder.resolve("staging"));
        Path link = Files.createSymbolicLink(staging.resolve("link.yaml"), Io.write(file(), APP));

        Result result = run("check", "--snapshot", CLUSTER, "-f", staging.toString(), "--fix");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("a symbolic link leads out of the folder");
        assertThat(file()).hasContent(APP);

        run("check", "--snapshot", CLUSTER, "-f", link.toString(), "--fix").succeeded();
        assertThat(file()).hasContent(FIXED);
    }

    @Test
    void junitIsWellFormedWhateverTheNames() throws Exception {
        String xml = check(APP.replace("name: web", "name: \"<w&b\\e\\0>\""), "-o", "junit")
                .out();
        Document report = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_8)));
        assertThat(report.getElementsByTagName("testcase").getLength()).isEqualTo(2);
        assertThat(report.getElementsByTagName("failure").getLength()).isEqualTo(1);
        assertThat(report.getDocumentElement().getAttribute("failures")).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "json", "sarif", "junit"})
    void noFormatLetsAManifestSteerTheTerminal(String format) {
        String out = check(APP.replace("'sdd'", "\"\\e[2J\\n::error::x\\u202e\\x9b\""), "-o", format)
                .out();
        assertThat(out).contains("::error::").doesNotContain("\033", "\n::error::", "\u202e", "\u009b");
    }

    @ParameterizedTest
    @CsvSource({"never, 0", "waits, 0", "unknown, 1"})
    void failsAtOrPastTheGivenVerdict(String level, int status) {
        assertThat(check(
                                FIXED.replace("      nodeSelector:", "      schedulerName: other\n      nodeSelector:"),
                                "--fail-on",
                                level)
                        .status())
                .isEqualTo(status);
    }

    @Test
    void aWaivedFindingIsRecordedAndDoesNotFail() {
        Result result = check(
                APP.replace("name: web", "name: web\n  annotations: {schedlint.io/ignore: selector-value}"),
                "-o",
                "json");
        assertThat(result.status()).isZero();
        assertThat(result.json().at("/workloads/1/waived/0/code").asText()).isEqualTo("selector-value");
    }

    @Test
    void fixRewritesTheFileAndJudgesItAgain() {
        Result result = check(APP.replace("\n", "\r\n"), "--fix", "-o", "json");
        assertThat(Io.read(file())).isEqualTo(FIXED.replace("\n", "\r\n"));
        assertThat(result.status()).isZero();
        assertThat(result.json().findValuesAsText("verdict")).containsOnly("schedulable");
        assertThat(result.err()).contains("fixed Deployment default/web");
    }

    @Test
    void aConcessionNeedsItsFlag() {
        Result cautious = check(TOO_LARGE, "--fix");
        assertThat(Io.read(file())).isEqualTo(TOO_LARGE);
        assertThat(cautious.err()).contains("--allow-concessions");
        assertThat(cautious.status()).isEqualTo(1);
        assertThat(check(TOO_LARGE, "--fix", "--allow-concessions").status()).isZero();
        assertThat(Io.read(file())).isNotEqualTo(TOO_LARGE);
    }

    @Test
    void helmsOutputGetsADiffAndStaysAsItIs() {
        String rendered = APP.replace("---\n", "---\n# Source: shop/templates/web.yaml\n");
        Result result = check(rendered, "--fix");
        assertThat(Io.read(file())).isEqualTo(rendered);
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out())
                .startsWith("--- ")
                .contains("\n+        disk: 'ssd' # fast\n", "(shop/templates/web.yaml)");
    }

    @Test
    void anAnchoredValueIsLeftAloneWithTheReason() {
        String anchored = APP.replace("nodeSelector:", "nodeSelector: &where");
        Result result = check(anchored, "--fix");
        assertThat(Io.read(file())).isEqualTo(anchored);
        assertThat(result.err()).contains("anchor");
        assertThat(result.out()).contains("replace /spec/template/spec/nodeSelector/disk: \"ssd\"");
    }

    static Stream<Arguments> unusable() {
        return Stream.of(
                arguments(APP.replace("replicas: 2", "replicas: three"), List.of(), "app.yaml:18:3: spec.replicas"),
                arguments("# nothing\n", List.of(), "contains no Kubernetes objects"),
                arguments(APP, List.of("-f", "absent.yaml"), "cannot read absent.yaml: no such file"),
                arguments(APP, List.of("-f", ""), "empty name"),
                arguments(APP, List.of("--config", "absent.yaml"), "cannot read the configuration"),
                arguments(APP, List.of("-o", "yaml"), "text, json, sarif, junit"),
                arguments(APP, List.of("--fixx"), "--fix"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("unusable")
    void whatCannotBeJudgedIsStatusTwoWithTheCause(String text, List<String> flags, String cause) {
        Result result = check(text, flags.toArray(String[]::new));
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).startsWith("schedlint: ").contains(cause).doesNotContain("Exception");
    }

    @Test
    void aSnapshotInTheFolderIsNotTakenForAManifest() {
        Io.write(file(), APP);
        Path snapshot =
                Io.write(folder.resolve("cluster.json"), Io.read(Path.of("src/test/resources/snapshot/format-1.json")));
        Result result = run("check", "-f", folder.toString(), "--snapshot", snapshot.toString(), "-o", "json");
        assertThat(result.json().findValuesAsText("name")).containsExactly("cache", "web");
    }

    @Test
    void completionKnowsTheCommandsAndTheirValues() {
        assertThat(run("completion").out()).contains("_picocli_schedlint_check", "--fail-on", "sarif");
    }

    private Path file() {
        return folder.resolve("app.yaml");
    }

    private Result check(String text, String... flags) {
        Stream<String> always = Stream.of(
                "check", "--snapshot", CLUSTER, "-f", Io.write(file(), text).toString());
        return run(Stream.concat(always, Stream.of(flags)).toArray(String[]::new));
    }

    private static Result run(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
        return new Result(status, out.toString(), err.toString());
    }
}
