package io.schedlint.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.Server;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the webhook does for Flux and Argo CD, and for a change to a quota or a NodePool, on a real API server. */
class GitopsIT {
    private static final String ACCOUNT = "system:serviceaccount:";
    private static final String KUSTOMIZE = ACCOUNT + "flux-system:kustomize-controller";

    private static ControlPlane plane;
    private static Server server;

    @BeforeAll
    static void start() {
        plane = ControlPlane.shared();
        plane.load(Reviews.CLUSTER + Reviews.namespace("flux-system", "warn") + Reviews.namespace("argocd", "warn"));
        plane.apply(Reviews.NODE_POOLS
                        + definition("kustomize.toolkit.fluxcd.io", "Kustomization", "v1")
                        + definition("helm.toolkit.fluxcd.io", "HelmRelease", "v2")
                        + definition("argoproj.io", "Application", "v1alpha1"))
                .succeeded();
        plane.kubectl("wait", "crd", "--all", "--for", "condition=Established").succeeded();
        server = Server.startPatient(plane).register();
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
        plane.kubectl("delete", "crd", "--all").succeeded();
    }

    private static String definition(String group, String kind, String version) {
        return Reviews.NODE_POOLS
                .replace("apiVersion:", "---\napiVersion:")
                .replace("karpenter.sh", group)
                .replace("NodePool", kind)
                .replace("nodepools", kind.toLowerCase(Locale.ROOT) + "s")
                .replace("name: v1,", "name: " + version + ",")
                .replace("scope: Cluster", "scope: Namespaced");
    }

    /** Returns its uid. */
    private static String create(String apiVersion, String kind, String namespace, String name, String spec) {
        String object = "---\n{apiVersion: %s, kind: %s, metadata: {namespace: %s, name: %s}, spec: {%s}}"
                .formatted(apiVersion, kind, namespace, name, spec);
        return plane.apply(object, "-o", "jsonpath={.metadata.uid}").succeeded().out();
    }

    private static String kustomization(String namespace, String name, String spec) {
        return create("kustomize.toolkit.fluxcd.io/v1", "Kustomization", namespace, name, spec);
    }

    private static String labels(String tool, String namespace, String name) {
        return "labels: {%s.toolkit.fluxcd.io/namespace: %s, %1$s.toolkit.fluxcd.io/name: %s}"
                .formatted(tool, namespace, name);
    }

    /** Applies a Deployment that can never run. */
    private static Result apply(
            String user, String manager, String namespace, String name, String metadata, String dryRun) {
        String manifest = Reviews.with(metadata, Reviews.deployment(namespace, 1, Reviews.TYPO))
                .replace("name: web", "name: " + name);
        return plane.apply(
                manifest,
                "--server-side",
                "--field-manager",
                manager,
                "--as",
                user,
                "--as-group",
                "system:masters",
                "--dry-run=" + dryRun);
    }

    private static String events(String namespace, String uid) {
        return plane.kubectl(
                        "get",
                        "events",
                        "-n",
                        namespace,
                        "--field-selector",
                        "involvedObject.uid=" + uid,
                        "-o",
                        "jsonpath={range .items[*]}{.involvedObject.kind} {.reason} {.message}{end}")
                .succeeded()
                .out();
    }

    private static void awaitEvent(String namespace, String uid, String start) {
        Io.await("an Event in " + namespace)
                .untilAsserted(() -> assertThat(events(namespace, uid)).startsWith(start));
    }

