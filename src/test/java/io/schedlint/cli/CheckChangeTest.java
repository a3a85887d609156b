package io.schedlint.cli;

import static io.schedlint.audit.Manifests.deployment;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.running;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.audit.Manifests;
import io.schedlint.testing.Command;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.Scenario;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code affected}, {@code --base} and {@code -o markdown}, on plain files in a real git repository. */
class CheckChangeTest {
    private static final String TYPO = "nodeSelector: {disk: sdd}";
    private static final String FINE = deployment("shop/app", 1, "1", "");
    private static final String BROKEN = deployment("shop/app", 1, "1", TYPO);
    private static final String OTHER = deployment("shop/other", 1, "100m", "");

    @TempDir
    Path folder;

    private Path repository;
    private Path manifests;

    private static String quota(int cpu) {
        return "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: budget, namespace: bank}, spec: {hard: {requests.cpu: '%d'}}}\n"
                .formatted(cpu);
    }

    @BeforeEach
    void layOut() throws IOException {
        repository = folder.resolve("repository");
        manifests = Files.createDirectories(repository.resolve("manifests"));
        Io.write(
                folder.resolve("cluster.yaml"),
                node("n1", "8", "disk: ssd", "") + quota(8) + running("bank/till", "1", "", "n1", "n1"));
        git("init", "--quiet");
    }

    private String git(Object... arguments) {
        return Command.of(
                        "git",
                        "-c",
                        "user.name=test",
                        "-c",
                        "user.email=test@example.invalid",
                        "-c",
                        "commit.gpgsign=false")
                .with(arguments)
                .in(repository)
                .run()
                .succeeded()
                .out();
    }

    private void commit() {
        git("add", "--all");
        git("commit", "--quiet", "--allow-empty", "--message=base");
    }

    private void change(String before, String after) {
        Io.write(manifests.resolve("all.yaml"), before);
        commit();
        Io.write(manifests.resolve("all.yaml"), after);
    }

    private Result check(Object... more) {
        return InProcess.run(
                "check --snapshot",
                Stream.concat(Stream.of(folder.resolve("cluster.yaml"), "-f", manifests), Stream.of(more))
                        .toArray());
    }

