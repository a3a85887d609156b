package io.schedlint.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.schedlint.testing.Command;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Schedlint;
import io.schedlint.testing.Server;
import io.schedlint.testing.TestDocuments;
import io.schedlint.testing.Tools;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the commands of the manual's "console" blocks, and compares what they print with what the manual shows. schedlint
 * reads the demo's cluster, and kubectl talks to a real API server that has the same nodes and the webhook.
 */
class SamplesIT {
    private static final Path CLUSTER = Path.of("src/main/resources/sample/cluster.yaml");
    private static final Path FILES = Path.of("src/test/resources/manual");
    private static final Instant WHEN_THE_SAMPLES_RUN = Instant.parse("2025-11-03T13:45:00Z");
    private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}Z");
    private static final Pattern SAVED_AS = Pattern.compile("yaml title=\"(.+)\"");

    private static ControlPlane plane;
    private static Server server;

    @TempDir
    private Path folder;

    @BeforeAll
    static void start() {
        plane = ControlPlane.shared();
        assumeThat(plane.get("/version").path("minor").asText())
                .as("the version whose wording the samples have")
                .isEqualTo("34");
        plane.load(TestDocuments.objects(Io.read(CLUSTER)).stream()
                .filter(object ->
                        Set.of("Node", "Namespace").contains(object.path("kind").asText()))
                .map(TestDocuments::line)
                .collect(Collectors.joining("\n---\n")));
        plane.settle();
        server = Server.startPatient(plane).register();
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    static List<Page> pages() {
        return Page.manual().stream().filter(page -> !Sample.in(page).isEmpty()).toList();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void showsWhatTheProgramPrints(Page page) {
        prepare(page);
        SoftAssertions softly = new SoftAssertions();
        for (Sample sample : Sample.in(page)) {
            String printed = run(sample.command());
            softly.assertThat(sample.shows(printed))
                    .withFailMessage("%s is out of date. It now prints:%n$ %s%n%s", page, sample.command(), printed)
                    .isTrue();
            // People do not type faster than the webhook's watches deliver.
            if (sample.command().startsWith("kubectl")) {
                plane.settle();
            }
        }
        softly.assertAll();
    }

    /** The page's own folder may hold manifests, more objects for the cluster, and a script that sets it up. */
    private void prepare(Page page) {
        Path files = FILES.resolve(page.name());
        if (Files.exists(files)) {
            Command.of("cp", "-R", files + "/.", folder).run().succeeded();
        }
        for (Page.Block block : page.blocks()) {
            Matcher savedAs = SAVED_AS.matcher(block.info());
            if (savedAs.matches()) {
                Io.write(folder.resolve(savedAs.group(1)), block.text());
            }
        }
        Path cluster = folder.resolve("cluster.yaml");
        String more = Files.exists(cluster) ? "\n---\n" + Io.read(cluster) : "";
        Io.write(cluster, withConstantAges(Io.read(CLUSTER)) + more);
        if (Files.exists(folder.resolve("setup.sh"))) {
            assertThat(run("sh -e setup.sh")).isEmpty();
        }
    }

    private static String withConstantAges(String cluster) {
        Duration shift = Duration.between(WHEN_THE_SAMPLES_RUN, Instant.now().truncatedTo(ChronoUnit.SECONDS));
        return TIMESTAMP
                .matcher(cluster)
                .replaceAll(found -> Instant.parse(found.group()).plus(shift).toString());
    }

    private String run(String command) {
        String script = "exec 2>&1; schedlint() { command schedlint \"$@\" --snapshot cluster.yaml; }; " + command;
        String path = String.join(
                File.pathSeparator,
                Path.of("bin").toAbsolutePath().toString(),
                Tools.kubernetes("kubectl").getParent().toString(),
                System.getenv("PATH"));
        return Command.of("bash", "-c", script)
                .environment("PATH", path)
                .environment("HOME", plane.folder())
                .environment("KUBECONFIG", plane.kubeconfig())
                .environment("SCHEDLINT_JAR", Schedlint.JAR)
                .environment("JAVA_HOME", System.getProperty("java.home"))
                .in(folder)
                .run()
                .out();
    }
}
