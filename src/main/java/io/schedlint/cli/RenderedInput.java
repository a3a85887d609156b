package io.schedlint.cli;

import io.schedlint.cli.options.RenderOptions;
import io.schedlint.kube.snapshot.LoadedCluster;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Judgement;
import io.schedlint.render.Rendering;
import io.schedlint.render.Source;
import io.schedlint.render.ToolRunner;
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
import java.util.stream.Collectors;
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

        /** Leaves out the kinds that scheduling does not depend on. */
        Set<ObjectKey> deletedBy(Rendering after) {
            return rendering.bundle().objects().stream()
                    .map(ClusterObject::key)
                    .filter(rendering.deletedBy(after)::contains)
                    .collect(Collectors.toCollection(LinkedHashSet::new));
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
        if (base == null) {
            return check(cluster, source, plain, fixer, null);
        }
        // The working tree goes first, so that an error in both is reported as its own.
        Rendering rendering = source.render();
        Function<LoadedCluster, Source> opener = earlier;
        Rendered before = opener == null ? null : base.read(() -> Rendered.of(opener.apply(cluster)));
        InputJudge judge = before == null
                ? plain.against(base.judge(null, plain), Set.of())
                : plain.against(base.judge(before.rendering().bundle(), plain), before.deletedBy(rendering));
        return check(cluster, source, judge, fixer, before);
    }

    private CheckResult check(
            LoadedCluster cluster,
            Source source,
            InputJudge judge,
            @Nullable SourceFixer fixer,
            @Nullable Rendered before) {
        RenderedCheck check = fixer == null
                ? RenderedCheck.of(source, judge::judge)
                : fixer.apply(() -> RenderedCheck.of(present.apply(cluster), judge::judge));
        Rendering rendering = check.rendering();
        List<CheckedWorkload> affected = judge.affected(
                rendering.bundle(),
                cause -> cause.isDeleted()
                        ? placeAtBase(Objects.requireNonNull(before), cause.key())
                        : ObjectPlace.of(source, rendering, cause.key()));
        return check.traced()
                .withAffected(affected.stream()
                        .map(entry -> withoutSecrets(entry, rendering))
                        .toList())
                .withCoverage(rendering.coverage());
    }

    /** The findings about an affected workload quote the object that causes them. */
    private static CheckedWorkload withoutSecrets(CheckedWorkload entry, Rendering rendering) {
        Judgement judgement = entry.judgement();
        CheckedWorkload.Harm harm = entry.harm();
        boolean isSecret = rendering.mayShowSecret(judgement.workload())
                || (harm != null
                        && rendering.confidential().contains(harm.cause().key()));
        return isSecret
                ? new CheckedWorkload(
                        RenderedCheck.withheld(judgement), entry.origin(), entry.trace(), harm, entry.base())
                : entry;
    }

    private ObjectPlace placeAtBase(Rendered before, ObjectKey key) {
        ObjectPlace place = ObjectPlace.of(before.source(), before.rendering(), key);
        return new ObjectPlace(place.origin(), Objects.requireNonNull(base).inRepository(place.line()));
    }
}
