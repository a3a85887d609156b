package io.schedlint.kube;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.edit.FileRewriter;
import io.schedlint.kube.read.KindSet;
import io.schedlint.render.ToolRunner;
import io.schedlint.testing.Command;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each case runs in a JVM of its own, which shuts down at a known point of its work. */
class ShutdownGuardTest {
    @TempDir
    Path folder;

    @Test
    void aShutdownWaitsForAFileThatIsBeingReplacedAndLetsNoOtherStart() {
        run(ReplacesFiles.class);

        assertThat(folder.toFile().list()).containsExactly("app.yaml");
        assertThat(folder.resolve("app.yaml")).hasContent("a: 2");
    }

    @Test
    void sigtermEndsTheToolAndRemovesTheDraftsAndTheToolsOwnFiles() {
        Result result = run(RunsATool.class);

        assertThat(result.status()).isEqualTo(143);
        assertThat(result.err()).isEmpty();
        assertThat(folder.toFile().list()).containsExactly("pid");
        assertThat(ProcessHandle.of(
                        Long.parseLong(Io.read(folder.resolve("pid")).strip())))
                .isEmpty();
    }

    private Result run(Class<?> program) {
        return Command.of(Path.of(System.getProperty("java.home"), "bin", "java"), "-Djava.io.tmpdir=" + folder)
                .with("-cp", System.getProperty("java.class.path"), program.getName())
                .in(folder)
                .run();
    }

    static final class ReplacesFiles {
        public static void main(String[] arguments) throws Exception {
            Path file = Files.writeString(Path.of("app.yaml"), "a: 1");
            ShutdownGuard.run(() -> {
                Path draft = Files.writeString(Path.of(".draft"), "a: 2");
                new Thread(() -> System.exit(130)).start();
                Io.await("the shutdown").until(ReplacesFiles::isHookWaiting);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            });
            FileRewriter.write(file, "a: 2", "a: 3");
        }

        private static boolean isHookWaiting() {
            return Thread.getAllStackTraces().keySet().stream()
                    .anyMatch(thread ->
                            thread.getName().equals("shutdown-guard") && thread.getState() == Thread.State.WAITING);
        }
    }

    static final class RunsATool {
        public static void main(String[] arguments) {
            try (ToolRunner toolRunner = new ToolRunner(KindSet.BUILT_IN)) {
                toolRunner.draft("password: hunter2");
                toolRunner.run(
                        List.of(
                                "sh",
                                "-c",
                                "echo $$ > pid; test -n \"$TMPDIR\" && touch \"$TMPDIR/download\" && kill -TERM $PPID && exec sleep 600"));
            }
        }
    }
}
