package io.schedlint.cli;

import io.schedlint.cli.options.ClusterOptions;
import io.schedlint.cli.options.ColorOption;
import io.schedlint.cli.options.DryRunOption;
import io.schedlint.cli.options.FailOnOption;
import io.schedlint.cli.options.RenderOptions;
import io.schedlint.cli.options.RequiredKinds;
import io.schedlint.cli.options.StandardError;
import io.schedlint.document.InputException;
import io.schedlint.edit.NamedPaths;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.kube.probe.LiveConfigNames;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.snapshot.LoadedCluster;
import io.schedlint.model.Kind;
import io.schedlint.model.workload.ConfigNames;
import io.schedlint.render.ToolRunner;
import io.schedlint.report.Palette;
import io.schedlint.report.check.CheckResult;
import io.schedlint.report.check.JsonReport;
import io.schedlint.report.check.JunitReport;
import io.schedlint.report.check.MarkdownReport;
import io.schedlint.report.check.SarifReport;
import io.schedlint.report.check.TextReport;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Checks whether the pods in your manifests would run, before you apply them.",
        customSynopsis = {
            "schedlint check -f FILE|DIR|- ... [OPTIONS]",
            "       schedlint check --chart DIR|REF [--values FILE]... [--set K=V]... [OPTIONS]",
            "       schedlint check -k DIR [OPTIONS]",
            "       schedlint check --gitops PATH [--destination NAME|URL] [OPTIONS]"
        },
        footer = {
            "",
            "The manifests are checked as if they were applied together. Nothing in the cluster is changed.",
            "",
            "Examples:",
            "  schedlint check -f app.yaml",
            "  schedlint check --chart ./chart --release shop -n shop --values prod.yaml",
            "  schedlint check -k overlays/prod",
            "  schedlint check -f deploy/ --snapshot cluster.json -o sarif --fail-on stuck",
            "  schedlint check --gitops clusters/prod --base origin/main -o markdown",
            "  schedlint check -f app.yaml --fix",
            "",
            "Exit status: 0 passed, 1 a verdict is as bad as --fail-on or worse, 2 the command could not run."
        })
public final class CheckCommand implements Callable<Integer> {
    private static final RequiredKinds REQUIRED = new RequiredKinds(
            Set.of(Kind.NODE),
            "check the manifests",
            List.of(
                    "if you have access to only one namespace, use kubectl apply --dry-run=server, which shows schedlint's warnings if its webhook is installed, or ask someone who may list nodes for a snapshot and pass it to --snapshot"));

    /** Spelled as on the command line, for the help and for completion. */
    enum Format {
        text,
        json,
        sarif,
        junit,
        markdown
    }

    @Option(
            names = {"-f", "--filename"},
            paramLabel = "FILE|DIR|-",
            arity = "1..*",
            description = "YAML or JSON files, folders of them, or - for standard input.")
    List<Path> inputs = new ArrayList<>();

