package io.schedlint.kube.render;

import io.schedlint.kube.manifest.ManifestFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A line of a file.
 *
 * @param path null for what is not on the user's disk, such as a part of a packaged chart
 * @param value the chart's value that is set there, as {@code --set} names it; else empty
 * @param overridden a {@code --set} has the last word on the value
 */
public record Place(String file, @Nullable Path path, int line, String value, boolean overridden) {
    public static Place in(ManifestFile file, int line) {
        return new Place(file.name(), file.path(), line, "", false);
    }

    public Place ofValue(String name, boolean isSetByFlag) {
        return new Place(file, path, line, name, isSetByFlag);
    }

    /** Such as "store.nodeSelector in values.yaml:12". */
    public String title() {
        return (value.isEmpty() ? "" : value + (overridden ? " from --set, over " : " in ")) + file + ":" + line;
    }
}