    static Stream<Arguments> onlyWhatIsWorseFails() {
        String till = deployment("bank/till", 2, "1", "");
        String pair = deployment("shop/a", 1, "5", "") + deployment("shop/b", 1, "5", "");
        String agent = Manifests.workload(
                "DaemonSet", "infra/agent", "minReadySeconds: 0", "7", "priorityClassName: system-node-critical");
        return Stream.of(
                arguments("a DaemonSet that crowds out a running workload", OTHER, agent, 1),
                arguments(
                        "the same as a hook",
                        OTHER,
                        agent.replace("name: agent,", "name: agent, annotations: {helm.sh/hook: pre-install},"),
                        0),
                arguments("a new fault", FINE, BROKEN, 1),
                arguments("a new workload with a fault", OTHER, OTHER + BROKEN, 1),
                arguments("an old fault", BROKEN, BROKEN + OTHER, 0),
                arguments("an old fault that strands more pods", BROKEN, deployment("shop/app", 2, "1", TYPO), 1),
                arguments("a fault that is half mended", deployment("shop/app", 1, "99", TYPO), BROKEN, 0),
                arguments("an old fault beside a new wait", BROKEN, BROKEN + deployment("shop/big", 1, "7", ""), 0),
                arguments("a base that cannot be read", "kind: [", BROKEN, 1),
                arguments("a quota cut under a running workload", quota(8), quota(1), 1),
                arguments("a quota cut under a workload of the input", quota(8) + till, quota(1) + till, 1),
                arguments("a quota that the base had cut", quota(1), quota(1) + OTHER, 0),
                arguments("workloads that no longer fit together", deployment("shop/a", 1, "5", ""), pair, 1),
                arguments("the same beside an old fault", BROKEN, BROKEN + pair, 1),
                arguments("workloads that never fitted together", pair, pair + quota(9), 0));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void onlyWhatIsWorseFails(String rule, String before, String after, int status) {
        change(before, after);

        assertThat(check("--base", "HEAD").status()).as(rule).isEqualTo(status);
        assertThat(check("--base", "HEAD", "-o", "junit").out().contains("<failure"))
                .isEqualTo(status == 1);
        assertThat(check("--base", "HEAD", "-o", "markdown").out())
                .startsWith(status == 1 ? "**schedlint failed" : "**schedlint passed");
    }

    @Test
    void theCommentSaysWhatIsWorseWhenTheVerdictIsTheSame() {
        change(BROKEN, deployment("shop/app", 2, "1", TYPO));

        assertThat(check("--base", "HEAD", "-o", "markdown").out())
                .contains("was never too, but fewer pods were stuck");
    }

    @Test
    void theCommentShowsATypoThatPassesBecauseANodeGroupIsAtZero() {
        Path cluster = folder.resolve("cluster.yaml");
        Io.write(cluster, Io.read(cluster) + "\n---\n" + Scenario.autoscalerStatus("kube-system", "gpu", 0, 4));
        change(FINE, BROKEN);

        assertThat(check("--base", "HEAD", "--fail-on", "stuck", "-o", "markdown")
                        .succeeded()
                        .out())
                .contains(
                        "makes 1 workload worse (1 waits). That is not bad enough",
                        "did you mean ssd",
                        "under nodePools");
    }

    @Test
    void anAffectedWorkloadIsInEveryFormatAtTheObjectToBlame() {
        Path file = Io.write(manifests.resolve("quota.yaml"), quota(1));
        Result json = check("-o", "json");
        JsonNode till = json.json().at("/affected/0");

        assertThat(json.status()).isEqualTo(1);
        assertThat(till.get("verdict").asText()).isEqualTo("never");
        assertThat(till.at("/source/file").asText()).isEqualTo(file.toString());
        assertThat(till.at("/cause/name").asText()).isEqualTo("budget");
        for (String format : List.of("text", "sarif", "junit", "markdown")) {
            assertThat(check("-o", format).out())
                    .as(format)
                    .contains("bank/till", "quota.yaml", "because of the change to ResourceQuota");
        }
    }

    @Test
    void eachEntryHasItsBaseVerdictAndOldFaultsAreApart() {
        change(BROKEN + quota(1), BROKEN + OTHER + quota(1));
        JsonNode report = check("--base", "HEAD", "-o", "json").json();

        assertThat(report.get("workloads").findValuesAsText("baseVerdict")).containsExactly("never", "null");
        assertThat(report.get("affected")).isEmpty();
        assertThat(report.at("/alreadyAffected/0/baseVerdict").asText()).isEqualTo("never");
        assertThat(check("--base", "HEAD").out())
                .containsSubsequence("No worse than at HEAD", "shop/app", "bank/till", "Worse than at HEAD: nothing");
        assertThat(check("--base", "HEAD", "-o", "sarif")
                        .json()
                        .at("/runs/0/results")
                        .findValuesAsText("level"))
                .containsOnly("note");
    }

    @Test
    void theWorkingTreeAndTheIndexAreNotTouched() throws IOException {
        Io.write(manifests.resolve("same.yaml"), OTHER);
        change(FINE, BROKEN);
        byte[] index = Files.readAllBytes(repository.resolve(".git/index"));

        assertThat(check("--base", "HEAD").status()).isEqualTo(1);
        assertThat(repository.resolve(".git/index")).hasBinaryContent(index);
        assertThat(git("status", "--porcelain", "--ignored")).isEqualTo(" M manifests/all.yaml\n");
    }

    @Test
    void attributesCannotHideAFileOfTheBase() {
        Io.write(repository.resolve(".gitattributes"), "* export-ignore\n");
        change(BROKEN, BROKEN + OTHER);

        assertThat(check("--base", "HEAD").status()).isZero();
    }

    @Test
    void aLinkWithinTheRepositoryIsFollowedInTheBase() throws IOException {
        Path shared = Io.write(repository.resolve("shared.yaml"), FINE);
        Files.createSymbolicLink(manifests.resolve("app.yaml"), Path.of("../shared.yaml"));
        commit();
        Io.write(shared, BROKEN);

        assertThat(check("--base", "HEAD", "-o", "json")
                        .json()
                        .at("/workloads/0/baseVerdict")
                        .asText())
                .isEqualTo("schedulable");
    }

    @Test
    void aLinkOutOfTheRepositoryIsRefusedIfNewAndLeftOutOfTheBase() throws IOException {
        change(OTHER, OTHER);
        Files.createSymbolicLink(manifests.resolve("link.yaml"), Io.write(folder.resolve("private.yaml"), BROKEN));
        Result refused = check("--base", "HEAD");

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("link.yaml is a new link to a place outside the repository");

        commit();
        assertThat(check("--base", "HEAD", "-o", "json")
                        .json()
                        .at("/workloads/1/baseVerdict")
                        .isNull())
                .isTrue();
    }

    @Test
    void aCommittedBareRepositoryIsNotTakenForTheRepository() {
        git("init", "--quiet", "--bare", manifests);
        change(FINE, BROKEN);

        assertThat(check("--base", "HEAD", "-o", "json")
                        .json()
                        .at("/workloads/0/baseVerdict")
                        .asText())
                .isEqualTo("schedulable");
    }

    @ParameterizedTest
    @CsvSource({
        "--base=nowhere, git cannot find the commit nowhere",
        "--base=--all, git cannot find the commit --all",
        "--base=, an empty name"
    })
    void aBadRevisionIsAnError(String option, String message) {
        change(FINE, FINE);
        Result result = check(option);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
    }

    @Test
    void inputThatGitCannotHaveIsAnError() {
        change(FINE, FINE);

        assertThat(check("-f", "-", "--base", "HEAD").err()).contains("not standard input");
        assertThat(check("-f", Io.write(folder.resolve("loose.yaml"), BROKEN), "--base", "HEAD")
                        .err())
                .contains("loose.yaml is not in");
    }

    @Test
    void everyFormatSaysWhenTheWorkloadsDoNotFitTogether() {
        change(OTHER, deployment("shop/a", 1, "5", "") + deployment("shop/b", 1, "5", ""));
        String headline = "Together, these workloads will never run in full (1 of 2 pods)";

        assertThat(check().out()).contains("\n" + headline + "\n");
        assertThat(check("-o", "markdown").out()).contains("\n### " + headline + "\n");
        assertThat(check("-o", "sarif").out()).contains("\"" + headline + ": ");
        assertThat(check("-o", "junit").out()).contains("<testcase name=\"All workloads together\"");
    }

    @Test
    void aCommentStaysUnderGitHubsLimitAndCountsWhatItLeavesOut() {
        IntFunction<String> many = first -> IntStream.range(first, 400)
                .mapToObj(index ->
                        deployment("shop/app-" + index, 1, "1", "nodeSelector: {disk: " + "é".repeat(60) + "}"))
                .collect(Collectors.joining());
        change(many.apply(200), many.apply(0));
        String comment = check("--base", "HEAD", "-o", "markdown").out();

        assertThat(comment.getBytes(StandardCharsets.UTF_8).length).isBetween(50_000, 60_000);
        assertThat(comment)
                .startsWith("**schedlint failed:** this change makes 200 workloads worse (200 never).\n")
                .contains("no room for "
                        + (200
                                - comment.lines()
                                        .filter(line -> line.startsWith("### "))
                                        .count()) + " more")
                .contains("<summary>200 problems that this change did not cause</summary>")
                .endsWith("</details>\n");
    }
}
