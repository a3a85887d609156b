package io.schedlint.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.audit.Manifests;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.model.settings.Settings;
import io.schedlint.server.Reviews;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class GitopsOwnerTest {
    private static final String ACCOUNT = "system:serviceaccount:";
    private static final String KUSTOMIZE = ACCOUNT + "flux-system:kustomize-controller";
    private static final String HELM = ACCOUNT + "flux-system:helm-controller";
    private static final String ARGO = ACCOUNT + "argocd:argocd-application-controller";
    private static final String DECLARED = ACCOUNT + "gitops:argo";

    private static String flux(String tool, String namespace, String name) {
        return "labels: {%s.toolkit.fluxcd.io/namespace: '%s', %1$s.toolkit.fluxcd.io/name: '%s'}"
                .formatted(tool, namespace, name);
    }

    private static String tracked(String id) {
        return "labels: {app.kubernetes.io/instance: chart}, annotations: {argocd.argoproj.io/tracking-id: '" + id
                + "'}";
    }

    static Stream<Arguments> requests() {
        String apps = flux("kustomize", "flux-system", "apps");
        String store = tracked("store:apps/Deployment:shop/web");
        return Stream.of(
                arguments("kustomize-controller", KUSTOMIZE, "", apps, "Kustomization flux-system/apps"),
                arguments("helm-controller", HELM, "", flux("helm", "shop", "db"), "HelmRelease shop/db"),
                arguments("a person with Flux's labels", "alice", "", apps, ""),
                arguments("a person with Flux's field manager", "alice", "kustomize-controller", apps, ""),
                arguments(
                        "a tenant's account of the same name",
                        ACCOUNT + "shop:kustomize-controller",
                        "kustomize-controller",
                        apps,
                        ""),
                arguments(
                        "another controller's labels are the author's own",
                        KUSTOMIZE,
                        "",
                        flux("helm", "bank", "db"),
                        ""),
                arguments("a label that is not a name", KUSTOMIZE, "", flux("kustomize", "flux-system", "../../x"), ""),
                arguments(
                        "an impersonated account has to be confirmed",
                        ACCOUNT + "shop:deployer",
                        "kustomize-controller",
                        flux("kustomize", "shop", "apps"),
                        "Kustomization shop/apps deployer"),
                arguments("Argo CD's annotation", ARGO, "", store, "Application argocd/store"),
                arguments(
                        "an Application in another namespace",
                        ARGO,
                        "",
                        tracked("team_store:apps/Deployment:shop/web"),
                        "Application team/store"),
                arguments(
                        "an annotation copied from another object",
                        ARGO,
                        "",
                        tracked("store:apps/Deployment:shop/api"),
                        ""),
                arguments(
                        "Argo CD's label",
                        ARGO,
                        "",
                        "labels: {app.kubernetes.io/instance: store}",
                        "Application argocd/store"),
                arguments("a declared user", DECLARED, "argocd-controller", store, "Application gitops/store"),
                arguments(
                        "an account that only claims to be Argo CD",
                        ACCOUNT + "shop:x",
                        "argocd-controller",
                        store,
                        ""));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void requests(String rule, String user, String fieldManager, String metadata, String expected) {
        GitopsOwner owner = GitopsOwner.of(request(user, fieldManager, metadata, "shop"), List.of(DECLARED));
        String found = owner == null
                ? ""
                : owner.reconciler().kind() + " " + owner.namespace() + "/" + owner.name() + " "
                        + owner.serviceAccount();
        assertThat(found.strip()).as(rule).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({KUSTOMIZE + ", another Kustomization", HELM + ", another HelmRelease", ARGO + ", sync-wave"})
    void aDenialTellsAReconcilerHowToGetPastIt(String user, String advice) {
        assertThat(denial(user)).startsWith(denial("alice") + "\n  ").contains("NodePool", advice);
    }

    private static String denial(String user) {
        return new Reviewer(ViewSource.fixed(Manifests.view(Reviews.CLUSTER)), Settings.DEFAULTS, null)
                .review(request(user, "", "labels: {}", "in-enforce"), Duration.ofMinutes(1))
                .denial();
    }

    private static ReviewRequest request(String user, String fieldManager, String metadata, String namespace) {
        return ReviewRequest.parse(
                Reviews.create(Reviews.with(metadata, Reviews.deployment(namespace, 1, Reviews.TYPO)))
                        .by(user)
                        .edit("/options", options -> options.put("fieldManager", fieldManager))
                        .bytes());
    }
}