    @Mixin
    RenderOptions rendered;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description =
                    "The namespace for objects that do not set one. Default: the context's namespace, or `default` with --snapshot.")
    @Nullable
    String namespace;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text (the default), json, sarif, junit or markdown.")
    Format format = Format.text;

    @Option(
            names = "--base",
            paramLabel = "REF",
            description =
                    "Also check the input as it was at this git revision, and fail only on what has become worse since then.")
    @Nullable
    String baseRevision;

    @Mixin
    FailOnOption failOn;

    @Option(
            names = "--fix",
            description =
                    "Rewrite the files with the fixes that give nothing up, such as correcting a typo. For standard input and rendered Helm output, print a diff instead.")
    boolean fix;

    @Option(
            names = "--allow-concessions",
            description = "With --fix: also apply fixes that give something up, such as a smaller request.")
    boolean concedes;

    @Mixin
    ClusterOptions cluster;

    @Mixin
    DryRunOption dryRun;

    @Mixin
    ColorOption color;

    @Spec
    CommandSpec spec;

    private final Set<String> reported = new HashSet<>();

    @Override
    public Integer call() {
        if (concedes && !fix) {
            throw new CommandLine.ParameterException(spec.commandLine(), "--allow-concessions works only with --fix");
        }
        boolean renders = rendered.isChosen(!inputs.isEmpty(), spec.commandLine());
        // Report errors in the input first, since loading a large cluster is slow.
        cluster.settings();
        dryRun.check(cluster);
        PrintWriter out = spec.commandLine().getOut();
        CheckResult result;
        try (ToolRunner toolRunner = new ToolRunner(kinds())) {
            result = renders ? checkRendered(toolRunner) : checkFiles(toolRunner);
        }
        switch (format) {
            case text -> TextReport.print(result, out, color.palette());
            case json -> JsonReport.print(result, out);
            case sarif -> SarifReport.print(result, Main.Version.number(), out);
            case junit -> JunitReport.print(result, failOn::fails, out);
            case markdown -> MarkdownReport.print(result, failOn::fails, out);
        }
        return failOn.status(result.counted());
    }

    private CheckResult checkFiles(ToolRunner toolRunner) {
        FileInput input = new FileInput(inputs, kinds(), namespace(), cluster.snapshot());
        if (baseRevision != null && input.readsStandardInput()) {
            throw new InputException("--base needs files from a git repository, and not standard input");
        }
        BaseInput base =
                baseRevision == null ? null : BaseInput.open(baseRevision, inputs, true, toolRunner, this::printOnce);
        Bundle written = input.read();
        // Empty input more likely means that a command before the pipe failed than that the release is empty.
        if (written.entries().isEmpty() && written.others() == 0) {
            throw new InputException("the input contains no Kubernetes objects");
        }
        return onCluster((loaded, plain) -> {
            // kubectl apply deletes nothing that has left the files.
            InputJudge judge =
                    base == null ? plain : plain.against(base.judge(base.read(input.at(base)::read), plain), Set.of());
            CheckResult result = judge.judge(written);
            Map<ManifestFile, String> rewritten = fix
                    ? new Fixer(new NamedPaths(inputs), concedes, diffs(), err(), diffPalette())
                            .apply(result.workloads())
                    : Map.of();
            Bundle bundle = rewritten.isEmpty() ? written : written.withTexts(rewritten);
            return (rewritten.isEmpty() ? result : judge.judge(bundle))
                    .withAffected(judge.affected(bundle, cause -> ObjectPlace.of(bundle, cause.key())));
        });
    }

    private CheckResult checkRendered(ToolRunner toolRunner) {
        RenderedInput input = new RenderedInput(rendered, namespace(), toolRunner, baseRevision, this::printOnce);
        SourceFixer fixer = fix ? new SourceFixer(concedes, diffs(), err(), diffPalette()) : null;
        return onCluster((loaded, judge) -> input.check(loaded, judge, fixer));
    }

    private CheckResult onCluster(BiFunction<LoadedCluster, InputJudge, CheckResult> check) {
        try (Connection live = cluster.borrowConnection()) {
            LoadedCluster loaded = cluster.load(REQUIRED);
            ConfigNames names = live == null ? loaded.configNames() : new LiveConfigNames(live);
            return check.apply(loaded, new InputJudge(loaded, names, dryRun.isOn ? live : null, this::printOnce));
        }
    }

    /** Only the text format leaves room on standard output for the diffs of {@code --fix}. */
    private PrintWriter diffs() {
        return format == Format.text ? spec.commandLine().getOut() : err();
    }

    private Palette diffPalette() {
        return format == Format.text ? color.palette() : Palette.PLAIN;
    }

    private PrintWriter err() {
        return spec.commandLine().getErr();
    }

    /** Prints each notice only once, although the input is judged again for each fix that is tried. */
    private void printOnce(String notice) {
        if (reported.add(notice)) {
            StandardError.print(err(), notice);
        }
    }

    private KindSet kinds() {
        return KindSet.under(cluster.settings().cluster());
    }

    private String namespace() {
        return namespace == null || namespace.isEmpty() ? cluster.namespace() : namespace;
    }
}
