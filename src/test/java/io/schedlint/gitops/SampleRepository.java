package io.schedlint.gitops;

import io.schedlint.advice.Advisor;
import io.schedlint.advice.release.Release;
import io.schedlint.edit.NamedPaths;
import io.schedlint.gitops.build.Builder;
import io.schedlint.gitops.build.Toolchain;
import io.schedlint.gitops.files.FolderTree;
import io.schedlint.gitops.files.RepositoryIdentity;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.read.KindSet;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.render.FakeTools;
import io.schedlint.render.Rendering;
import io.schedlint.render.Source;
import io.schedlint.render.SourceTracer;
import io.schedlint.render.ToolRunner;
import io.schedlint.render.Trace;
import io.schedlint.testing.Command;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.Tools;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A GitOps repository in a folder, which is rendered with the real helm and kubectl, and judged on two nodes with disk=ssd. */
public final class SampleRepository {
    public static final String URL = "https://git.example/shop/platform.git";

    private static final Advisor.Options OPTIONS = new Advisor.Options(Duration.ofMinutes(1), true, 3);

    private final Path root;
    private final Map<String, String> environment = new HashMap<>();
    private final List<String> commands = Collections.synchronizedList(new ArrayList<>());
    private Scenario cluster = Scenario.nodes("a disk=ssd; b disk=ssd");
    private List<String> destinations = List.of();

    /** What was rendered, its judgements, and the trace of each workload. */
    public record Checked(Rendering rendering, List<Judgement> judgements, List<Trace> traces) {
        /** Such as "shop/web schedulable 2". */
        public List<String> outcomes() {
            return judgements.stream()
                    .map(each -> each.workload().namespace() + "/"
                            + each.workload().name() + " " + each.verdict().title() + " " + each.wanted())
                    .toList();
        }

        public String messages() {
            return judgements.stream()
                    .flatMap(each -> each.findings().stream())
                    .map(Finding::message)
                    .collect(Collectors.joining("\n"));
        }
    }

    /** The repository starts with a chart in {@code chart} and a Deployment in {@code web}. */
    public SampleRepository(Path folder) {
        root = NamedPaths.real(folder).resolve("repository");
        for (String variable : List.of("HELM_CONFIG_HOME", "HELM_CACHE_HOME", "HELM_DATA_HOME", "DOCKER_CONFIG")) {
            environment.put(variable, folder.resolve("user").toString());
        }
        environment.put("KUBECONFIG", folder.resolve("no-kubeconfig").toString());
        write("chart/Chart.yaml", "{apiVersion: v2, name: service, version: 1.0.0}\n");
        write("chart/values.yaml", "replicas: 1\nnodeSelector: {}\npassword: ''\n");
        write("chart/templates/app.yaml", """
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: {{ .Values.fullnameOverride | default .Release.Name }}}
                spec:
                  replicas: {{ .Values.replicas }}
                  selector: {matchLabels: {app: {{ .Release.Name }}}}
                  template:
                    metadata: {labels: {app: {{ .Release.Name }}}}
                    spec:
                      nodeSelector: {{ toJson .Values.nodeSelector }}
                      containers: [{name: app, image: app, env: [{name: PASSWORD, value: {{ quote .Values.password }}}]}]
                """);
        write("web/web.yaml", deployment("web", "1", "ssd"));
    }

    public static String deployment(String name, String replicas, String disk) {
        return """
                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata:
                  name: %1$s
                  namespace: shop
                spec:
                  replicas: %2$s
                  selector: {matchLabels: {app: %1$s}}
                  template:
                    metadata: {labels: {app: %1$s}}
                    spec:
                      nodeSelector:
                        disk: %3$s
                      containers: [{name: app, image: app}]
                """.formatted(name, replicas, disk);
    }

    public static String object(String apiVersion, String kind, String name, String fields) {
        return "---\napiVersion: %s\nkind: %s\nmetadata: {name: %s, namespace: %s}\n%s\n"
                .formatted(
                        apiVersion, kind, name, apiVersion.startsWith("argoproj") ? "argocd" : "flux-system", fields);
    }

