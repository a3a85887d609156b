package io.schedlint.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.Command;
import io.schedlint.testing.ControlPlane;
import io.schedlint.testing.Io;
import io.schedlint.testing.OwnChart;
import io.schedlint.testing.Result;
import io.schedlint.testing.Schedlint;
import io.schedlint.testing.Server;
import io.schedlint.testing.TestDocuments;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Custom kinds on a real control plane, with the chart's rights and rules. The test plays the operator. */
class OperatorsIT {
    private static final String WIDGETS =
            "config.workloadKinds[0].group=example.com,config.workloadKinds[0].kind=Widget,"
                    + "config.workloadKinds[0].podSets[0].template=/spec/template,config.workloadKinds[0].podSets[0].replicas=/spec/replicas";
    private static final String TEMPLATE =
            "{metadata: {labels: {app: a}}, spec: {nodeSelector: {pool: %s}, containers: [{name: main, image: app}]}}";

    private static ControlPlane plane;
    private static Server server;
    private static Path config;

    @BeforeAll
    static void start() {
        plane = ControlPlane.shared();
        plane.load(Reviews.CLUSTER);
        config = Io.write(plane.folder().resolve("widgets.yaml"), """
                reviewBudgetMillis: 4000
                staleAfterSeconds: 12
                workloadKinds: [{group: example.com, kind: Widget, podSets: [{template: /spec/template, replicas: /spec/replicas}]}]
                """);
        server = Server.start(plane, "--config", config).register(WIDGETS);
        plane.apply(OwnChart.template(WIDGETS)
                        .with("-s", "templates/rbac.yaml")
                        .run()
                        .succeeded()
                        .out())
                .succeeded();
        // Only now, so that they come while the server runs.
        plane.apply(definition("postgresql.cnpg.io", "Cluster", "v1")
                        + definition("example.com", "Widget", "v2beta1")
                        + definition("example.com", "Gadget", "v1"))
                .succeeded();
        plane.kubectl("wait", "crd", "--all", "--for", "condition=Established").succeeded();
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
        plane.kubectl("delete", "crd", "--all").succeeded();
    }

    private static String definition(String group, String kind, String version) {
        return """
                ---
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %3$s.%1$s}
                spec:
                  group: %1$s
                  scope: Namespaced
                  names: {kind: %2$s, plural: %3$s}
                  versions:
                    - name: %4$s
                      served: true
                      storage: true
                      subresources: {scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}}
                      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                """.formatted(group, kind, kind.toLowerCase(Locale.ROOT) + "s", version);
    }

    private static String object(String apiVersion, String kind, String namespace, String metadata, String spec) {
        return "{apiVersion: %s, kind: %s, metadata: {namespace: %s, %s}, spec: %s}"
                .formatted(apiVersion, kind, namespace, metadata, spec);
    }

    /** Applies it, and gives the metadata by which a child refers to it. */
    private static String owning(String manifest) {
        JsonNode owner = TestDocuments.parse(
                plane.apply(manifest, "-o", "json").succeeded().out());
        return "ownerReferences: [{controller: true, apiVersion: %s, kind: %s, name: %s, uid: %s}]"
                .formatted(
                        owner.get("apiVersion"),
                        owner.get("kind"),
                        owner.at("/metadata/name"),
                        owner.at("/metadata/uid"));
    }

    private static void awaitEvent(String object, String namespace, String... words) {
        Io.await("an Event on " + object)
                .untilAsserted(() -> assertThat(plane.kubectl("describe", object, "-n", namespace)
                                .out())
                        .contains(words));
    }

    @Test
    void aBuiltInKindIsDeniedInItsOwnTerms() {
        String postgres = object(
                "postgresql.cnpg.io/v1",
                "Cluster",
                "in-enforce",
                "name: pg",
                "{instances: %d, affinity: {podAntiAffinityType: required}}");

        assertThat(plane.apply(postgres.formatted(3)).err())
                .contains("denied the request", "Cluster pg will never run", "anti-affinity");
        assertThat(plane.apply(postgres.formatted(2)).succeeded().err()).isEmpty();
    }

    @Test
    void aDeclaredKindIsReviewedScaledAuditedAndMended() {
        String large =
                TEMPLATE.formatted("general").replace("image: app", "image: app, resources: {requests: {cpu: 3}}");
        plane.apply(object(
                        "example.com/v2beta1",
                        "Widget",
                        "in-enforce",
                        "name: large",
                        "{replicas: 1, template: " + large + "}"))
                .succeeded();
        assertThat(plane.kubectl("scale", "widget/large", "-n", "in-enforce", "--replicas", "3")
                        .succeeded()
                        .err())
                .contains("Warning: Widget large will never run in full (2 of 3 pods)");
        // That got a second pod running. This would get no further one.
        assertThat(plane.kubectl("scale", "widget/large", "-n", "in-enforce", "--replicas", "4")
                        .err())
                .contains("denied the request", "2 of 4 pods");

        assertThat(plane.apply(object(
                                "example.com/v2beta1",
                                "Widget",
                                "in-warn",
                                "name: slip",
                                "{template: " + TEMPLATE.formatted("genral") + "}"))
                        .err())
                .contains("Widget slip will never run");
        Command explain = Schedlint.command(
                "explain", "widgets/slip", "-n", "in-warn", "--kubeconfig", plane.kubeconfig(), "--config", config);
        assertThat(explain.run().out())
                .contains("patch widget.example.com slip -n in-warn", "/spec/template/spec/nodeSelector/pool");
    }

    @Test
    void anOperatorsOwnPodIsAdmittedAndItsTopOwnerIsTold() {
        String top = owning(object("example.com/v1", "Gadget", "in-strict", "name: top", "{}"));
        String middle = owning(
                object("postgresql.cnpg.io/v1", "Cluster", "in-strict", "name: middle, " + top, "{instances: 1}"));
        Result created = plane.apply(object(
                "v1",
                "Pod",
                "in-strict",
                "name: made, " + middle,
                "{nodeSelector: {pool: genral}, containers: [{name: main, image: app}]}"));

        assertThat(created.succeeded().err()).isEmpty();
        awaitEvent("gadget/top", "in-strict", "SchedulingWarning", "Pod made will never run", "did you mean general");
    }

    @Test
    void soIsTheOwnerOfAStatefulSetThatWasDenied() {
        String owner = owning(object("example.com/v1", "Gadget", "in-enforce", "name: maker", "{}"));
        Result denied = plane.apply(object(
                "apps/v1",
                "StatefulSet",
                "in-enforce",
                "name: made, " + owner,
                "{selector: {matchLabels: {app: a}}, template: " + TEMPLATE.formatted("genral") + "}"));

        assertThat(denied.status()).isEqualTo(1);
        awaitEvent("gadget/maker", "in-enforce", "SchedulingDenied", "StatefulSet made will never run");
    }
}