    @Test
    void eachReconcilersOwnerGetsTheEvent() {
        String apps = kustomization("flux-system", "apps", "");
        String release = create("helm.toolkit.fluxcd.io/v2", "HelmRelease", "flux-system", "store", "");
        String application = create("argoproj.io/v1alpha1", "Application", "argocd", "store", "");

        Result denied = apply(
                KUSTOMIZE,
                "kustomize-controller",
                "in-enforce",
                "one",
                labels("kustomize", "flux-system", "apps"),
                "none");
        apply(
                        ACCOUNT + "flux-system:helm-controller",
                        "helm-controller",
                        "in-warn",
                        "two",
                        labels("helm", "flux-system", "store"),
                        "none")
                .succeeded();
        apply(
                        ACCOUNT + "argocd:argocd-application-controller",
                        "argocd-controller",
                        "in-warn",
                        "three",
                        "annotations: {argocd.argoproj.io/tracking-id: 'store:apps/Deployment:in-warn/three'}",
                        "none")
                .succeeded();

        assertThat(denied.err()).contains("denied the request", "list it in this one's dependsOn");
        awaitEvent(
                "flux-system",
                apps,
                "Kustomization SchedulingDenied in namespace in-enforce, Deployment one will never run");
        awaitEvent("flux-system", release, "HelmRelease SchedulingWarning in namespace in-warn, Deployment two");
        awaitEvent("argocd", application, "Application SchedulingWarning in namespace in-warn, Deployment three");
    }

    @Test
    void forgedLabelsAndDryRunsLeaveNoEventOnTheOwner() {
        String victim = kustomization("flux-system", "victim", "");
        String tenant = kustomization("in-warn", "tenant", "serviceAccountName: deployer");
        String forged = labels("kustomize", "flux-system", "victim");
        String own = labels("kustomize", "in-warn", "tenant");

        apply("mallory", "kustomize-controller", "in-warn", "forged", forged, "none")
                .succeeded();
        apply(KUSTOMIZE, "kustomize-controller", "in-warn", "tried", forged, "server")
                .succeeded();
        apply(ACCOUNT + "in-warn:other", "kustomize-controller", "in-warn", "stranger", own, "none")
                .succeeded();
        apply(ACCOUNT + "in-warn:deployer", "kustomize-controller", "in-warn", "impersonated", own, "none")
                .succeeded();

        // Events are written in order, so the last request's shows that the others have been dealt with.
        Io.await("the last Event").until(() -> events("in-warn", tenant).contains("Deployment impersonated"));
        assertThat(events("in-warn", tenant)).doesNotContain("stranger");
        assertThat(events("flux-system", victim)).isEmpty();
    }

    @Test
    void aChangeThatStrandsAWorkloadIsWarnedOfAndAdmitted() {
        String head = "---\n{apiVersion: v1, kind: %s, metadata: {name: small, namespace: in-strict}, spec: %s}";
        String quota = head.formatted("ResourceQuota", "{hard: {requests.cpu: '1'}}");
        String range = head.formatted("LimitRange", "{limits: [{type: Container, max: {cpu: 500m}}]}");
        plane.apply(Reviews.deployment("in-strict", 2)).succeeded();
        plane.settle();

        assertThat(plane.apply(range, "--dry-run=server").succeeded().err())
                .contains("Deployment in-strict/web", "[limit-range]");
        assertThat(plane.apply(quota.replace("'1'", "'2'")).succeeded().err()).isEmpty();
        assertThat(plane.apply(quota).succeeded().err()).contains("Deployment in-strict/web", "(1 of 2 pods)");
        assertThat(plane.kubectl("annotate", "quota/small", "-n", "in-strict", "a=b")
                        .succeeded()
                        .err())
                .isEmpty();
        assertThat(plane.kubectl("delete", "quota/small", "-n", "in-strict")
                        .succeeded()
                        .err())
                .isEmpty();
    }

    @Test
    void aNodePoolThatLosesItsLabelIsWarnedOf() {
        String pool =
                "---\n{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: night}, spec: {template: {metadata: {labels: {pool: %s}},"
                        + " spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: a}}}}}";
        plane.apply(pool.formatted("render")).succeeded();
        plane.apply(Reviews.workload("CronJob", "in-audit", 1, "nodeSelector: {pool: render}"))
                .succeeded();

        Io.await("the view to hold both")
                .untilAsserted(() -> assertThat(plane.apply(pool.formatted("graphics"), "--dry-run=server")
                                .succeeded()
                                .err())
                        .contains("with this NodePool, CronJob in-audit/web could never", "pool=render"));
    }
}
