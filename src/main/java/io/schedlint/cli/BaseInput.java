package io.schedlint.cli;

import io.schedlint.document.InputException;
import io.schedlint.git.ExportedRevision;
import io.schedlint.git.Repository;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.render.SourceLine;
import io.schedlint.render.ToolRunner;
import io.schedlint.report.check.Baseline;
import io.schedlint.report.check.CheckResult;
import io.schedlint.report.check.CheckedWorkload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The input as it is at the revision that {@code --base} names. */
final class BaseInput {
    private final String revision;
    private final ExportedRevision files;
    private final Consumer<String> notices;

    private BaseInput(String revision, ExportedRevision files, Consumer<String> notices) {
        this.revision = revision;
        this.files = files;
        this.notices = notices;
    }

    /**
     * @param paths the files and folders that the command line names
     * @param isSelfContained whether nothing but these paths is read
     */
    static BaseInput open(
            String revision,
            List<Path> paths,
            boolean isSelfContained,
            ToolRunner toolRunner,
            Consumer<String> notices) {
        if (revision.isEmpty()) {
            throw new InputException("--base was given an empty name");
        }
        Repository repository = Stream.concat(paths.stream(), Stream.of(Path.of("")))
                .map(Repository::around)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new InputException("--base needs a git repository, and the input is not in one"));
        // Input that git does not track would be the same at the base, so that nothing could ever be worse.
        List<Path> outside =
                paths.stream().filter(path -> !repository.contains(path)).toList();
        if (!outside.isEmpty() && (isSelfContained || outside.size() == paths.size())) {
            throw new InputException("--base needs input from a git repository, and " + outside.get(0) + " is not in "
                    + repository.root());
        }
        try {
            List<Path> wanted = isSelfContained ? paths : List.of();
            ExportedRevision files = new ExportedRevision(repository, revision, wanted, toolRunner.newFolder());
            files.refuseNewLinksThatLeave(paths);
            return new BaseInput(revision, files, notices);
        } catch (IOException e) {
            throw InputException.cannot("make a temporary folder", e);
        }
    }

    Path locate(Path path) {
        return files.locate(path);
    }

    /** Returns null if the base cannot be read. The change may be what mends it, so that is no reason to stop. */
    <T> @Nullable T read(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (InputException e) {
            notices.accept("every workload is treated as new, because the input could not be checked at " + revision
                    + ": " + files.withoutTemporaryPaths(String.valueOf(e.getMessage())));
            return null;
        }
    }

    /** The same line, named as it is in the repository. */
    SourceLine inRepository(SourceLine line) {
        return new SourceLine(
                files.withoutTemporaryPaths(line.file()), null, line.line(), line.value(), line.overridden());
    }

    /** @param bundle null if the base has no input */
    Baseline judge(@Nullable Bundle bundle, InputJudge judge) {
        InputJudge plain = judge.withoutFixes();
        CheckResult result = bundle == null ? null : read(() -> plain.judge(bundle));
        return bundle == null || result == null
                ? new Baseline(revision, List.of(), null, List::of)
                : new Baseline(
                        revision,
                        result.judgements(),
                        result.release(),
                        () -> plain.affected(bundle, cause -> ObjectPlace.of(bundle, cause.key())).stream()
                                .map(CheckedWorkload::judgement)
                                .toList());
    }
}
