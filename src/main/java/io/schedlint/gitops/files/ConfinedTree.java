package io.schedlint.gitops.files;

import io.schedlint.document.InputException;
import io.schedlint.render.FileTree;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Files whose paths start at a root of their own, "/". No reference leads above that. */
public abstract class ConfinedTree implements FileTree {
    public static final Path ROOT = Path.of("/");

    @Override
    public Path resolve(Path folder, String reference) {
        Path relative;
        try {
            relative = ROOT.relativize(folder).resolve(reference).normalize();
        } catch (InvalidPathException e) {
            throw new InputException(name(folder) + " refers to a path that is not valid");
        }
        if (relative.isAbsolute() || relative.startsWith("..")) {
            throw new InputException(
                    "%s, as seen from %s, is outside the repository".formatted(reference, name(folder)));
        }
        return ROOT.resolve(relative);
    }

    /** A path that Flux or Argo CD takes from the root, with or without a slash at its start. */
    public Path fromRoot(String path) {
        return resolve(ROOT, path.replaceFirst("^/+", ""));
    }

    /** The files and folders below a folder, at any depth. As in Flux and Argo CD, a link to a folder is not entered. */
    public List<Path> walk(Path folder, Predicate<Path> enters) {
        List<Path> found = new ArrayList<>();
        for (Path entry : list(folder)) {
            found.add(entry);
            if (!isLink(entry) && isFolder(entry) && enters.test(entry)) {
                found.addAll(walk(entry, enters));
            }
        }
        return found;
    }

    public Path requireFolder(Path folder) {
        if (!isFolder(folder)) {
            throw new InputException("there is no folder " + name(folder));
        }
        return folder;
    }
}
