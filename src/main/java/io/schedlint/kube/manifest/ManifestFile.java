package io.schedlint.kube.manifest;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The text of one input.
 *
 * @param name as the user gave it
 * @param path null for standard input
 */
public record ManifestFile(String name, @Nullable Path path, String text) {
    public static final String STANDARD_INPUT = "<stdin>";
}
