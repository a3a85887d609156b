package io.schedlint.gitops;

import static io.schedlint.gitops.SampleRepository.application;
import static io.schedlint.gitops.SampleRepository.helmRelease;
import static io.schedlint.gitops.SampleRepository.kustomization;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.render.Rendering;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PruningIT {
    private static final String GOLD =
            "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gold, annotations: {%s}}, value: 5}";

    @TempDir
    Path folder;

    static Stream<Arguments> changes() {
        String prunes = kustomization("classes", "classes", "prune: true");
        String keeps = kustomization("classes", "classes", "prune: false");
        String manual = application("classes", "classes", "");
        String automated = manual + "  syncPolicy: {automated: {prune: true}}\n";
        return Stream.of(
                arguments("Flux prunes", "", prunes, prunes, true),
                arguments("only with prune", "", keeps, keeps, false),
                arguments("not what is marked", "kustomize.toolkit.fluxcd.io/prune: disabled", prunes, prunes, false),
                arguments(
                        "not while it is suspended",
                        "",
                        prunes,
                        kustomization("classes", "classes", "prune: true\nsuspend: true"),
                        false),
                arguments("not if the build fails", "", prunes, kustomization("classes", "gone", "prune: true"), false),
                arguments("a deleted Kustomization takes its objects", "", prunes, "", true),
                arguments(
                        "unless it orphans them",
                        "",
                        kustomization("classes", "classes", "prune: true\ndeletionPolicy: Orphan"),
                        "",
                        false),
                arguments("Argo CD prunes", "", automated, automated, true),
                arguments("only in an automated sync", "", manual, manual, false),
                arguments(
                        "not what it is told to keep",
                        "argocd.argoproj.io/sync-options: Prune=false",
                        automated,
                        automated,
                        false),
                arguments("a deleted Application leaves its objects", "", automated, "", false),
                arguments(
                        "unless it has the finalizer",
                        "",
                        manual.replace(
                                "namespace: argocd",
                                "namespace: argocd, finalizers: [resources-finalizer.argocd.argoproj.io]"),
                        "",
                        true));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("changes")
    void whatLeavesTheRepositoryIsDeletedOnlyIfTheToolDoesSo(
            String rule, String annotation, String before, String after, boolean isDeleted) {
        String web = application("web", "web", "");
        SampleRepository base = new SampleRepository(folder.resolve("base"))
                .write("cluster/all.yaml", web + before)
                .write("classes/gold.yaml", GOLD.formatted(annotation));
        List<Rendering> both = new SampleRepository(folder)
                .write("cluster/all.yaml", web + after)
                .write("classes/README", "")
                .renderAfter(base);

        assertThat(both.get(0).deletedBy(both.get(1)).contains(ObjectKey.of(Kind.PRIORITY_CLASS, "gold")))
                .isEqualTo(isDeleted);
    }

    @Test
    void whatDidNotChangeIsRenderedOnce() {
        String same = kustomization("apps", "web", "") + helmRelease("same", "");
        SampleRepository base =
                new SampleRepository(folder.resolve("base")).write("cluster/all.yaml", same + helmRelease("cart", ""));
        SampleRepository changed = new SampleRepository(folder)
                .write("cluster/all.yaml", same + helmRelease("cart", "values: {replicas: 2}"));

        changed.renderAfter(base);

        assertThat(changed.commands())
                .containsExactlyInAnyOrder("kubectl kustomize", "helm template", "helm template", "helm template");
    }
}
