package io.schedlint.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;

/** The packaged program. */
public final class Schedlint {
    public static final Path JAR = Path.of("target/schedlint.jar").toAbsolutePath();

    private Schedlint() {}

    /** Names the jar, so that the launcher does not start a build inside the one that runs the tests. */
    public static Command command(Object... arguments) {
        assertThat(JAR).as("the packaged program: run mvn package first").exists();
        return Command.of(Path.of("bin/schedlint").toAbsolutePath())
                .with(arguments)
                .environment("SCHEDLINT_JAR", JAR)
                .environment("JAVA_HOME", System.getProperty("java.home"));
    }

    public static Result run(Object... arguments) {
        return command(arguments).run();
    }

    public static Result runWithInput(String input, Object... arguments) {
        return command(arguments).input(input).run();
    }
}
