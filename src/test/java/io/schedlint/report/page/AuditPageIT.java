package io.schedlint.report.page;

import static io.schedlint.audit.Manifests.deployment;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.pod;
import static io.schedlint.audit.Manifests.running;
import static io.schedlint.audit.Manifests.workload;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.Io;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** Finding one's way in the page, as someone on call would. */
class AuditPageIT {
    private static final String NODES = node("n1", "4", "pool: general", "")
            + node("n2", "4", "pool: general", "")
            + node("g1", "4", "pool: gpu", "taints: [{key: gpu, effect: NoSchedule}]");
    private static final String GPU = "nodeSelector: {pool: gpu}";
    private static final String PINNED = "nodeSelector: {kubernetes.io/hostname: n1}";

    /** Two of its faults share a cause. */
    private static final String CLUSTER = String.join(
            "",
            NODES,
            running("shop/hog", "2500m", "", "n1", "n2"),
            running("shop/pinned", "100m", PINNED, "n1"),
            running("workshop/pinned", "100m", PINNED, "n1"),
            running("ml/train", "1", GPU, "").replace("2025-01-01T00", "2024-12-01T00"),
            running("ml/serve", "1", GPU, "").replace("T00:00", "T02:30"),
            running("shop/search", "100m", "nodeSelector: {disk: ssd}", "n1", "n1", "n2"),
            running("shop/cart", "2", "", ""),
            running("shop/typo", "1", "nodeSelector: {pool: genral}", ""),
            running("workshop/huge", "9", "", ""),
            running("pay/db", "1", "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]", ""),
            running("pay/node-agent", "1", "nodeSelector: {zone: a}", ""),
            deployment("pay/ledger", 1, "1", "priorityClassName: high"),
            deployment("batch/etl", 1, "1", ""),
            quota("batch", "500m"),
            quota("shop", "99"));

    private static final String TEN = Browser.page(CLUSTER);
    private static final String ELEVEN = Browser.page(
            CLUSTER,
            workload("StatefulSet", "shop/store", "replicas: 1", "100m", "").replace("cpu:", "memory: 9Gi, cpu:"));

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
    void theFirstScreenTellsTenFaultsWithTheirCausesAndWhatToChange() {
        browser.open(TEN);

        assertThat(browser.onScreen(".row")).hasSize(10);
        assertThat(browser.onScreen(".row .change:not([data-label=Or])"))
                .hasSize(10)
                .doesNotContain("");
        assertThat(browser.text("[data-name='shop/typo']"))
                .contains("never typo", "Pending 3h", "no node has pool=genral", "select pool=general");
        assertThat(browser.shown(".detail")).isEmpty();
        assertThat(browser.shown(".cause .size")).containsExactly("2 workloads", "8 more");
        assertThat(browser.text("#faults")).containsOnlyOnce("could use is tainted gpu:NoSchedule");
    }

    @Test
    void ofThreeHundredEverySharedCauseIsOnTheFirstScreenLargestFirst() {
        browser.open(Browser.page(
                NODES,
                running("shop/hog", "2500m", "", "n1", "n2"),
                many(120, number -> running("a/own-" + number, "1", "nodeSelector: {key-" + number + ": x}", "")),
                many(40, number -> running("b/gpu-" + number, "1", GPU, "")),
                many(80, number -> running("c/room-" + number, "2", "", "")),
                many(60, number -> running("d/typo-" + number, "1", "nodeSelector: {pool: genral}", ""))));

        assertThat(browser.onScreen(".cause .size"))
                .containsExactly("80 workloads", "60 workloads", "40 workloads", "120 more");
        browser.find(".only").click();
        assertThat(browser.names()).hasSize(80).allMatch(name -> name.startsWith("c/room-"));
        assertThat(browser.shown(".row .change[data-label=Fix]")).hasSize(80);
        browser.driver.navigate().back();
        assertThat(browser.names()).hasSize(3 * 2 + 100);
    }

    @Test
    void onAPhoneTheFirstNameAndWhatATileLeavesAreOnTheScreen() {
        browser.open(TEN);
        browser.resize(360, 640);

        assertThat(browser.driver.executeScript("return document.documentElement.scrollWidth"))
                .isEqualTo(360L);
        assertThat(browser.onScreen(".row")).isNotEmpty();
        browser.resize(360, 400);
        browser.find("button[data-state=cannot-come-back]").click();
        assertThat(browser.onScreen(".toggle")).singleElement().asString().contains("search");
    }

