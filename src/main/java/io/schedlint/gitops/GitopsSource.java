package io.schedlint.gitops;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.InputException;
import io.schedlint.gitops.argo.ApplicationController;
import io.schedlint.gitops.build.Builder;
import io.schedlint.gitops.controller.RenderContext;
import io.schedlint.gitops.files.FolderTree;
import io.schedlint.gitops.files.RepositoryIdentity;
import io.schedlint.gitops.origin.Origin;
import io.schedlint.render.Memo;
import io.schedlint.render.RenderedWorkload;
import io.schedlint.render.Rendering;
import io.schedlint.render.Rewrite;
import io.schedlint.render.Source;
import io.schedlint.render.SourceFix;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Translation;
import io.schedlint.render.kustomize.FieldEdit;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Everything that Flux or Argo CD would apply to one cluster from a repository. */
public final class GitopsSource implements Source {
    private static final int MOST_TRIALS = 30;
    private static final Pattern HOLDS_SECRET = Pattern.compile("(?m)^kind:\\W+Secret\\b|secretGenerator");

    /**
     * @param path the file or folder that the user named, within the repository
     * @param destinations the names and URLs by which Argo CD knows the cluster; none for the one that it runs in
     */
    public record Input(FolderTree repository, Path path, RepositoryIdentity identity, List<String> destinations) {}

    private record State(RenderContext context, RepositoryRendering objects) {}

    private final Input input;
    private final @Nullable GitopsSource base;
    private final ClusterView cluster;
    private final Builder builder;
    private final Supplier<Progress> progress;
    private final Memo<Boolean, State> state = new Memo<>();
    private int trials;

    /** Shows what is being rendered, until it is closed. */
    public interface Progress extends AutoCloseable {
        void show(String text);

        @Override
        default void close() {}
    }

    /** @param base the revision that the change starts from; null without one */
    public GitopsSource(
            Input input,
            @Nullable GitopsSource base,
            ClusterView cluster,
            Builder builder,
            Supplier<Progress> progress) {
        this.input = input;
        this.base = base;
        this.cluster = cluster;
        this.builder = builder;
        this.progress = progress;
    }

    @Override
    public Rendering render() {
        return state().objects.rendering();
    }

    @Override
    public SourceLine definition(RenderedWorkload workload) {
        return origin(workload).definition();
    }

    @Override
    public SourceLine locate(RenderedWorkload workload, List<String> field) {
        try {
            return origin(workload).find(field).line();
        } catch (InputException chartRefusesProbe) {
            return definition(workload);
        }
    }

    @Override
    public Translation translate(RenderedWorkload workload, JsonNode fixed, Predicate<Rendering> runs) {
        if (++trials > MOST_TRIALS) {
            return new Translation.TooManyTrials();
        }
        try {
            for (List<FieldEdit> edits : origin(workload).edits(workload.document(), fixed)) {
                List<Rewrite> rewrites = FieldEdit.rewrites(edits);
                if (!rewrites.isEmpty()
                        && rewrites.stream().allMatch(GitopsSource::mayBeShown)
                        && runs.test(with(rewrites).render())) {
                    String why = rewrites.stream()
                            .map(rewrite -> rewrite.file().name())
                            .filter(builder.sharedFiles()::contains)
                            .map(name -> name + " is a base that other clusters may use, so make the edit yourself")
                            .findFirst()
                            .orElse("");
                    return new SourceFix(List.of(), List.of(), rewrites, why, null, List.of());
                }
            }
        } catch (InputException refused) {
            // The message is not passed on, since a tool may quote any value in it.
        }
        return new Translation.NoEditInRepository(definition(workload).file());
    }

    /** A diff has the lines around the edit too. */
    private static boolean mayBeShown(Rewrite rewrite) {
        return rewrite.file().path() != null
                && !HOLDS_SECRET.matcher(rewrite.file().text()).find();
    }

    private GitopsSource with(List<Rewrite> rewrites) {
        Input edited = new Input(input.repository.with(rewrites), input.path, input.identity, input.destinations);
        return new GitopsSource(edited, base, cluster, builder.fresh(), () -> text -> {});
    }

    private Origin origin(RenderedWorkload workload) {
        return state().objects.objectAt(workload.origin()).origin();
    }

    private State state() {
        return state.get(true, () -> {
            EntryPoint entry = EntryPoint.read(input.repository, input.path, input.identity, builder);
            Set<String> destinations = input.destinations.isEmpty()
                    ? Set.of("")
                    : input.destinations.stream()
                            .map(ApplicationController::cluster)
                            .collect(Collectors.toSet());
            try (Progress line = progress.get()) {
                Traversal traversal = new Traversal(
                        entry,
                        destinations,
                        catalog -> new RenderContext(
                                input.repository,
                                entry.identity(),
                                entry.ownSource(),
                                builder,
                                catalog,
                                this::baseContext),
                        line::show);
                List<InstallerRun> runs = traversal.run();
                return new State(
                        traversal.context(),
                        new RepositoryRendering(
                                entry, runs, cluster, builder.tools().runner().kinds()));
            }
        });
    }

    private @Nullable RenderContext baseContext() {
        try {
            return base == null ? null : base.state().context;
        } catch (InputException nothingThere) {
            return null;
        }
    }
}
