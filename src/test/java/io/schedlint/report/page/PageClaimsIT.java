package io.schedlint.report.page;

import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.pod;
import static io.schedlint.audit.Manifests.running;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.audit.Audit;
import io.schedlint.audit.EnforcementPreview;
import io.schedlint.audit.Manifests;
import io.schedlint.audit.Plans;
import io.schedlint.audit.QueueAuditTest;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.kube.access.Destination;
import io.schedlint.model.Moment;
import io.schedlint.model.settings.Settings;
import io.schedlint.prediction.Prediction;
import io.schedlint.prediction.PredictionStore;
import io.schedlint.report.audit.AuditSource;
import io.schedlint.report.audit.ServerState;
import io.schedlint.testing.Gpus;
import io.schedlint.workloads.StoredWorkloadJudge;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.TopLevelWorkloads;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** What the page says must not mislead. */
class PageClaimsIT {
    private static final String N1 = node("n1", "4", "", "");
    private static final String SSD = "nodeSelector: {disk: ssd}";
    private static final String FINE = running("shop/fine", "100m", "", "n1");
    private static final AuditSource PROD = AuditSource.cluster("", new Destination("prod", "k8s.example"));

    private static Browser browser;

    @BeforeAll
    static void startBrowser() {
        browser = new Browser();
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void whatRunsIsApartFromWhatWouldBePlacedAndTheVerdictsAreExplained() {
        browser.open(AuditPage.of(Browser.audit(N1, running("shop/web", "100m", SSD, "n1", "n1", "n1")), PROD));

        assertThat(browser.text(".pods")).isEqualTo("3 running 0 of 3 would fit");
        assertThat(browser.shown("#key .pill")).containsExactly("never", "waits", "unknown");
        assertThat(browser.text("header"))
                .contains("cluster prod (k8s.example)")
                .containsPattern("2025-01-01T03:00:00Z \\(\\d+d ago");
        browser.find(".toggle").click();
        assertThat(browser.text(".detail")).contains("kubectl --context=prod patch deployment web");
    }

    @Test
    void aRowWithNoCauseInViewQuotesTheCluster() {
        browser.open(
                Browser.page(
                        N1,
                        running("shop/web", "1", "", "")
                                .replace(
                                        "phase: Pending",
                                        "phase: Pending, conditions: [{type: PodScheduled, status: 'False', message: a plugin said no}]")));

        assertThat(browser.text(".row .change")).isEqualTo("a plugin said no");
    }

    @Test
    void aRowGivesTheReasonThatItsFixIsAbout() {
        browser.open(Browser.page(
                N1,
                node("n2", "4", "", ""),
                sized("shop/cpu-hog", "3900m", "1Gi", "n1"),
                sized("shop/memory-hog", "100m", "3Gi", "n2"),
                sized("shop/web", "2", "6Gi", "")));

        assertThat(browser.shown("[data-name='shop/web'] .why"))
                .satisfiesExactly(
                        why -> assertThat(why).contains("cpu 2", "n1 has 100m free"),
                        why -> assertThat(why).contains("memory 6Gi", "n2 has 5Gi free"));
        assertThat(browser.text("[data-name='shop/web'] .change")).contains("memory 5Gi instead of 6Gi", "add 1 node");
    }

    @Test
    void aRefusalThatTheClusterRecordedIsTiedToItsCauseOrShownAsUnexplained() {
        String refused = Manifests.deployment("shop/web", 1, "9", "")
                + "status: {conditions: [{type: ReplicaFailure, status: 'True', reason: FailedCreate, message: 'exceeded quota: compute'}]}\n";
        String quota =
                "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: compute, namespace: shop}, spec: {hard: {requests.cpu: '10'}}, status: {used: {requests.cpu: '2'}}}\n";

        browser.open(
                Browser.page(N1, refused, quota, running("shop/other", "2", "", "n1")), "#open=Deployment+shop%2Fweb");
        assertThat(browser.text(".why")).contains("ResourceQuota compute allows", "has only 4 allocatable");
        assertThat(browser.text(".recorded")).contains("exceeded quota", "because it comes first");
        assertThat(browser.shown("[data-label=Recorded]")).isEmpty();

        browser.open(Browser.page(N1, refused), "#open=Deployment+shop%2Fweb");
        assertThat(browser.text("[data-label=Recorded]")).isEqualTo("exceeded quota: compute");
        assertThat(browser.text(".recorded")).contains("No cause above explains this message");
    }

    @Test
    void theLargestPodsIncludeThoseBetweenTheExtremes() {
        browser.open(Browser.page(nodesOf("7/1Gi", "200m/30Gi", "6/28Gi", "5/20Gi", "6/28Gi")));
        assertThat(browser.shown(".largest span"))
                .containsExactly("7 cpu and 1Gi on n0", "or 6 cpu and 28Gi on n2", "or 0.2 cpu and 30Gi on n1");

        browser.open(Browser.page(nodesOf("9/1Gi", "8/2Gi", "7/20Gi", "6/21Gi", "2/22Gi", "1/30Gi")));
        assertThat(browser.shown(".largest span"))
                .containsExactly(
                        "9 cpu and 1Gi on n0",
                        "or 7 cpu and 20Gi on n2",
                        "or 6 cpu and 21Gi on n3",
                        "or 1 cpu and 30Gi on n5",
                        "or 2 other sizes, which the JSON report lists");
    }

    @Test
    void aCordonedPoolIsNotFull() {
        browser.open(Browser.page(
                node("a1", "4", "pool: a", "unschedulable: true"), node("b1", "4", "pool: b", ""),
                Plans.daemon("100m", "a1", "b1"), running("shop/web", "3700m", "", "b1")));

        assertThat(browser.shown("#capacity h3")).containsExactly("b 1 node", "a 1 node");
        assertThat(browser.shown("#capacity .step .denies")).containsExactly("95%");
    }

    @Test
    void onlyAClusterThatWasJudgedInFullIsGreen() {
        browser.open(Browser.page(N1, FINE));
        assertThat(browser.text("#faults .good")).contains("nothing is stuck");

        browser.open(Browser.page("{apiVersion: v1, kind: List, items: []}"));
        assertThat(browser.shown(".good")).isEmpty();
        assertThat(browser.text(".notice")).contains("no nodes and no workloads");
    }

    @Test
    void aWaivedWorkloadIsNotHealthy() {
        browser.open(Browser.page(
                N1,
                FINE,
                running("shop/web", "1", SSD, "")
                        .replace(
                                "{name: web, namespace: shop}",
                                "{name: web, namespace: shop, annotations: {schedlint.io/ignore: all}}")));

        assertThat(browser.shown(".tile")).contains("1 Waived", "1 Healthy");
        assertThat(browser.text("#faults")).isEqualTo("No problems, except for 1 waived.");
        assertThat(browser.text("#waived .item"))
                .isEqualTo("Deployment shop/web Pending 3h no node has the label disk");
        browser.search("pod/web-1-0");
        assertThat(browser.text("#waived .item")).contains("shop/web pod web-1-0", "selector-key");
        browser.search("pod/fine-1-0");
        assertThat(browser.shown("#waived .item")).isEmpty();
    }

    @Test
    void jobsThatWaitTheirTurnAreApartFromThoseThatCanNeverBeAdmitted() {
        browser.open(AuditPage.of(QueueAuditTest.busyQueue(), PROD));

        assertThat(browser.names()).containsExactly("shop/huge");
        assertThat(browser.text("#queued .item")).startsWith("Job shop/web Waiting its turn 24h");
        assertThat(browser.shown(".tile")).contains("1 Pods not created", "1 Queued", "0 Pending");
        assertThat(browser.text("#queues .item")).contains("research", "a100: nvidia.com/gpu 100% 8 of 8 · 0 free");
        browser.search("job.batch/huge");
        assertThat(browser.shown(".tile")).contains("1 Pods not created", "0 Queued");

        browser.open(Browser.page(N1, FINE));
        assertThat(browser.text("body")).doesNotContainIgnoringCase("queue");
    }

    @Test
    void aDumpSaysWhatItLacks() {
        Audit audit = Browser.audit(
                N1,
                running("shop/web", "1", "priorityClassName: high", "n1"),
                running("shop/db", "1", "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]", "n1"));
        browser.open(AuditPage.of(audit, AuditSource.snapshot(Path.of("/home/me/dump.json"), Moment.UNKNOWN)));

        assertThat(browser.text("header")).contains("snapshot dump.json", "does not say when it was saved");
        assertThat(browser.text(".notice"))
                .contains("lacks persistentvolumeclaims", "lacks priorityclasses", "cannot be judged");
        assertThat(browser.shown(".tile")).contains("0 Stuck if restarted", "0 Healthy");
        assertThat(browser.text("#faults")).isEqualTo("No problems, as far as schedlint can see.");
    }

    @Test
    void capacityHasWhatIsUsedAndTheDevices() {
        String devices = Gpus.cluster("n1 4*h100").with(Gpus.held("one", "fine-1-0", "n1-h100", 0)).objects().stream()
                .filter(object -> object.path("apiVersion").asText().startsWith("resource.k8s.io"))
                .map(object -> "---\n" + object + "\n")
                .collect(Collectors.joining());

        browser.open(
                Browser.page(N1, running("shop/web", "3", "", "n1"), FINE, Plans.use("web-1-0", "1", "1Gi"), devices));

        assertThat(browser.text("#capacity .item"))
                .contains("3.1 of 4", "used: 1 (25%)", "used: 1Gi (12%)", "The usage of 1 pod is not known");
        assertThat(browser.text("#devices .item")).contains("gpu", "1 of 4", "3 free", "could get now is 3");
    }

    @Test
    void poolsComeFullestFirstWithOnlyTheRoomThatCanBeUsed() {
        String down = "taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule}]";
        browser.open(
                Browser.page(
                        node("a1", "4", "pool: a", "taints: [{key: gpu, effect: NoSchedule}]"),
                        node("b1", "4", "pool: b", ""),
                        node("b2", "8", "pool: b", "taints: [{key: maintenance, effect: NoSchedule}]"),
                        (node("c1", "4", "pool: c", "")
                                        + node("c2", "4", "pool: c", down)
                                        + node("c3", "4", "pool: c", down))
                                .replace("8Gi", "368Gi"),
                        running("shop/web", "3", "", "b1"),
                        "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: none, namespace: shop}, spec: {hard: {services.nodeports: '0'}}}\n"));

        assertThat(browser.shown("#capacity h3")).containsExactly("b 2 nodes", "c 3 nodes", "a 1 node");
        List<String> cards = browser.shown("#capacity .item");
        assertThat(cards.get(0))
                .contains("1 tainted maintenance:NoSchedule", "cpu 25% 3 of 12 · 1 free", "fits: 1 cpu and 8Gi on b1")
                .doesNotContain("b2");
        assertThat(cards.get(1)).contains("2 unavailable", "0 of 1.07Ti");
        assertThat(browser.find("#capacity .item:nth-child(2) .dropped").getDomAttribute("style"))
                .isEqualTo("width:66%");
        assertThat(cards.get(2)).contains("if the pod tolerates gpu:NoSchedule");
        assertThat(browser.text("#quotas .step")).isEqualTo("services.nodeports none allowed");
        assertThat(browser.shown("#quotas .track")).isEmpty();
    }

    @Test
    void aServerThatHasLostTheClusterSaysSoFirst() {
        ServerState lost = new ServerState(
                Browser.NOW.plusSeconds(1500),
                "",
                "its copy of the cluster is stale",
                Duration.ofMinutes(20),
                List.of(),
                null,
                List.of());
        browser.open(AuditPage.of(Browser.audit(N1, FINE), PROD, lost));

        assertThat(browser.onScreen("[role=alert]"))
                .singleElement()
                .asString()
                .contains("lost contact with the cluster", "20m ago", "25m old");
        assertThat(browser.driver.getTitle()).startsWith("Out of date");
        assertThat(browser.shown("#faults .good")).isEmpty();
    }

    @Test
    void theRecordStandsBesideEnforceAndGivesTheSettingToPaste() {
        ClusterView before = Manifests.view(N1);
        ClusterView after = Manifests.view(
                N1,
                node("n2", "4", "disk: ssd", "")
                        .replace("{name: ", "{creationTimestamp: '2025-01-01T03:00:01Z', name: "),
                running("shop/web", "1", SSD, "n2"),
                running("ml/fine", "1", "", "n1"));
        PredictionStore ledger = new PredictionStore(Browser.NOW, settled -> {});
        for (TopLevelWorkload subject : new TopLevelWorkloads(after).controllers()) {
            Submission applied = Submission.create(subject.parts().get(0));
            ledger.expect(
                    Prediction.of(applied, before, StoredWorkloadJudge.explained(before, applied), Browser.NOW),
                    before);
        }
        ledger.look(after, Browser.NOW, () -> after);
        ServerState state = new ServerState(
                Browser.NOW,
                "schedlint-x",
                "",
                Duration.ZERO,
                List.of(),
                ledger.record(),
                List.of(EnforcementPreview.ofEmpty(after, Settings.DEFAULTS, "shop")));
        browser.open(AuditPage.of(
                Browser.audit(N1, running("ml/fine", "1", "", "n1"), running("pay/old", "1", "", "n1")), PROD, state));

        assertThat(browser.shown("[role=alert]")).isEmpty();
        assertThat(browser.find("#record").getRect().y)
                .isEqualTo(browser.find("#enforce").getRect().y);
        assertThat(browser.text("#record"))
                .contains("never 0 0 1", "schedulable 1 0 0", "only from this replica (schedlint-x)");
        assertThat(browser.text("#enforce [data-namespace=shop]")).endsWith("never 0 held, 1 contradicted");
        assertThat(browser.shown("#enforce .record"))
                .containsExactly("schedulable 1 held", "none checked yet", "never 0 held, 1 contradicted");
        browser.resize(360, 640);
        assertThat(browser.shown("#enforce .record")).hasSize(3);
        assertThat(browser.cutOff("td, th")).isEmpty();
        assertThat(browser.text("#contradictions"))
                .contains("Deployment shop/web", "the new node n2", "nodePools: [", "\"disk\":\"ssd\"");
        browser.choose("#namespace", "ml");
        assertThat(browser.shown("#contradictions .item")).isEmpty();
    }

    @Test
    void namesAndLabelsStayText() {
        String markup = "'\"><img src=x onerror=alert(1)></script>{page}'";
        browser.open(Browser.page(
                node("n1", "4", "pool: " + markup, "taints: [{key: " + markup + ", effect: NoSchedule}]"),
                node("n2", "4", "pool: \"a\\u202eb\"", ""),
                pod("shop/NAME", "web", "", "1", "nodeSelector: {pool: " + markup + "}")
                        .replace("NAME", markup.replace("</", "<"))));

        assertThat(browser.driver.findElements(By.tagName("img"))).isEmpty();
        assertThat(browser.driver.findElements(By.tagName("script"))).hasSize(1);
        for (String section : List.of("#faults", "#capacity", "#nodes")) {
            assertThat(browser.text(section)).contains("\"><img src=x onerror=alert(1)></script>{page}");
        }
        assertThat(browser.text("#capacity")).contains("a\\u202eb");
        assertThat(browser.driver.executeScript("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    private static String sized(String name, String cpu, String memory, String node) {
        return running(name, cpu, "", node).replace("cpu:", "memory: " + memory + ", cpu:");
    }

    /** @param sizes each as cpu/memory */
    private static String nodesOf(String... sizes) {
        return IntStream.range(0, sizes.length)
                .mapToObj(number -> node("n" + number, sizes[number].split("/", 2)[0], "", "")
                        .replace("8Gi", sizes[number].split("/", 2)[1]))
                .collect(Collectors.joining());
    }
}