    @Test
    void aNamespaceOrAVerdictNarrowsEverySection() {
        browser.open(TEN);

        browser.choose("#namespace", "shop");
        assertThat(browser.names()).containsExactly("shop/typo", "shop/search", "shop/cart");
        assertThat(browser.shown(".tile")).contains("2 Pending", "0 Pods not created", "2 Healthy");
        assertThat(browser.shown("#enforce .item th")).containsExactly("shop");
        assertThat(browser.shown("#losses .item th"))
                .contains("Deployment shop/pinned")
                .allMatch(name -> name.contains(" shop/"));
        assertThat(browser.shown("#quotas h3")).containsExactly("shop/compute");
        assertThat(browser.text("#capacity h2")).contains("in the whole cluster");

        browser.choose("#namespace", "All namespaces");
        browser.choose("#verdict", "waits");
        assertThat(browser.names()).containsExactly("pay/db", "shop/cart", "pay/ledger");
        assertThat(browser.shown("#enforce .item th")).containsExactlyInAnyOrder("pay", "shop");
    }

    @Test
    void theSearchGoesByTheWordsThatShowAndByPods() {
        browser.open(TEN);

        browser.search("shop");
        assertThat(browser.names()).hasSize(3).allMatch(name -> name.startsWith("shop/"));
        assertThat(browser.text("#losses")).contains("shop/pinned").doesNotContain("workshop");
        browser.search("node");
        assertThat(browser.shown(".row")).hasSizeBetween(1, 9).allMatch(row -> row.contains("node"));
        assertThat(browser.names()).startsWith("pay/node-agent");
        browser.search("pod/cart-1-0");
        assertThat(browser.shown(".toggle")).containsExactly("cart Deployment in shop pod cart-1-0");
        browser.search("gpu");
        assertThat(browser.shown("#capacity h3")).containsExactly("gpu 1 node");

        browser.search("(nothing[");
        assertThat(browser.text("#faults")).isEqualTo("Nothing here matches. Show everything");
        browser.find("#faults .clear").click();
        assertThat(browser.names()).hasSize(10);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            quota                             | batch/etl
            selector-value                    | shop/typo
            Insufficient cpu                  | workshop/huge shop/cart
            shop/cart insufficient CPU        | shop/cart
            Insufficient                      | workshop/huge shop/cart shop/store
            Insufficient memory               | shop/store
            taint                             | ml/serve ml/train shop/cart
            deployment.apps/cart              | shop/cart
            deployments.v1.apps/cart          | shop/cart
            deploy/store                      |
            sts/store                         | shop/store
            statefulset.apps/store            | shop/store
            sts/cart                          |
            """)
    void theSearchTakesWhatKubectlAndTheSchedulerPrint(String typed, String found) {
        browser.open(ELEVEN, "#q=" + URLEncoder.encode(typed, StandardCharsets.UTF_8));

        assertThat(browser.names()).containsExactlyInAnyOrder(found == null ? new String[0] : found.split(" "));
    }

    @Test
    void theSearchShowsTheMessageOrCodeThatItFound() {
        browser.open(TEN);
        assertThat(browser.text("#faults")).doesNotContain("Insufficient", "selector-value");

        browser.search("Insufficient cpu");
        assertThat(browser.shown(".row")).hasSize(2).allMatch(row -> row.contains("2 Insufficient cpu"));
        browser.search("selector-value");
        assertThat(browser.text(".row")).contains("selector-value");
        browser.search("quota");
        assertThat(browser.shown("#quotas .item")).hasSize(2);
        browser.search("");
        assertThat(browser.text("#faults")).doesNotContain("Insufficient", "selector-value");
    }

    @Test
    void aLinkToAnOpenRowScrollsToItOrSaysThatItIsGone() {
        String page = Browser.page(
                NODES,
                many(
                        150,
                        number ->
                                running("a/own-" + (100 + number), "1", "nodeSelector: {key-" + number + ": x}", "")));
        browser.open(page, "#open=Deployment+a%2Fown-240");
        assertThat(browser.onScreen(".item.open")).singleElement().asString().contains("own-240", "kubectl");
        assertThat(browser.shown("#gone")).isEmpty();

        browser.driver.executeScript("location.hash = 'open=Deployment+a%2Fown-150&open=Deployment+a%2Fmended'");
        Io.await("the row")
                .untilAsserted(() -> assertThat(browser.onScreen(".item.open"))
                        .singleElement()
                        .asString()
                        .contains("own-150"));
        assertThat(browser.text("#gone")).contains("Deployment a/mended").doesNotContain("own-150");
    }

    @Test
    void noReasonOrFixIsCutOff() {
        browser.open(TEN);
        assertThat(browser.text("[data-name='workshop/huge'] .change")).contains("instead of 9", "add 1 node");
        assertThat(browser.cutOff(".story p")).isEmpty();

        browser.resize(360, 640);
        assertThat(browser.cutOff(".story p")).isEmpty();
    }

    @Test
    void aReloadKeepsTheViewAndPaperShowsIt() {
        browser.open(TEN);
        browser.choose("#namespace", "shop");
        browser.choose("#verdict", "never");
        browser.search("deployment");
        browser.find("[data-sort=name]").click();
        browser.find("[data-name='shop/typo'] .toggle").click();
        browser.find("nav [href='#capacity']").click();

        browser.driver.navigate().refresh();
        assertThat(browser.names()).containsExactly("shop/search", "shop/typo");
        assertThat(browser.shown(".detail")).singleElement().asString().contains("kubectl patch deployment typo");
        assertThat(browser.find("#search").getDomProperty("value")).isEqualTo("deployment");

        String light = browser.find("body").getCssValue("color");
        browser.emulate("screen", "dark");
        assertThat(browser.find("body").getCssValue("color")).isNotEqualTo(light);
        browser.emulate("print", "dark");
        assertThat(browser.find("body").getCssValue("color")).isEqualTo(light);
        assertThat(browser.shown(".detail")).hasSize(2);
        assertThat(browser.text("#narrowed"))
                .contains("namespace shop, verdict never", "deployment", "2 of 10 problems");
    }

    @Test
    void aLinkToWhatIsGoneShowsNothingElseInItsPlace() {
        browser.open(TEN);
        browser.driver.get(browser.driver.getCurrentUrl() + "#namespace=gone&sort=constructor");

        Io.await("the fragment to be read").until(() -> browser.names().isEmpty());
        assertThat(browser.text("#narrowed")).contains("namespace gone: 0 of 10");
        assertThat(browser.find("#namespace").getDomProperty("value")).isEqualTo("gone");
    }

    @Test
    void searchesSortsAndOpensByKeyboard() {
        browser.open(TEN);

        browser.find("[data-sort=for]").sendKeys(Keys.ENTER);
        assertThat(browser.text("[aria-sort=descending]")).isEqualTo("Duration");
        assertThat(browser.shown(".row td:nth-child(4)"))
                .startsWith("31d", "3h")
                .endsWith("30m", "", "", "");
        new Actions(browser.driver).sendKeys(Keys.ENTER).perform();
        assertThat(browser.shown(".row td:nth-child(4)"))
                .startsWith("30m", "3h")
                .endsWith("31d", "", "", "");

        new Actions(browser.driver)
                .sendKeys("/", "shop GENRAL", Keys.TAB.toString().repeat(8), Keys.SPACE)
                .perform();
        assertThat(browser.names()).containsExactly("shop/typo");
        assertThat(browser.text(".detail")).contains("−2 node(s) didn't match", "Pending: typo-1-0");
    }

    @Test
    void ofFiveThousandRowsAPageIsNormalizedOutAndEachHasAWayToItsFix() {
        browser.open(Browser.page(
                node("n1", "4", "", ""), many(5000, number -> pod("shop/job-" + number, "job", "", "9", ""))));
        assertThat(browser.names()).hasSize(100);
        assertThat(browser.text("#faults .notice")).contains("looked for fixes only for the worst 500");

        browser.find("#faults .more").click();
        assertThat(browser.names()).hasSize(600);
        browser.search("job-999");
        browser.find("[data-name='shop/job-999'] .toggle").click();
        assertThat(browser.text(".detail")).contains("did not look for a fix", "schedlint explain pod/job-999 -n shop");
    }

    private static String many(int count, IntFunction<String> document) {
        return IntStream.range(0, count).mapToObj(document).collect(Collectors.joining());
    }

    private static String quota(String namespace, String cpu) {
        return "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: compute, namespace: %s}, spec: {hard: {requests.cpu: '%s'}}}\n"
                .formatted(namespace, cpu);
    }
}
