package io.schedlint.cli;

import io.schedlint.cli.options.RenderOptions;
import io.schedlint.kube.snapshot.LoadedCluster;
import io.schedlint.model.ObjectKey;
import io.schedlint.render.Rendering;
import io.schedlint.render.Source;
import io.schedlint.render.ToolRunner;
import io.schedlint.report.check.Baseline;
import io.schedlint.report.check.CheckResult;
import io.schedlint.report.check.CheckedWorkload;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The chart, kustomization or GitOps repository that {@code check} is given, in the working tree and at the base. */
final class RenderedInput {
    private final Function<LoadedCluster, Source> present;
    private final @Nullable BaseInput base;
    private final @Nullable Function<LoadedCluster, Source> earlier;

    /** A source and what it renders. */
    private record Rendered(Source source, Rendering rendering) {
        static Rendered of(Source source) {
            return new Rendered(source, source.render());
        }
    }

    /**
     * Locates the files, so that a missing one is reported before the cluster is loaded.
     *
     * @param revision null without {@code --base}
     */
    RenderedInput(
            RenderOptions options,
            String namespace,
            ToolRunner toolRunner,
            @Nullable String revision,
            Consumer<String> notices) {
        Set<Path> named = Collections.synchronizedSet(new LinkedHashSet<>());
        present = options.open(namespace, toolRunner, path -> {
            named.add(path);
            return path;
        });
        BaseInput opened =
                revision == null ? null : BaseInput.open(revision, List.copyOf(named), false, toolRunner, notices);
        base = opened;
        earlier = opened == null ? null : opened.read(() -> options.open(namespace, toolRunner, opened::locate));
    }

    /** @param fixer null without {@code --fix} */
    CheckResult check(LoadedCluster cluster, InputJudge plain, @Nullable SourceFixer fixer) {
        Source source = present.apply(cluster);
        // The working tree goes first, so that an error in both is reported as its own.
        Rendering rendering = base == null ? null : source.render();
        Function<LoadedCluster, Source> opener = earlier;
        Rendered before = base == null || opener == null ? null : base.read(() -> Rendered.of(opener.apply(cluster)));
        Baseline baseline = base == null
                ? null
                : base.judge(before == null ? null : before.rendering().bundle(), plain);
        InputJudge judge = before == null || rendering == null
                ? plain.against(baseline, Set.of())
                : plain.against(baseline, before.rendering().deletedBy(rendering));
        RenderedCheck check = fixer == null
                ? RenderedCheck.of(source, judge::judge)
                : fixer.apply(() -> RenderedCheck.of(present.apply(cluster), judge::judge));
        List<CheckedWorkload> affected = judge.affected(
                check.rendering().bundle(),
                cause -> cause.isDeleted()
                        ? placeAtBase(Objects.requireNonNull(before), cause.key())
                        : ObjectPlace.of(source, check.rendering(), cause.key()));
        return check.traced()
                .withAffected(affected)
                .withCoverage(check.rendering().coverage());
    }

    private ObjectPlace placeAtBase(Rendered before, ObjectKey key) {
        ObjectPlace place = ObjectPlace.of(before.source(), before.rendering(), key);
        return new ObjectPlace(place.origin(), Objects.requireNonNull(base).inRepository(place.line()));
    }
}
