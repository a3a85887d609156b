package io.schedlint.cli;

import io.schedlint.document.InputException;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.read.KindSet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The manifests that {@code check -f} names.
 *
 * @param namespace for the objects that name none
 * @param snapshot a file that is not a manifest, although it may be in a folder of them
 */
record FileInput(
        List<Path> paths,
        KindSet kinds,
        String namespace,
        @Nullable Path snapshot) {
    private static final Path STANDARD_INPUT = Path.of("-");

    boolean readsStandardInput() {
        return paths.contains(STANDARD_INPUT);
    }

    Bundle read() {
        Bundle bundle = new Bundle(kinds, namespace);
        if (snapshot != null) {
            bundle.leaveOut(snapshot);
        }
        for (Path path : new LinkedHashSet<>(paths)) {
            if (path.equals(STANDARD_INPUT)) {
                bundle.addStandardInput(System.in);
            } else if (path.toString().isEmpty()) {
                // An unset shell variable would otherwise stand for the whole working folder.
                throw new InputException("-f was given an empty name");
            } else {
                bundle.addPath(path);
            }
        }
        return bundle;
    }

    /** The same paths at the base, without those that the change adds. */
    FileInput at(BaseInput base) {
        List<Path> earlier =
                paths.stream().map(base::locate).filter(Files::exists).toList();
        return new FileInput(earlier, kinds, namespace, snapshot == null ? null : base.locate(snapshot));
    }
}
