package io.schedlint.cli;

import io.schedlint.cli.options.ClusterOptions;
import io.schedlint.cli.options.ColorOption;
import io.schedlint.cli.options.DryRunOption;
import io.schedlint.cli.options.FailOnOption;
import io.schedlint.cli.options.OutputOption;
import io.schedlint.cli.options.StandardError;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.InputException;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.engine.kinds.schema.ResourceNames;
import io.schedlint.explain.Explanation;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.probe.DryRunProber;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.kube.usage.MetricsApi;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.NearMiss;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Workload;
import io.schedlint.report.JudgementJson;
import io.schedlint.report.audit.ExplanationReport;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.TopLevelWorkloads;
import io.schedlint.workloads.WorkloadName;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "explain",
        description = "Explains why a pod or workload is Pending, node by node, and what to change.",
        footer = {
            "",
            "Examples:",
            "  schedlint explain pod/web-6d4cf56db6-x2x7q -n shop",
            "  schedlint explain deploy/web -n shop"
        })
final class ExplainCommand implements Callable<Integer> {

    @Parameters(
            arity = "1..2",
            paramLabel = "KIND/NAME",
            description =
                    "The pod or workload, written as for kubectl, such as pod/web-0, deploy/web or statefulset db.")
    List<String> words = List.of();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "Its namespace. Default: the context's namespace, or `default` with --snapshot.")
    @Nullable
    String namespace;

    @Mixin
    OutputOption output;

    @Mixin
    FailOnOption failOn;

    @Mixin
    ClusterOptions cluster;

    @Mixin
    DryRunOption dryRun;

    @Mixin
    ColorOption color;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() {
        String[] target = String.join("/", words).split("/", -1);
        if (target.length != 2 || target[0].isEmpty() || target[1].isEmpty()) {
            throw new InputException("cannot explain " + String.join(" ", words)
                    + ": write KIND/NAME, such as pod/web-0 or deployment/web");
        }
        String scope = namespace != null ? namespace : cluster.namespace();
        ClusterView view;
        Explanation explanation;
        dryRun.check(cluster);
        try (Connection live = cluster.borrowConnection()) {
            view = ClusterCommands.load(cluster, live, scope);
            TopLevelWorkload subject = find(view, target[0], scope, target[1]);
            explanation = Explanation.of(
                    view,
                    live != null && dryRun.isOn ? probed(subject, view, live) : subject,
                    bare -> MetricsApi.addTo(bare, live));
        }
        PrintWriter out = spec.commandLine().getOut();
        switch (output.format) {
            case text ->
                ExplanationReport.print(
                        explanation,
                        view.moment().orElse(Instant.now()),
                        ClusterCommands.kubectl(cluster),
                        out,
                        color.palette());
            case json ->
                JudgementJson.print(ExplanationReport.json(explanation, ClusterCommands.kubectl(cluster)), out);
        }
        return failOn.status(List.of(explanation.judgement()));
    }

    private TopLevelWorkload probed(TopLevelWorkload subject, ClusterView view, Connection live) {
        DryRunProber prober = new DryRunProber(
                live,
                view,
                List.of(),
                Set.of(),
                notice -> StandardError.print(spec.commandLine().getErr(), notice));
        return new TopLevelWorkload(
                subject.name(), subject.parts().stream().map(prober::stored).toList(), subject.made());
    }

    private TopLevelWorkload find(ClusterView view, String typedKind, String namespace, String name) {
        Kind kind = kind(view, typedKind);
        if (kind == null) {
            return unknownController(view, typedKind, namespace, name);
        }
        Workload workload = view.workload(new ObjectKey(kind, namespace, name));
        if (workload != null) {
            return workload.operated() == null
                    ? TopLevelWorkload.of(workload)
                    : Objects.requireNonNullElse(
                            new TopLevelWorkloads(view).topLevel(workload), TopLevelWorkload.of(workload));
        }
        List<ObjectKey> all = view.list(kind, ClusterObject.class).stream()
                .map(ClusterObject::key)
                .toList();
        String hint = all.stream()
                .filter(key -> key.name().equals(name))
                .findFirst()
                .map(key -> "; there is one in " + key.namespace() + ": add -n " + key.namespace())
                .orElseGet(() -> NearMiss.suggestion(
                        name,
                        all.stream()
                                .filter(key -> key.namespace().equals(namespace))
                                .map(ObjectKey::name)
                                .toList()));
        throw new InputException((cluster.snapshot() == null ? "" : "in the snapshot, ") + "namespace " + namespace
                + " has no " + (kind.equals(Kind.POD) ? "unfinished " : "") + kind.title() + " " + name + hint);
    }

    private static TopLevelWorkload unknownController(ClusterView view, String kind, String namespace, String name) {
        List<TopLevelWorkload> found = new ArrayList<>();
        new TopLevelWorkloads(view).forEach(subject -> {
            WorkloadName row = subject.name();
            if (row.kind().equalsIgnoreCase(kind)
                    && row.namespace().equals(namespace)
                    && row.name().equals(name)) {
                found.add(subject);
            }
        });
        if (found.isEmpty()) {
            throw new InputException("nothing in namespace " + namespace + " is owned by " + kind + "/" + name
                    + "; the kinds that schedlint knows are "
                    + KindSchemas.ALL.stream()
                            .map(known -> known.names().kind().title().toLowerCase(Locale.ROOT))
                            .collect(Collectors.joining(", ")));
        }
        return found.get(0);
    }

    private static @Nullable Kind kind(ClusterView view, String typed) {
        Stream<KindSchema> operated = view.operatedKinds().stream()
                .map(kind -> Objects.requireNonNull(WatchedKinds.of(kind).workloadKind()));
        for (ResourceNames known : Stream.concat(KindSchemas.ALL.stream(), operated)
                .map(KindSchema::names)
                .toList()) {
            String word = typed.toLowerCase(Locale.ROOT)
                    .replaceFirst("(\\.v1)?\\." + Pattern.quote(known.kind().group()) + "$", "");
            if (word.equalsIgnoreCase(known.kind().title())
                    || word.equals(known.plural())
                    || word.equals(known.shortName())) {
                return known.kind();
            }
        }
        return null;
    }
}
