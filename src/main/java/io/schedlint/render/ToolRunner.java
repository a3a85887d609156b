package io.schedlint.render;

import io.schedlint.document.InputException;
import io.schedlint.document.text.Documents;
import io.schedlint.kube.ShutdownGuard;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.read.KindSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs tools such as helm and kubectl, without a shell. Temporary files go in a private folder, because values may hold
 * secrets. Several threads may use it at once. Tests override {@link #run(List)}.
 */
public class ToolRunner implements AutoCloseable {
    private static final int MOST_MINUTES = 5;

    /** Writes the contents of a new folder. */
    public interface Contents {
        void writeTo(Path folder) throws IOException;
    }

    private final KindSet kinds;
    private final Runnable cleanup = this::clear;
    private final Memo<List<?>, String> outputs = new Memo<>();

    // Both are used only under the ShutdownGuard.
    private @Nullable Path root;
    private final Set<Process> running = new HashSet<>();

    public ToolRunner(KindSet kinds) {
        this.kinds = kinds;
    }

    public KindSet kinds() {
        return kinds;
    }

    /**
     * Runs a tool only if it has not run on the same input before, as it may have for another revision.
     *
     * @param input everything that the output depends on, with the contents of files and not their paths
     */
    public String once(List<?> input, Supplier<String> tool) {
        return outputs.get(input, tool);
    }

    /** @param text what a tool printed */
    public Rendering read(String text, String namespace) {
        return Rendering.of(kinds, text, namespace);
    }

    /** An empty folder, for a tool to write in. */
    public Path newFolder() throws IOException {
        return newFolder(folder -> {});
    }

    public Path newFolder(Contents contents) throws IOException {
        return ShutdownGuard.call(() -> {
            Path folder = Files.createTempDirectory(root(), "");
            contents.writeTo(folder);
            return folder;
        });
    }

    public Path draft(String text) {
        try {
            return ShutdownGuard.call(() -> Files.writeString(Files.createTempFile(root(), "", ".yaml"), text));
        } catch (IOException e) {
            throw InputException.cannot("write a temporary file", e);
        }
    }

    private Path root() throws IOException {
        if (root == null) {
            root = Files.createTempDirectory("schedlint-").toRealPath();
            ShutdownGuard.register(cleanup);
        }
        return root;
    }

    /**
     * @param command a program on PATH, its subcommand, and the arguments
     * @return its standard output
     * @throws InputException if it is missing or fails
     */
    public String run(List<String> command) {
        return run(command, Map.of());
    }

    /** @param environment variables to set in addition to the user's */
    public String run(List<String> command, Map<String, String> environment) {
        String title = command.get(0) + " " + command.get(1);
        Path out = draft("");
        Path err = draft("");
        Process process;
        try {
            ProcessBuilder builder =
                    new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
            process = ShutdownGuard.call(() -> {
                // A tool that is killed cannot remove its own downloads and clones.
                builder.environment().put("TMPDIR", root().toString());
                builder.environment().putAll(environment);
                Process started = builder.start();
                running.removeIf(tool -> !tool.isAlive());
                running.add(started);
                return started;
            });
        } catch (IOException e) {
            String reason = String.valueOf(e.getMessage());
            throw new MissingToolException("cannot run " + title + ": "
                    + (reason.contains("No such file") ? command.get(0) + " is not on PATH" : reason));
        }
        try {
            process.getOutputStream().close();
            if (!process.waitFor(MOST_MINUTES, TimeUnit.MINUTES)) {
                throw new InputException(title + " did not finish within " + MOST_MINUTES + " minutes");
            }
            return ShutdownGuard.call(() -> {
                if (process.exitValue() != 0) {
                    throw new InputException(title + " failed: " + errorText(read(err, title), process.exitValue()));
                }
                return read(out, title);
            });
        } catch (IOException e) {
            throw InputException.cannot("run " + title, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InputException(title + " was interrupted");
        } finally {
            kill(process);
        }
    }

    /** Waits until the tool has ended, so that it cannot write any more files. */
    private static void kill(Process tool) {
        if (tool.isAlive()) {
            List<ProcessHandle> children = tool.descendants().toList();
            tool.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
            tool.onExit().join();
        }
    }

    private static String read(Path output, String title) throws IOException {
        if (Files.size(output) > Bundle.MOST_BYTES) {
            throw new InputException(title + " printed more than " + (Bundle.MOST_BYTES >> 20) + " MiB");
        }
        String text = Documents.decode(Files.readAllBytes(output));
        Files.delete(output);
        return text;
    }

    /** The tool's error on one line, without Helm's advice about a flag that schedlint does not have. */
    private static String errorText(String printed, int status) {
        String text = printed.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("Use --debug flag"))
                .map(line -> line.replaceFirst("^[Ee]rror: ", ""))
                .collect(Collectors.joining(" "));
        return text.isEmpty() ? "exit status " + status : text;
    }

    @Override
    public void close() {
        ShutdownGuard.cleanUp(cleanup);
    }

    private void clear() {
        running.forEach(ToolRunner::kill);
        if (root != null) {
            SourceFiles.deleteTree(root);
        }
    }
}
