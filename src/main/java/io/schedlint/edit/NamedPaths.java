package io.schedlint.edit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The files and folders that the user named. Other files may be shared with things that were not checked. */
public record NamedPaths(List<Path> paths) {
    /** Whether the file is one of them or lies under one, once symbolic links are followed. */
    public boolean contain(Path file) {
        Path real = real(file);
        return paths.stream().anyMatch(named -> real.startsWith(real(named)));
    }

    /** With symbolic links followed, if the path exists. */
    public static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return path.toAbsolutePath().normalize();
        }
    }
}
