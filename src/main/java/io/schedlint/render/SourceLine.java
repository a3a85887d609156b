package io.schedlint.render;

import io.schedlint.kube.manifest.ManifestFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A line of a file.
 *
 * @param path null for what is not on the user's disk, such as a part of a packaged chart
 * @param value the chart's value that is set there, as {@code --set} names it; else empty
 * @param overridden a {@code --set} flag overrides the value
 */
public record SourceLine(String file, @Nullable Path path, int line, String value, boolean overridden) {
    public static SourceLine in(ManifestFile file, int line) {
        return new SourceLine(file.name(), file.path(), line, "", false);
    }

    public SourceLine ofValue(String name, boolean isSetByFlag) {
        return new SourceLine(file, path, line, name, isSetByFlag);
    }

    /** Such as "store.nodeSelector in values.yaml:12". */
    public String title() {
        return (value.isEmpty() ? "" : value + (overridden ? " from --set, overriding " : " in ")) + file + ":" + line;
    }
}
