package io.schedlint.audit;

import static io.schedlint.testing.Queues.cluster;
import static io.schedlint.testing.Queues.job;
import static io.schedlint.testing.Queues.pending;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.reports.ReportApi;
import io.schedlint.model.settings.Settings;
import io.schedlint.report.Palette;
import io.schedlint.report.audit.AuditJson;
import io.schedlint.report.audit.AuditSource;
import io.schedlint.report.audit.AuditText;
import io.schedlint.report.audit.PolicyReports;
import io.schedlint.report.page.AuditPage;
import io.schedlint.testing.Queues;
import io.schedlint.testing.Scenario;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** How the audit's formats show Kueue's queues, and the jobs in them. */
public class QueueAuditTest {
    /** The quota is taken. The Job web waits its turn, and the Job huge asks for more than the queue has. */
    public static Audit busyQueue() {
        ObjectNode huge = job(12, "");
        huge.withObject("/metadata").put("name", "huge");
        return audit(withOneWaiting().with(huge).with(pending("shop/huge", 0)));
    }

    @Test
    void aJobThatWaitsItsTurnIsListedApartAndIsNoFault() {
        assertThat(text(busyQueue()))
                .containsSubsequence("[queue-quota]", "Job shop/huge", "Waiting their turn", "Job shop/web", "24h")
                .containsPattern("research a100 +nvidia.com/gpu +8 +8 +0 ")
                .contains("1 problem in 2 workloads: 1 with pods not created\n");
        assertThat(text(audit(withOneWaiting()))).contains("No problems", "Waiting their turn in a queue: 1 workload");
    }

    @Test
    void jsonHasTheQueuesAndTellsTheJobsApartByTheirState() {
        JsonNode json = AuditJson.of(busyQueue());

        assertThat(json.path("workloads").findValuesAsText("state")).containsExactly("not-created", "queued");
        assertThat(json.at("/summary/faults").asInt()).isOne();
        assertThat(json.path("causes").findValuesAsText("name")).containsExactly("huge");
        assertThat(json.at("/queues/0/name").asText()).isEqualTo("research");
        assertThat(json.at("/queues/0/flavors/0")
                        .toString()
                        .replace("nvidia.com/", "")
                        .replace('"', '\''))
                .isEqualTo("{'name':'a100','nominalQuota':{'gpu':'8'},'reserved':{'gpu':'8'},'free':{'gpu':'0'}}");
    }

    @Test
    void aJobThatWaitsItsTurnGetsNoPolicyReport() {
        for (ReportApi api : ReportApi.values()) {
            assertThat(PolicyReports.of(audit(withOneWaiting()), api)).isEmpty();
            assertThat(PolicyReports.of(busyQueue(), api).get("shop").path("results"))
                    .hasSize(1);
        }
    }

    @Test
    void aQueueWithNoQuotaOfItsOwnShowsWhatItCouldBorrow() {
        Audit audit = audit(cluster("a100 0", "cohortName: labs")
                .with(Queues.clusterQueue("lender", "a100 8 used=2", "cohortName: labs")));

        assertThat(text(audit))
                .containsPattern("research a100 +nvidia.com/gpu +0 +0 +6 ")
                .contains("in cohort labs");
        assertThat(AuditPage.of(audit, AuditSource.SAMPLE)).doesNotContain("none allowed");
    }

    @Test
    void aClusterWithoutQueuesHearsNothingOfThem() {
        Audit audit = audit(Scenario.nodes(Queues.NODES));

        assertThat(text(audit)).doesNotContainIgnoringCase("queue");
        assertThat(AuditJson.of(audit).has("queues")).isFalse();
    }

    private static Scenario withOneWaiting() {
        return cluster("a100 8 used=8", "").with(job(4, "")).with(pending("shop/web", 0));
    }

    private static Audit audit(Scenario cluster) {
        ClusterView view = cluster.view();
        return Audit.of(view, Settings.DEFAULTS, null, Instant.parse("2026-01-02T00:00:00Z"))
                .withFixes(view);
    }

    private static String text(Audit audit) {
        StringWriter text = new StringWriter();
        AuditText.print(audit, new PrintWriter(text), Palette.PLAIN);
        return text.toString();
    }
}
