package io.schedlint.report.page;

import io.schedlint.audit.Audit;
import io.schedlint.audit.Manifests;
import io.schedlint.audit.OmittedKinds;
import io.schedlint.cluster.ClusterView;
import io.schedlint.model.settings.Settings;
import io.schedlint.report.audit.AuditSource;
import io.schedlint.testing.Io;
import io.schedlint.testing.Tools;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium, showing one page at a time. */
final class Browser implements AutoCloseable {
    static final Instant NOW = Instant.parse("2025-01-01T03:00:00Z");
    private static final String INSTALL = "apt-get install chromium chromium-driver";

    private final Path folder = Io.temporaryFolder();
    private int pages;

    final ChromeDriver driver = new ChromeDriver(
            new ChromeDriverService.Builder()
                    .usingDriverExecutable(
                            Tools.require("chromedriver", INSTALL).toFile())
                    .build(),
            new ChromeOptions()
                    .setBinary(Tools.require("chromium", INSTALL).toFile())
                    // Its sandbox refuses root, as whom containers run tests.
                    .addArguments("--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage"));

    static Audit audit(String... documents) {
        ClusterView view = OmittedKinds.marked(Manifests.view(documents));
        return Audit.of(view, Settings.DEFAULTS, null, NOW).withFixes(view);
    }

    static String page(String... documents) {
        return AuditPage.of(audit(documents), AuditSource.SAMPLE);
    }

    /** On a laptop's screen. */
    void open(String page) {
        open(page, "");
    }

    /** As a link with that fragment would. */
    void open(String page, String fragment) {
        visit(Io.write(folder.resolve(++pages + ".html"), page).toUri() + fragment);
    }

    void visit(String address) {
        emulate("screen", "light");
        resize(1280, 800);
        driver.get(address);
    }

    /** As when someone comes back from another tab. */
    void returnToTab() {
        driver.executeScript("document.dispatchEvent(new Event('visibilitychange'))");
    }

    void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", width < 500));
    }

    void emulate(String media, String scheme) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("media", media, "features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    String text(String selector) {
        return String.join(" ", shown(selector));
    }

    void choose(String select, String option) {
        find(select).findElement(By.xpath("option[.='" + option + "']")).click();
    }

    void search(String words) {
        find("#search").sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE, words);
    }

    /** The faults that are laid out, in their order. */
    List<String> names() {
        return list("#workloads .item", "true", "it.dataset.name");
    }

    /** The text of each element that is laid out. */
    List<String> shown(String selector) {
        return list(selector, "true", "it.innerText");
    }

    /** The same of those that are wholly on the screen. */
    List<String> onScreen(String selector) {
        return list(
                selector,
                "it.getBoundingClientRect().top >= 0 && it.getBoundingClientRect().bottom <= innerHeight",
                "it.innerText");
    }

    /** The same of those that are cut short, or reach past the side of the screen. */
    List<String> cutOff(String selector) {
        return list(
                selector,
                "(it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1"
                        + " || it.getBoundingClientRect().right > document.documentElement.clientWidth)",
                "it.innerText");
    }

    private List<String> list(String selector, String condition, String value) {
        Object found = driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].filter(it => it.checkVisibility() && %s).map(it => %s)"
                        .formatted(condition, value),
                selector);
        return ((List<?>) found)
                .stream()
                        .map(text -> text.toString().replaceAll("\\s+", " ").strip())
                        .toList();
    }

    @Override
    public void close() {
        driver.quit();
        Io.deleteTree(folder);
    }
}
