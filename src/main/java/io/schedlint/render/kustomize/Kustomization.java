package io.schedlint.render.kustomize;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.edit.NamedPaths;
import io.schedlint.render.FileTree;
import io.schedlint.render.RenderedWorkload;
import io.schedlint.render.Rendering;
import io.schedlint.render.Rewrite;
import io.schedlint.render.Source;
import io.schedlint.render.SourceFiles;
import io.schedlint.render.SourceFix;
import io.schedlint.render.SourceLine;
import io.schedlint.render.ToolRunner;
import io.schedlint.render.Translation;
import io.schedlint.render.Trees;
import io.schedlint.render.kustomize.Fragment.Reach;
import io.schedlint.render.kustomize.Fragment.YamlDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder for {@code kubectl kustomize}. A field is traced to the last file that sets it or its nearest parent. */
public final class Kustomization implements Source {
    private final Path folder;
    private final String namespace;
    private final ToolRunner toolRunner;
    private @Nullable Layers layers;

    public Kustomization(Path folder, String namespace, ToolRunner toolRunner) {
        this.folder = folder;
        this.namespace = namespace;
        this.toolRunner = toolRunner;
    }

    public static void requireFolder(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new InputException("-k takes the folder of a kustomization, and " + folder + " is not a folder");
        }
    }

    @Override
    public Rendering render() {
        // Use the absolute path, since Kustomize mistakes some relative paths for URLs.
        Supplier<String> build = () -> toolRunner.run(
                List.of("kubectl", "kustomize", folder.toAbsolutePath().toString()));
        String digest = digest();
        return toolRunner.read(digest == null ? build.get() : toolRunner.once(List.of(digest), build), namespace);
    }

    /** Null if the build reads something that is not known here. */
    private @Nullable String digest() {
        try {
            KustomizeInputs inputs =
                    new KustomizeInputs(FileTree.DISK, folder, folder, KustomizeInputs.read(FileTree.DISK, folder));
            return inputs.remote().isEmpty() ? inputs.files().digest() : null;
        } catch (InputException e) {
            return null;
        }
    }

    @Override
    public SourceLine definition(RenderedWorkload workload) {
        List<Fragment> fragments = layers().of(workload.document());
        return fragments.isEmpty() ? layers().kustomization() : new Reach(fragments.get(0), List.of(), 0).place();
    }

    @Override
    public SourceLine locate(RenderedWorkload workload, List<String> field) {
        Reach writer = Fragment.writer(layers().of(workload.document()), workload.document(), field, false);
        return writer == null ? definition(workload) : writer.place();
    }

    @Override
    public Translation translate(RenderedWorkload workload, JsonNode fixed, Predicate<Rendering> runs) {
        List<List<String>> changes = Trees.differences(workload.document(), fixed, true);
        List<Fragment> fragments = new ArrayList<>(layers().of(workload.document()));
        Set<List<Rewrite>> tried = new HashSet<>();
        Predicate<List<Rewrite>> works = rewrites -> {
            Rendering built = build(rewrites);
            return built != null && Trees.alike(built.counterpart(workload), fixed) && runs.test(built);
        };
        String outside = null;
        // If the last patch turns out not to apply to this workload, try the earlier ones.
        for (; !fragments.isEmpty(); fragments.remove(fragments.size() - 1)) {
            List<Rewrite> rewrites = rewrites(fragments, workload, changes, fixed);
            String shared = fileOutside(rewrites);
            if (shared != null) {
                outside = outside == null ? shared : outside;
            } else if (!rewrites.isEmpty() && tried.add(rewrites) && works.test(rewrites)) {
                return SourceFix.of(rewrites);
            }
        }
        YamlDocument top = layers().topDocument();
        PatchEntry entry = top == null ? null : new PatchEntry(top, workload, fixed);
        if (entry != null && works.test(List.of(entry.applied()))) {
            return SourceFix.of(
                    entry.forPasting(),
                    outside == null
                            ? "no edit of a file in " + folderName() + " makes this change"
                            : outside + " is outside " + folderName() + ", and other overlays may use it");
        }
        return new Translation.NoEdit(folderName(), layers().kustomization().file());
    }

    private String folderName() {
        return folder.toString().equals(".") ? "this folder" : folder.toString();
    }

    /** The first file that is not under the folder that was named; null if there is none. */
    private @Nullable String fileOutside(List<Rewrite> rewrites) {
        NamedPaths named = new NamedPaths(List.of(folder));
        for (Rewrite rewrite : rewrites) {
            Path file = Path.of(rewrite.file().name());
            if (!named.contain(file)) {
                // The name of a file behind a link would seem to be inside.
                return file.toAbsolutePath()
                                .normalize()
                                .startsWith(folder.toAbsolutePath().normalize())
                        ? NamedPaths.real(file).toString()
                        : file.toString();
            }
        }
        return null;
    }

    /** Empty if a change belongs to no file, or cannot be made safely. */
    private static List<Rewrite> rewrites(
            List<Fragment> fragments, RenderedWorkload workload, List<List<String>> changes, JsonNode fixed) {
        List<FieldEdit> edits = new ArrayList<>();
        for (List<String> field : changes) {
            Reach writer = Fragment.writer(fragments, workload.document(), field, true);
            if (writer == null) {
                return List.of();
            }
            edits.add(new FieldEdit(writer, Trees.at(fixed, field)));
        }
        return FieldEdit.rewrites(edits);
    }

    /** Builds a temporary copy in which all but the rewritten files are symlinks; null if Kustomize refuses it. */
    private @Nullable Rendering build(List<Rewrite> rewrites) {
        Path copy;
        try {
            Path root = toolRunner.newFolder(empty -> {
                Set<Path> linked = new HashSet<>();
                for (Path used : layers().folders()) {
                    linked.add(NamedPaths.real(used));
                    Files.createDirectories(under(empty, used));
                }
                for (Rewrite rewrite : rewrites) {
                    Path file = Path.of(rewrite.file().name()).toAbsolutePath();
                    Path parent = Files.createDirectories(under(empty, Objects.requireNonNull(file.getParent())));
                    Files.writeString(parent.resolve(file.getFileName()), rewrite.text());
                }
                linkAll(empty, NamedPaths.real(folder).getRoot(), linked, false);
            });
            copy = under(root, folder);
        } catch (IOException e) {
            throw InputException.cannot("make a temporary copy of " + folder, e);
        }
        try {
            // The links lead out of the copy. The user's own build has already passed the load restriction.
            return toolRunner.read(
                    toolRunner.run(
                            List.of("kubectl", "kustomize", "--load-restrictor=LoadRestrictionsNone", copy.toString())),
                    namespace);
        } catch (InputException refused) {
            return null;
        }
    }

    /** Adds the symlinks to each folder of the copy that is, or is inside, a kustomization's folder. */
    private static void linkAll(Path copy, Path original, Set<Path> kustomizations, boolean within) throws IOException {
        boolean fills = within || kustomizations.contains(original);
        try (Stream<Path> entries = Files.list(copy)) {
            for (Path entry : entries.filter(Files::isDirectory).toList()) {
                linkAll(entry, original.resolve(entry.getFileName()), kustomizations, fills);
            }
        }
        if (fills) {
            SourceFiles.linkRest(original, copy);
        }
    }

    /** A folder's path in the temporary copy, which mirrors the disk with symlinks resolved, as Kustomize sees it. */
    private static Path under(Path root, Path folder) {
        Path real = NamedPaths.real(folder);
        return root.resolve(real.getRoot().relativize(real));
    }

    private Layers layers() {
        if (layers == null) {
            layers = new Layers(FileTree.DISK, folder, null);
        }
        return layers;
    }
}
