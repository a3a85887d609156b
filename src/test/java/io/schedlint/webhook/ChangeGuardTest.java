package io.schedlint.webhook;

import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.running;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.audit.Manifests;
import io.schedlint.config.SettingsFile;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.server.Reviews;
import io.schedlint.testing.Io;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangeGuardTest {
    private static final String NODE = node("k1", "64", "pool: general, karpenter.sh/nodepool: general", "");
    private static final String WEB = running("shop/web", "1", "nodeSelector: {pool: general}", "k1", "k1");
    private static final String CLUSTER = NODE + pool("general") + quota(8) + WEB + WEB.replace("shop", "bank");

    private static String quota(int cpu) {
        return "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: budget, namespace: shop}, spec: {hard: {requests.cpu: '%d'}}}\n"
                .formatted(cpu);
    }

    private static String pool(String label) {
        return "---\n{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: general}, spec: {template: {metadata: {labels: {pool: %s}}}}}\n"
                .formatted(label);
    }

    private static List<String> warnings(String cluster, String settings, Reviews review, Duration budget) {
        Reply reply = new Reviewer(
                        ViewSource.fixed(Manifests.view(cluster)), SettingsFile.parse(settings, "settings"), null)
                .review(ReviewRequest.parse(review.bytes()), budget);
        assertThat(reply.denial()).isNull();
        return reply.warnings();
    }

    private static List<String> warnings(String settings, Reviews review) {
        return warnings(CLUSTER, settings, review, Duration.ofMinutes(1));
    }

    @Test
    void aLowerQuotaIsWarnedOfAndNotDeniedEvenInStrictMode() {
        assertThat(warnings("defaultMode: strict", Reviews.update(quota(8), quota(1))))
                .singleElement()
                .asString()
                .startsWith("with this ResourceQuota, Deployment shop/web could never get all its pods running again"
                        + " after a restart (1 of 2 pods): ResourceQuota budget allows")
                .endsWith("[quota-exceeded]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"defaultMode: audit", "defaultMode: 'off'", "exemptNamespaces: [shop]", "exemptUsers: [alice]"})
    void itIsSilentWhereWorkloadsGetNoWarningsEither(String settings) {
        assertThat(warnings(settings, Reviews.update(quota(8), quota(1)))).isEmpty();
    }

    @Test
    void aHarmlessChangeGetsNoWarning() {
        assertThat(warnings("{}", Reviews.update(quota(8), quota(2)))).isEmpty();
        assertThat(warnings("{}", Reviews.update(quota(1), quota(1)))).isEmpty();
    }

    @Test
    void theWorkloadsOfANodePoolAreNamedOnlyToThoseWhoMaySeeThem() {
        Supplier<Reviews> edit = () -> Reviews.update(pool("general"), pool("other"));

        assertThat(warnings("{}", edit.get()))
                .singleElement()
                .asString()
                .startsWith("with this NodePool, 2 workloads could not")
                .doesNotContain("web", "shop", "bank");
        assertThat(String.join("\n", warnings("{}", edit.get().by("root", "system:masters"))))
                .contains("shop/web", "bank/web");
        assertThat(String.join("\n", warnings("revealOtherNamespaces: true", edit.get())))
                .contains("shop/web", "bank/web");
    }

    @Test
    void aDeletionIsCheckedToo() {
        Reviews deletion = Reviews.update(pool("general"), pool("general"))
                .edit("", request -> request.put("operation", "DELETE").putNull("object"));

        assertThat(warnings(CLUSTER + node("n1", "4", "", ""), "{}", deletion, Duration.ofMinutes(1)))
                .singleElement()
                .asString()
                .startsWith("once this NodePool is deleted, 2 workloads");
    }

    @Test
    void workloadsPastTheFirstFewAreCounted() {
        String many = IntStream.range(0, 12)
                .mapToObj(index -> running("shop/app" + index, "2", "", "k1"))
                .collect(Collectors.joining("", NODE, ""));

        assertThat(warnings(many, "{}", Reviews.create(quota(1)), Duration.ofMinutes(1)))
                .hasSize(6)
                .last()
                .asString()
                .startsWith("7 other workloads");
    }

    @Test
    void saysSoWhenTimeRunsOut() {
        assertThat(warnings(CLUSTER, "{}", Reviews.update(quota(8), quota(1)), Duration.ZERO))
                .singleElement()
                .asString()
                .startsWith("time ran out");
    }

    @Test
    void aNodePoolThatOnlyGrowsNeedsNoSearch() {
        UnaryOperator<String> limited =
                cpu -> pool("general").replace("spec: {", "spec: {limits: {cpu: " + cpu + "}, ");
        Function<String, List<String>> changeTo = cpu -> warnings(
                NODE + limited.apply("100") + WEB,
                "{}",
                Reviews.update(limited.apply("100"), limited.apply(cpu)),
                Duration.ZERO);

        assertThat(changeTo.apply("200")).isEmpty();
        assertThat(changeTo.apply("50")).singleElement().asString().startsWith("time ran out");
    }

    @Test
    void theChartSendsOnlyKindsThatAreWatched() {
        JsonNode kinds = Documents.single(Io.read(Path.of("deploy/files/guarded-kinds.yaml")), "")
                .value()
                .get("guardedKinds");

        assertThat(kinds)
                .isNotEmpty()
                .allSatisfy(entry -> assertThat(WatchedKinds.ALL)
                        .anyMatch(kind -> kind.plural()
                                        .equals(entry.get("resource").asText())
                                && kind.kind().group().equals(entry.get("group").asText())
                                && Json.tree(kind.versions()).equals(entry.get("versions"))));
    }
}
