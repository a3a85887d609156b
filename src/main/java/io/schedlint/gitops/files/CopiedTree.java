package io.schedlint.gitops.files;

import io.schedlint.document.InputException;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.render.FileTree;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Files that were copied together from other trees. Each keeps its original name, so that findings point there. */
public final class CopiedTree extends ConfinedTree {
    private record Content(String name, Supplier<byte[]> bytes, Supplier<ManifestFile> file) {}

    private final String title;
    private final Map<Path, Content> contents = new HashMap<>();
    private final Map<Path, Set<Path>> folders = new HashMap<>(Map.of(ROOT, new TreeSet<>()));

    public CopiedTree(String title) {
        this.title = title;
    }

    public void copy(FileTree source, Path from, Path to) {
        add(to, new Content(source.name(from), () -> source.bytes(from), () -> source.read(from)));
    }

    public void write(Path to, String text) {
        String name = to + " in " + title;
        add(
                to,
                new Content(
                        name, () -> text.getBytes(StandardCharsets.UTF_8), () -> new ManifestFile(name, null, text)));
    }

    private void add(Path file, Content content) {
        contents.put(file, content);
        for (Path path = file; path.getParent() != null; path = path.getParent()) {
            folders.computeIfAbsent(path.getParent(), unused -> new TreeSet<>()).add(path);
        }
    }

    @Override
    public boolean isFile(Path path) {
        return contents.containsKey(path);
    }

    @Override
    public boolean isFolder(Path path) {
        return folders.containsKey(path);
    }

    @Override
    public boolean isLink(Path path) {
        return false;
    }

    @Override
    public List<Path> list(Path folder) {
        return List.copyOf(folders.getOrDefault(folder, Set.of()));
    }

    @Override
    public byte[] bytes(Path file) {
        return content(file).bytes().get();
    }

    @Override
    public ManifestFile read(Path file) {
        return content(file).file().get();
    }

    @Override
    public String name(Path path) {
        Content content = contents.get(path);
        return content == null ? path + " in " + title : content.name();
    }

    private Content content(Path file) {
        Content content = contents.get(file);
        if (content == null) {
            throw new InputException("there is no file " + name(file));
        }
        return content;
    }
}
