package io.schedlint.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A copy of the chart and the kustomization in {@code render}, where {@code check} runs with the real helm and kubectl. */
public final class Workspace {
    private static final Path ORIGINAL = Path.of("src/test/resources/render");

    private final Path folder;

    public Workspace(Path folder) {
        this.folder = folder;
        List<Path> files = Io.unchecked(() -> {
            try (Stream<Path> all = Files.walk(ORIGINAL)) {
                return all.filter(Files::isRegularFile).toList();
            }
        });
        files.forEach(file -> write(ORIGINAL.relativize(file).toString(), Io.read(file)));
    }

    public Command command(Object... arguments) {
        return Schedlint.command("check", "--snapshot", "cluster.yaml")
                .with(arguments)
                .environment("PATH", Tools.kubernetes("helm").getParent() + File.pathSeparator + System.getenv("PATH"))
                .in(folder);
    }

    public Result check(Object... arguments) {
        return command(arguments).run();
    }

    public String read(String file) {
        return Io.read(folder.resolve(file));
    }

    public void write(String file, String text) {
        Io.unchecked(() -> Files.createDirectories(folder.resolve(file).getParent()));
        Io.write(folder.resolve(file), text);
    }

    public void replace(String file, String text, String replacement) {
        assertThat(read(file)).contains(text);
        write(file, read(file).replace(text, replacement));
    }
}
