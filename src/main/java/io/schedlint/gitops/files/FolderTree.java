package io.schedlint.gitops.files;

import io.schedlint.document.InputException;
import io.schedlint.document.text.Documents;
import io.schedlint.edit.NamedPaths;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.render.Rewrite;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A folder on the disk whose content is not trusted. Links may not lead out of it, nor into git's own files. */
public final class FolderTree extends ConfinedTree {
    private static final Path WORKING_FOLDER = NamedPaths.real(Path.of(""));

    private final Path root;
    private final Path shownAs;
    private final boolean isEditable;
    private final Map<String, String> replaced;

    /**
     * @param shownAs what messages call the root; an absolute path is shown relative to the working folder
     * @param isEditable these are the user's own files, and not a copy
     */
    public FolderTree(Path root, Path shownAs, boolean isEditable) {
        this(NamedPaths.real(root), shownAs, isEditable, Map.of());
    }

    private FolderTree(Path root, Path shownAs, boolean isEditable, Map<String, String> replaced) {
        this.root = root;
        this.shownAs = shownAs;
        this.isEditable = isEditable;
        this.replaced = replaced;
    }

    /** The same files as they would be after some edits. */
    public FolderTree with(List<Rewrite> rewrites) {
        return new FolderTree(
                root,
                shownAs,
                isEditable,
                rewrites.stream()
                        .collect(Collectors.toMap(rewrite -> rewrite.file().name(), Rewrite::text)));
    }

    /** Where a path is on the disk. */
    public Path real(Path path) {
        Path real = NamedPaths.real(onDisk(path));
        if (!real.startsWith(root)) {
            throw new InputException(name(path) + " is a link that leads out of the repository");
        }
        for (Path step : root.relativize(real)) {
            if (step.toString().equalsIgnoreCase(".git")) {
                throw new InputException(name(path) + " is one of git's own files");
            }
        }
        return real;
    }

    @Override
    public Path resolve(Path folder, String reference) {
        Path path = super.resolve(folder, reference);
        // Kustomize goes up from where a link leads.
        boolean climbsFromLink = reference.startsWith("..") && !real(folder).equals(onDisk(folder));
        if (climbsFromLink && !NamedPaths.real(real(folder).resolve(reference)).equals(real(path))) {
            throw new InputException("%s is reached through a symbolic link, so schedlint does not follow %s from there"
                    .formatted(name(folder), reference));
        }
        return path;
    }

    @Override
    public boolean isFile(Path path) {
        return Files.isRegularFile(onDisk(path));
    }

    @Override
    public boolean isFolder(Path path) {
        return Files.isDirectory(onDisk(path));
    }

    @Override
    public boolean isLink(Path path) {
        return Files.isSymbolicLink(onDisk(path));
    }

    @Override
    public List<Path> list(Path folder) {
        return DISK.list(real(folder)).stream()
                .filter(entry -> !entry.endsWith(".git"))
                .map(entry -> folder.resolve(entry.getFileName()))
                .toList();
    }

    @Override
    public byte[] bytes(Path file) {
        Path real = real(file);
        if (!Files.isRegularFile(real)) {
            throw new InputException("there is no file " + name(file));
        }
        String text = replaced.get(name(file));
        return text == null ? DISK.bytes(real) : text.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public ManifestFile read(Path file) {
        return new ManifestFile(name(file), isEditable ? Path.of(name(file)) : null, Documents.decode(bytes(file)));
    }

    @Override
    public String name(Path path) {
        Path shown = shownAs.resolve(ROOT.relativize(path));
        String name = (shown.isAbsolute() ? WORKING_FOLDER.relativize(shown) : shown).toString();
        return name.isEmpty() ? "." : name;
    }

    private Path onDisk(Path path) {
        return root.resolve(ROOT.relativize(path));
    }
}
