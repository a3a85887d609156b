package io.schedlint.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A program to run. It never sees the kubeconfig or the cluster of whoever runs the tests. */
public final class Command {
    private final List<String> words = new ArrayList<>();
    private final ProcessBuilder builder = new ProcessBuilder(words);
    private String input = "";

    private Command() {
        builder.environment().keySet().removeIf(name -> name.startsWith("KUBERNETES_") || name.startsWith("HELM_"));
        builder.environment().put("KUBECONFIG", "/dev/null");
    }

    public static Command of(Object... words) {
        return new Command().with(words);
    }

    public Command with(Object... more) {
        for (Object word : more) {
            words.add(word.toString());
        }
        return this;
    }

    public Command environment(String name, Object value) {
        builder.environment().put(name, value.toString());
        return this;
    }

    public Command in(Path folder) {
        builder.directory(folder.toFile());
        return this;
    }

    public Command input(String text) {
        input = text;
        return this;
    }

    public Result run() {
        Path folder = Io.temporaryFolder();
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        builder.redirectInput(Io.write(folder.resolve("in"), input).toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        Process process = Io.unchecked(builder::start);
        try {
            if (!Io.unchecked(() -> process.waitFor(10, TimeUnit.MINUTES))) {
                throw new AssertionError(words + " did not finish: " + Io.read(err));
            }
            return new Result(process.exitValue(), Io.read(out), Io.read(err));
        } finally {
            process.destroyForcibly();
            Io.deleteTree(folder);
        }
    }

    /** Starts it in the background, to be killed with this JVM at the latest. */
    public Process start(Path log) {
        builder.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        Process process = Io.unchecked(builder::start);
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        return process;
    }

    public static void kill(Process process) {
        process.destroyForcibly().onExit().join();
    }
}
