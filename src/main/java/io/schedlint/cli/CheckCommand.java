package io.schedlint.cli;

import io.schedlint.advice.Advisor;
import io.schedlint.advice.release.Release;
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
import io.schedlint.kube.probe.DryRunProber;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.snapshot.LoadedCluster;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.workload.Workload;
import io.schedlint.render.Source;
import io.schedlint.render.ToolRunner;
import io.schedlint.report.Palette;
import io.schedlint.report.check.CheckResult;
import io.schedlint.report.check.CheckedWorkload;
import io.schedlint.report.check.JsonReport;
import io.schedlint.report.check.JunitReport;
import io.schedlint.report.check.SarifReport;
import io.schedlint.report.check.TextReport;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Judges manifests against a cluster before they are applied.",
        customSynopsis = {
            "schedlint check -f FILE|DIR|- ... [OPTIONS]",
            "       schedlint check --chart DIR|REF [--values FILE]... [--set K=V]... [OPTIONS]",
            "       schedlint check -k DIR [OPTIONS]"
        },
        footer = {
            "",
            "All input is judged as one release. Nothing is changed in the cluster.",
            "",
            "Examples:",
            "  schedlint check -f app.yaml",
            "  schedlint check --chart ./chart --release shop -n shop --values prod.yaml",
            "  schedlint check -k overlays/prod",
            "  schedlint check -f deploy/ --snapshot cluster.json -o sarif --fail-on waits",
            "  schedlint check -f app.yaml --fix",
            "",
            "Exit status: 0 fine, 1 a verdict at or past --fail-on, 2 could not judge."
        })
public final class CheckCommand implements Callable<Integer> {
    private static final Duration BUDGET = Duration.ofSeconds(10);
    private static final int MOST_FIXES = 3;
    private static final RequiredKinds REQUIRED = new RequiredKinds(
            Set.of(Kind.NODE),
            "check the manifests",
            List.of(
                    "with rights to one namespace only, use kubectl apply --dry-run=server, which shows schedlint's"
                            + " warnings if its webhook is installed, or give --snapshot a file from someone who has the right"));

    /** Spelled as on the command line, for the help and for completion. */
    enum Format {
        text,
        json,
        sarif,
        junit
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
            description = "For objects that name none. Default: the context's, or `default` with --snapshot.")
    @Nullable
    String namespace;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text (the default), json, sarif or junit.")
    Format format = Format.text;

    @Mixin
    FailOnOption failOn;

    @Option(
            names = "--fix",
            description =
                    "Rewrite files with fixes that keep the intent. For standard input and Helm's output, print the diff.")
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
        Bundle bundle = renders ? null : read();
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        CheckResult result;
        try (Connection server = dryRun.isOn ? cluster.borrowConnection() : null) {
            result = bundle == null ? checkRendered(server, out, err) : check(bundle, server, out, err);
        }
        switch (format) {
            case text -> TextReport.print(result, out, color.palette());
            case json -> JsonReport.print(result, out);
            case sarif -> SarifReport.print(result, Main.Version.number(), out);
            case junit -> JunitReport.print(result, failOn.threshold(), out);
        }
        return failOn.status(List.of(result.release()));
    }

    /** @param server null without {@code --server-dry-run} */
    private CheckResult check(Bundle bundle, @Nullable Connection server, PrintWriter out, PrintWriter err) {
        LoadedCluster loaded = cluster.load(REQUIRED);
        bundle.checkAgainst(loaded.view().version());
        CheckResult result = judge(bundle, loaded, server);
        if (fix) {
            boolean forPerson = format == Format.text;
            Fixer fixer = new Fixer(
                    new NamedPaths(inputs),
                    concedes,
                    forPerson ? out : err,
                    err,
                    forPerson ? color.palette() : Palette.PLAIN);
            Map<ManifestFile, String> rewritten = fixer.apply(result.workloads());
            if (!rewritten.isEmpty()) {
                result = judge(bundle.withTexts(rewritten), loaded, server);
            }
        }
        return result;
    }

    private CheckResult checkRendered(@Nullable Connection server, PrintWriter out, PrintWriter err) {
        try (ToolRunner toolRunner = new ToolRunner(kinds())) {
            Function<KubernetesVersion, Source> source = rendered.find(namespace(), toolRunner);
            LoadedCluster loaded = cluster.load(REQUIRED);
            KubernetesVersion version = loaded.view().version();
            Supplier<RenderedCheck> check = () -> RenderedCheck.of(source.apply(version), bundle -> {
                bundle.checkAgainst(version);
                return judge(bundle, loaded, server);
            });
            boolean forPerson = format == Format.text;
            SourceFixer fixer =
                    new SourceFixer(concedes, forPerson ? out : err, err, forPerson ? color.palette() : Palette.PLAIN);
            return (fix ? fixer.apply(check) : check.get()).traced();
        }
    }

    /** Prints each notice only once, although the input is judged again for each fix that is tried. */
    private void printOnce(String notice) {
        if (reported.add(notice)) {
            StandardError.print(spec.commandLine().getErr(), notice);
        }
    }

    private KindSet kinds() {
        return KindSet.under(cluster.settings().cluster());
    }

    private String namespace() {
        return namespace == null || namespace.isEmpty() ? cluster.namespace() : namespace;
    }

    private Bundle read() {
        Bundle bundle = new Bundle(kinds(), namespace());
        Path snapshot = cluster.snapshot();
        if (snapshot != null) {
            bundle.leaveOut(snapshot);
        }
        for (Path input : new LinkedHashSet<>(inputs)) {
            if (input.toString().equals("-")) {
                bundle.addStandardInput(System.in);
            } else if (input.toString().isEmpty()) {
                // An unset shell variable would otherwise stand for the whole working folder.
                throw new InputException("-f was given an empty name");
            } else {
                bundle.addPath(input);
            }
        }
        // Empty input more likely means that a command before the pipe failed than that the release is empty.
        if (bundle.entries().isEmpty() && bundle.others() == 0) {
            throw new InputException("the input holds no Kubernetes objects");
        }
        return bundle;
    }

    private CheckResult judge(Bundle bundle, LoadedCluster cluster, @Nullable Connection server) {
        List<ClusterObject> objects = bundle.objects();
        if (server != null) {
            DryRunProber prober = new DryRunProber(server, cluster.view(), objects, bundle.keys(), this::printOnce);
            objects = objects.stream()
                    .map(object -> object instanceof Workload workload ? prober.submitted(workload) : object)
                    .toList();
        }
        Release release =
                Release.judge(cluster.view(), objects, bundle.hooks(), new Advisor.Options(BUDGET, true, MOST_FIXES));
        Iterator<Judgement> judgements = release.parts().iterator();
        List<CheckedWorkload> workloads = new ArrayList<>();
        for (Bundle.Entry entry : bundle.entries()) {
            if (entry.object() instanceof Workload) {
                workloads.add(new CheckedWorkload(judgements.next(), entry.origin()));
            }
        }
        return new CheckResult(
                workloads,
                release.whole(),
                bundle.others() + bundle.entries().size() - workloads.size(),
                cluster.unreadable());
    }
}
