package io.schedlint.report.audit;

import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.pod;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.audit.Audit;
import io.schedlint.audit.Manifests;
import io.schedlint.cluster.ClusterView;
import io.schedlint.model.settings.Settings;
import io.schedlint.testing.Io;
import io.schedlint.testing.Tools;
import io.schedlint.webhook.Samples;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** The page in headless Chromium. */
class AuditPageIT {
    private static final String INSTALL = "apt-get install chromium chromium-driver";
    private static ChromeDriver browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBrowser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Tools.require("chromium", INSTALL).toFile())
                // Its sandbox refuses root, as whom containers run tests.
                .addArguments(
                        "--headless",
                        "--no-sandbox",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--window-size=1280,900");
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(
                                Tools.require("chromedriver", INSTALL).toFile())
                        .build(),
                options);
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    @BeforeEach
    void resetTheScreen() {
        emulate("screen", "light");
        browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }

    @Test
    void searchesSortsAndOpensByKeyboard() {
        open(Samples.cluster());
        assertThat(names()).containsExactly("ml/fine-tuner", "analytics/etl", "shop/gateway", "shop/search");

        find("[data-sort=name]").sendKeys(Keys.ENTER, Keys.ENTER);
        assertThat(names()).containsExactly("shop/search", "shop/gateway", "ml/fine-tuner", "analytics/etl");

        new Actions(browser).sendKeys("/", "shop PORT").perform();
        assertThat(names()).containsExactly("shop/gateway");

        assertThat(find("[data-name='shop/gateway'] .detail").isDisplayed()).isFalse();
        new Actions(browser).sendKeys(Keys.TAB.toString().repeat(7), Keys.SPACE).perform();
        assertThat(find("[data-name='shop/gateway'] .detail").getText())
                .contains("−4 node(s) didn't have free ports", "kubectl patch deployment gateway -n shop");
    }

    @Test
    void aTileOrACauseNarrowsTheTable() {
        open(Samples.cluster());
        find("button[data-state=cannot-come-back]").click();
        assertThat(names()).containsExactly("shop/search");

        find("button[data-state=cannot-come-back]").click();
        find("button[data-cause='1']").click();
        assertThat(names()).containsExactly("analytics/etl");
        assertThat(find("#capacity").getText()).contains("general 4 nodes", "19.4 of 31.64");
    }

    @Test
    void fitsAPhoneFollowsTheDarkAndPrintsEveryDetail() {
        open(Samples.cluster());
        String light = find("body").getCssValue("color");

        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 360, "height", 740, "deviceScaleFactor", 1, "mobile", true));
        assertThat(browser.executeScript("return document.documentElement.scrollWidth"))
                .isEqualTo(360L);
        emulate("screen", "dark");
        assertThat(find("body").getCssValue("color")).isNotEqualTo(light);
        emulate("print", "dark");
        assertThat(find("body").getCssValue("color")).isEqualTo(light);
        assertThat(browser.findElements(By.className("detail"))).hasSize(4).allMatch(WebElement::isDisplayed);
    }

    @Test
    void namesAndLabelsStayText() {
        String markup = "'\"><img src=x onerror=alert(1)></script>{page}'";
        open(Manifests.view(
                node("n1", "4", "pool: " + markup, "taints: [{key: " + markup + ", effect: NoSchedule}]"),
                pod("shop/NAME", "web", "", "1", "nodeSelector: {pool: " + markup + "}")
                        .replace("NAME", markup.replace("</", "<"))));

        assertThat(browser.findElements(By.tagName("img"))).isEmpty();
        assertThat(browser.findElements(By.tagName("script"))).hasSize(1);
        for (String section : List.of("#faults", "#capacity", "#nodes")) {
            assertThat(find(section).getText()).contains("\"><img src=x onerror=alert(1)></script>{page}");
        }
        assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    @Test
    void laysOutOnlyAPageOfFiveThousandRowsAndSearchesAll() {
        open(Manifests.view(
                node("n1", "4", "", ""),
                IntStream.range(0, 5000)
                        .mapToObj(number -> pod("shop/job-" + number, "job", "", "9", ""))
                        .collect(Collectors.joining())));
        assertThat(names()).hasSize(100);

        find("#more").click();
        assertThat(names()).hasSize(600);
        find("#search").sendKeys("job-999");
        assertThat(names()).containsExactly("shop/job-999");
    }

    private void open(ClusterView view) {
        Audit audit = Audit.of(view, Settings.DEFAULTS, null, Instant.now()).withFixes(view);
        browser.get(Io.write(folder.resolve("audit.html"), AuditPage.of(audit, Kubectl.PLAIN))
                .toUri()
                .toString());
    }

    private static void emulate(String media, String scheme) {
        browser.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("media", media, "features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }

    private static WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private static List<String> names() {
        Object names = browser.executeScript(
                "return [...document.querySelectorAll('#workloads tbody')].filter(row => row.offsetParent).map(row => row.dataset.name)");
        return ((List<?>) names).stream().map(Object::toString).toList();
    }
}