    /** @param more further fields of the spec, in block style */
    public static String kustomization(String name, String path, String more) {
        return object(
                "kustomize.toolkit.fluxcd.io/v1",
                "Kustomization",
                name,
                "spec:\n  sourceRef: {kind: GitRepository, name: flux-system}\n  path: " + path + "\n"
                        + more.indent(2));
    }

    public static String helmRelease(String name, String more) {
        String chart = more.matches("(?s)chart(Ref)?:.*")
                ? ""
                : "  chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: flux-system}}}\n";
        return object("helm.toolkit.fluxcd.io/v2", "HelmRelease", name, "spec:\n" + chart + more.indent(2));
    }

    /** @param source further fields of the source, in block style */
    public static String application(String name, String path, String source) {
        return object(
                "argoproj.io/v1alpha1",
                "Application",
                name,
                "spec:\n  destination: {name: in-cluster, namespace: shop}\n  source:\n    repoURL: " + URL
                        + "\n    path: " + path + "\n" + source.indent(4));
    }

    public Path root() {
        return root;
    }

    public SampleRepository write(String file, String text) {
        FakeTools.write(root.resolve(file), text);
        return this;
    }

    public SampleRepository on(Scenario other) {
        cluster = other;
        return this;
    }

    public SampleRepository destinations(String... names) {
        destinations = List.of(names);
        return this;
    }

    /** Runs the user's helm, as they would before a check. */
    public void helm(Object... arguments) {
        Command command = Command.of(Tools.kubernetes("helm")).with(arguments).in(root);
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            command = command.environment(variable.getKey(), variable.getValue());
        }
        command.run().succeeded();
    }

    /** The tools that the last check has run, such as "helm pull". */
    public List<String> commands() {
        return commands;
    }

    /** Checks the folder {@code cluster}. */
    public Checked check() {
        commands.clear();
        try (ToolRunner runner = runner()) {
            Source source = source(new Toolchain(runner, root.resolveSibling("cache")), null);
            Rendering rendering = source.render();
            List<Judgement> judgements = judge(rendering.bundle());
            SourceTracer tracer = new SourceTracer(source, rendering, judgements, this::judge);
            return new Checked(
                    rendering,
                    judgements,
                    IntStream.range(0, judgements.size())
                            .mapToObj(tracer::trace)
                            .toList());
        }
    }

    /** Renders the base of a change, and then this repository. */
    public List<Rendering> renderAfter(SampleRepository base) {
        commands.clear();
        try (ToolRunner runner = runner()) {
            Toolchain tools = new Toolchain(runner, root.resolveSibling("cache"));
            GitopsSource before = base.source(tools, null);
            return List.of(before.render(), source(tools, before).render());
        }
    }

    private List<Judgement> judge(Bundle bundle) {
        return Release.judge(cluster.view(), bundle.objects(), bundle.hooks(), OPTIONS)
                .parts();
    }

    private GitopsSource source(Toolchain tools, @Nullable GitopsSource base) {
        Set<String> branches = Set.of("HEAD", "main");
        GitopsSource.Input input = new GitopsSource.Input(
                new FolderTree(root, Path.of(""), true),
                Path.of("/cluster"),
                new RepositoryIdentity(Set.of(), branches, branches).alsoAt(URL),
                destinations);
        return new GitopsSource(input, base, cluster.view(), new Builder(tools, "1.34", List.of()), () -> text -> {});
    }

    private ToolRunner runner() {
        Map<String, Path> programs = Map.of("helm", Tools.kubernetes("helm"), "kubectl", Tools.kubernetes("kubectl"));
        return new ToolRunner(KindSet.BUILT_IN) {
            @Override
            public String run(List<String> command, Map<String, String> variables) {
                commands.add(command.get(0) + " " + command.get(1));
                List<String> words = new ArrayList<>(command);
                words.set(0, String.valueOf(programs.get(command.get(0))));
                Map<String, String> all = new HashMap<>(environment);
                all.putAll(variables);
                return super.run(words, all);
            }
        };
    }
}
