package io.schedlint.report.audit;

import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.pod;
import static io.schedlint.audit.Manifests.running;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.audit.Manifests;
import io.schedlint.kube.reports.ReportApi;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PolicyReportsTest {
    private static final String NODE = node("n1", "4", "", "");

    @Test
    void aReportIsCappedButCountsAll() {
        String many = IntStream.range(0, 250)
                .mapToObj(number -> pod("shop/p" + number, "p", "", "1", "nodeSelector: {disk: ssd}"))
                .collect(Collectors.joining());

        JsonNode report = PolicyReports.of(Manifests.audit(NODE, many), ReportApi.POLICY_REPORT)
                .get("shop");

        assertThat(report.path("results")).hasSize(PolicyReports.MOST_RESULTS);
        assertThat(report.at("/summary/fail").asInt()).isEqualTo(250);
    }

    @Test
    void healthyWorkloadsChangeNoReportAndGetNone() {
        String stuck = running("shop/typo", "1", "nodeSelector: {disk: ssd}", "");

        assertThat(PolicyReports.of(
                        Manifests.audit(
                                NODE, stuck, running("shop/web", "1", "", "n1"), running("other/web", "1", "", "n1")),
                        ReportApi.OPEN_REPORTS))
                .containsOnlyKeys("shop")
                .isEqualTo(PolicyReports.of(Manifests.audit(NODE, stuck), ReportApi.OPEN_REPORTS));
    }
}
