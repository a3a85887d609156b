package io.schedlint.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.Command;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.Schedlint;
import io.schedlint.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What bin/package writes, unpacked into a read-only folder with an awkward name. */
@EnabledOnOs(OS.LINUX)
class PackageIT {
    private static final Path CHECK = Path.of("src/test/resources/check").toAbsolutePath();
    private static final Object[] ARGUMENTS = {
        "check", "-n", "shop", "-f", CHECK.resolve("app.yaml"), "--snapshot", CHECK.resolve("cluster.yaml")
    };

    @TempDir
    static Path folder;

    private static List<String> written;
    private static Path home;

    @BeforeAll
    static void packAndUnpack() throws IOException {
        written = Command.of("bin/package", "--into", folder)
                .environment("SCHEDLINT_JAR", Schedlint.JAR)
                .environment("JAVA_HOME", System.getProperty("java.home"))
                .run()
                .succeeded()
                .out()
                .lines()
                .toList();
        home = Files.createDirectory(folder.resolve("my tools, 100%"));
        Command.of("tar", "-xzf", written.get(0), "--strip-components=1")
                .in(home)
                .run()
                .succeeded();
        Command.of("chmod", "-R", "a-w", home).run().succeeded();
    }

    @Test
    void theChecksumsHoldAndAllHaveOneVersion() {
        String version = packaged("schedlint", "--version").run().out().strip().replace("schedlint ", "");

        assertThat(Command.of("sha256sum", "-c", "SHA256SUMS")
                        .in(folder)
                        .run()
                        .succeeded()
                        .out())
                .matches("schedlint-" + version + "-linux-\\w+.tar.gz: OK\nschedlint-" + version + ".tgz: OK\n");
        assertThat(Io.read(Path.of("Dockerfile"))).contains("image.version=\"" + version + "\"");
        assertThat(Command.of(Tools.kubernetes("helm"), "show", "chart", written.get(1))
                        .run()
                        .succeeded()
                        .out()
                        .lines())
                .contains("version: " + version, "appVersion: " + version);
    }

    @Test
    void checksAsTheCheckoutDoesAndWritesNothing() {
        Path marker = Io.write(folder.resolve("marker"), "");

        Result result = packaged("kubectl-schedlint", ARGUMENTS).run();

        assertThat(result.out()).contains("never");
        assertThat(result).isEqualTo(Schedlint.run(ARGUMENTS));
        assertThat(Command.of("find", home, "-newer", marker).run().out()).isEmpty();
    }

    @Test
    void loadsItsClassesFromAnAotCacheIfItWasPackagedWithJdk25() {
        Path log = folder.resolve("classes.log");

        packaged("schedlint", ARGUMENTS)
                .environment("SCHEDLINT_JAVA_OPTS", "-Xlog:class+load:file=" + log)
                .run();

        String source = Runtime.version().feature() >= 25 ? "shared objects file" : "file:";
        assertThat(Io.read(log)).contains("io.schedlint.engine.Engine source: " + source);
    }

    @Test
    void itsJavaHasWhatTheServerAndTheClientNeed() {
        assertThat(packaged("schedlint", "demo").run().succeeded().out()).contains("will never run");
        assertThat(packaged(
                                "schedlint",
                                "snapshot",
                                "--kubeconfig",
                                ControlPlane.shared().kubeconfig())
                        .run()
                        .succeeded()
                        .out())
                .contains("kube-system");
    }

    private static Command packaged(String program, Object... arguments) {
        return Command.of(home.resolve("bin").resolve(program))
                .with(arguments)
                .in(home)
                .environment("HOME", home)
                .environment("SCHEDLINT_JAR", "")
                .environment("JAVA_HOME", "/absent");
    }
}
