package io.schedlint.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.Command;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** bin/schedlint in a checkout whose path has a space, with scripts in place of mvn and java. */
class LauncherTest {
    @TempDir
    Path folder;

    private Path checkout;
    private Path launcher;
    private Path source;

    @BeforeEach
    void checkOut() throws IOException {
        checkout = folder.toRealPath().resolve("my checkout");
        launcher = Files.createDirectories(checkout).resolve("bin/schedlint");
        Command.of("cp", "-R", "bin", checkout).run().succeeded();
        Io.write(checkout.resolve("pom.xml"), "");
        source = Io.write(Files.createDirectories(checkout.resolve("src/main")).resolve("Main.java"), "");
        tool("mvn", "echo build >> builds; echo compiling; sleep 0.3; touch target/schedlint.jar; sleep 0.05");
        tool("java", "printf '%s\\n' \"$@\"; exit 7");
    }

    @Test
    void buildsOnceOnStandardErrorAndPassesArgumentsAndStatusThrough() {
        Result first = run(launcher, "check", "-f", "a b*.yaml", "");
        Result second = run(launcher, "check", "-f", "a b*.yaml", "");

        assertThat(first.out().lines())
                .endsWith(checkout + "/target/schedlint.jar", "check", "-f", "a b*.yaml", "")
                .doesNotContain("compiling");
        assertThat(first.err()).contains("compiling");
        assertThat(second).isEqualTo(new Result(7, first.out(), ""));
    }

    @Test
    void followsAChainOfLinks() throws IOException {
        Files.createSymbolicLink(folder.resolve("schedlint"), launcher);
        Path plugin =
                Files.createSymbolicLink(folder.resolve("tools/bin/kubectl-schedlint"), Path.of("../../schedlint"));

        assertThat(run(plugin).out()).contains(checkout + "/target/schedlint.jar");
    }

    @Test
    void buildsAgainWhenASourceIsEditedOrDeleted() throws IOException {
        run(launcher);
        Io.write(source, "edited");
        run(launcher);
        assertThat(builds()).isEqualTo(2);

        Files.delete(source);
        run(launcher);
        assertThat(builds()).isEqualTo(3);
    }

    @Test
    void threeThatStartAtOnceShareOneBuild() {
        List<CompletableFuture<Result>> runs = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> run(launcher), task -> new Thread(task).start()))
                .limit(3)
                .toList();

        assertThat(runs).extracting(run -> run.join().status()).containsOnly(7);
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void takesOverTheLockOfAKilledBuild() throws IOException {
        String ended = Command.of("sh", "-c", "echo $$").run().out().trim();
        Files.createSymbolicLink(
                Files.createDirectories(checkout.resolve("target")).resolve("build.lock"), Path.of(ended));

        assertThat(run(launcher).status()).isEqualTo(7);
    }

    @Test
    void aFailedBuildExitsTwoRatherThanRunTheOldJar() throws IOException {
        run(launcher);
        Files.setLastModifiedTime(source, FileTime.from(Instant.now()));
        tool("mvn", "echo 'cannot find symbol'; exit 1");

        Result result = run(launcher);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("cannot find symbol", "the build failed");
    }

    @Test
    void ownFlagsComeLastAndMayChooseAnotherCollector() {
        Result result = command(launcher, "serve")
                .environment("SCHEDLINT_JAVA_OPTS", "-Xmx1g -XX:+UseG1GC *")
                .run();

        assertThat(result.out().lines())
                .containsSequence("-Xmx1g", "-XX:+UseG1GC", "*", "-jar")
                .doesNotContain("-XX:+UseSerialGC");
    }

    private void tool(String name, String script) throws IOException {
        Path file = Io.write(
                Files.createDirectories(folder.resolve("tools/bin")).resolve(name), "#!/bin/sh\n" + script + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    private long builds() {
        return Io.read(checkout.resolve("builds")).lines().count();
    }

    private Result run(Path program, Object... arguments) {
        return command(program, arguments).run();
    }

    private Command command(Path program, Object... arguments) {
        return Command.of(program)
                .with(arguments)
                .in(folder)
                .environment("SCHEDLINT_JAR", "")
                .environment("JAVA_HOME", folder.resolve("tools"))
                .environment("PATH", folder.resolve("tools/bin") + ":" + System.getenv("PATH"));
    }
}
