package io.schedlint.report.page;

import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.pod;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Server;
import io.schedlint.testing.TestDocuments;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** A tab that stays open on the page of a real server. */
class ServedPageIT {
    private final ControlPlane plane = ControlPlane.shared();

    @Test
    void keepsTheRecordOfAnEmptiedNamespaceAndLearnsWhenItIsOutOfDate() {
        plane.load(
                node("n1", "4", "", "")
                        + "---\n{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {schedlint.io/mode: enforce}}}\n");
        Path config =
                Io.write(plane.folder().resolve("often.yaml"), "{staleAfterSeconds: 6, audit: {intervalSeconds: 1}}");
        try (Browser browser = new Browser();
                Server server = Server.start(plane, "--config", config).register()) {
            plane.apply(pod("shop/web", "web", "", "100m", "")).succeeded();
            Io.await("the outcome").until(() -> server.metric("schedlint_predictions_total") == 1);
            plane.kubectl("delete", "pod/web", "-n", "shop", "--force").succeeded();
            Io.await("an audit without it")
                    .ignoreExceptions()
                    .until(() -> report(server).at("/summary/workloads").asInt(1) == 0);

            assertThat(report(server).at("/predictions/namespaces/0/name").asText())
                    .isEqualTo("shop");
            assertThat(report(server)
                            .at("/predictions/namespaces/0/outcomes/schedulable/held")
                            .asInt())
                    .isOne();
            browser.visit(page(server));
            assertThat(browser.text("#enforce .item")).isEqualTo("shop nothing 0 enforce 0 schedulable 1 held");

            awaitNews(browser, "There is a newer audit");
            browser.find("#news button").click();
            Io.await("the reload")
                    .ignoreExceptions()
                    .until(() -> browser.shown("#news p").isEmpty());

            plane.freezeApiServer();
            try {
                awaitNews(browser, "no longer sees the cluster");
            } finally {
                plane.thawApiServer();
            }
            awaitNews(browser, "There is a newer audit");

            server.kill();
            browser.resize(360, 640);
            browser.find("nav [href='#key']").click();
            awaitNews(browser, "schedlint does not answer");
            assertThat(browser.driver.getTitle()).startsWith("Out of date");
        }
    }

    @Test
    void aServerThatCannotReachItsClusterSaysWhy() throws IOException {
        // A socket that is bound and does not listen refuses every connection.
        try (Socket closed = new Socket()) {
            closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String address = "127.0.0.1:" + closed.getLocalPort();
            UnaryOperator<Path> elsewhere = real -> Io.write(
                    plane.folder().resolve("unreachable.yaml"),
                    Io.read(real).replaceAll("127\\.0\\.0\\.1:\\d+", address));
            try (Browser browser = new Browser();
                    Server server = Server.launchVia(elsewhere, plane)) {
                Io.await("the port")
                        .ignoreExceptions()
                        .until(() -> server.management("/report").statusCode() == 503);
                browser.visit(page(server));

                Io.await("the page to refresh itself")
                        .ignoreExceptions()
                        .untilAsserted(() ->
                                assertThat(browser.text("body")).contains("cannot read", address, "no usable answer"));
            }
        }
    }

    private static String page(Server server) {
        return "http://127.0.0.1:" + server.managementPort() + "/report";
    }

    private static JsonNode report(Server server) {
        return TestDocuments.parse(server.management("/report.json").body());
    }

    private static void awaitNews(Browser browser, String words) {
        Io.await(words).untilAsserted(() -> {
            browser.returnToTab();
            assertThat(browser.onScreen("#news p")).singleElement().asString().contains(words);
        });
    }
}
