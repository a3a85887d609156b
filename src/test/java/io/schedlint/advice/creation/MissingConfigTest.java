package io.schedlint.advice.creation;

import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.map;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.read.DumpedConfigNames;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Scenario;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MissingConfigTest {
    private static final String READS_DB =
            "containers: [{name: main, image: app, envFrom: [{secretRef: {name: database}}]}]";
    private static final String JOB =
            "apiVersion: batch/v1, kind: Job, spec: {template: {spec: {containers: [{name: a}]}}}, ";
    private static final String POD = "apiVersion: v1, kind: Pod, spec: {containers: [{name: a}]}, ";
    private static final String ROLE = "apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: x}, ";

    /** The hint of each note about the first manifest, after the name of what is missing. */
    private static List<String> notes(Scenario cluster, List<ObjectKey> dumped, ObjectNode... manifests) {
        DumpedConfigNames names = new DumpedConfigNames();
        dumped.forEach(names::add);
        Bundle bundle = Bundle.of(Stream.of(manifests).map(Object::toString).collect(Collectors.joining("\n")), "shop");
        Judgement before = cluster.judge(manifests[0]);

        Judgement after = new MissingConfig(cluster.view(), names, bundle.objects(), bundle.keys())
                .noted((Workload) bundle.objects().get(0), before);

        assertThat(after.verdict()).isEqualTo(before.verdict());
        return after.findings().stream()
                .map(note -> note.message().replaceAll(".* has the (\\w+ [^,]+),.*", "$1: ") + note.hint())
                .toList();
    }

    private static List<String> notes(ObjectNode... manifests) {
        return notes(
                Scenario.nodes("a"),
                List.of(
                        new ObjectKey(Kind.SECRET, "shop", "databse"),
                        new ObjectKey(Kind.CONFIG_MAP, "shop", "settings")),
                manifests);
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            env: [{valueFrom: {secretKeyRef: {name: database}}}] | '' | Secret database: did you mean databse?
            env: [{valueFrom: {configMapKeyRef: {name: setings}}}] | '' | ConfigMap setings: did you mean settings?
            envFrom: [{configMapRef: {name: flags}}] | '' | ConfigMap flags: create the ConfigMap first, or add it to these manifests
            volumeMounts: [{name: v}] | secret: {secretName: database} | Secret database: did you mean databse?
            volumeMounts: [{name: v}] | projected: {sources: [{secret: {name: database}}]} | Secret database: did you mean databse?
            volumeMounts: [{name: v}] | configMap: {name: settings} |
            volumeMounts: [{name: v}] | configMap: {name: kube-root-ca.crt} |
            volumeMounts: [{name: v}] | secret: {secretName: database, optional: true} |
            volumeMounts: [] | secret: {secretName: database} |
            envFrom: [{secretRef: {name: database, optional: true}}] | '' |
            """)
    void onlyWhatThePodCannotStartWithoutIsNoted(String container, String volume, @Nullable String note) {
        ObjectNode web = deployment(
                1,
                "imagePullSecrets: [{name: pull}], containers: [{name: main, %s}], volumes: [{name: v, %s}]"
                        .formatted(container, volume));

        assertThat(notes(web)).isEqualTo(Stream.ofNullable(note).toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "apiVersion: v1, kind: Secret, metadata: {name: database}",
                "apiVersion: v1, kind: Secret, metadata: {name: database, namespace: other, annotations: {replicator.v1.mittwald.de/replicate-to: shop}}",
                "apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: database}",
                "apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: x}, spec: {target: {name: database}}",
                "apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: x}, spec: {secretName: database}",
                "apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: database}",
                "apiVersion: v1, kind: Service, metadata: {name: x, annotations: {service.beta.openshift.io/serving-cert-secret-name: database}}",
                "apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: x, annotations: {cert-manager.io/issuer: a}}, spec: {tls: [{secretName: database}]}",
                "apiVersion: secrets-store.csi.x-k8s.io/v1, kind: SecretProviderClass, metadata: {name: x}",
                "apiVersion: example.com/v1, kind: Database, metadata: {name: x}",
                ROLE + "rules: [{apiGroups: [''], resources: [secrets], verbs: [create]}]",
                JOB + "metadata: {name: x}",
                POD + "metadata: {name: x, annotations: {helm.sh/hook: pre-install}}",
                POD + "metadata: {name: x, annotations: {argocd.argoproj.io/hook: PreSync}}"
            })
    void nothingIsSaidIfTheReleaseMayCreateIt(String other) {
        assertThat(notes(deployment(1, READS_DB), map(other))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "apiVersion: v1, kind: ConfigMap, metadata: {name: database}",
                "apiVersion: v1, kind: Secret, metadata: {name: database, namespace: other}",
                "apiVersion: v1, kind: Service, metadata: {name: database}",
                "apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: database}, spec: {secretName: tls}",
                "apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: x}",
                ROLE + "rules: [{apiGroups: [''], resources: [secrets], verbs: [get]}]",
                POD + "metadata: {name: x, annotations: {helm.sh/hook: test}}"
            })
    void whatCannotCreateItChangesNothing(String other) {
        assertThat(notes(deployment(1, READS_DB), map(other))).hasSize(1);
    }

    @Test
    void whatWasNotReadIsNotMissing() {
        Scenario cluster = Scenario.nodes("a").with("v1", "Namespace", "shop", "");
        ObjectNode nearMiss = map("apiVersion: v1, kind: Secret, metadata: {name: databse}");

        assertThat(notes(
                        cluster,
                        List.of(new ObjectKey(Kind.CONFIG_MAP, "shop", "settings")),
                        deployment(1, READS_DB),
                        nearMiss))
                .isEmpty();
    }

    @Test
    void aNewNamespaceGetsANoteOnlyForANearMiss() {
        Scenario cluster = Scenario.nodes("a").with("v1", "Namespace", "other", "");

        assertThat(notes(cluster, List.of(), deployment(1, READS_DB))).isEmpty();
        assertThat(notes(
                        cluster,
                        List.of(),
                        deployment(1, READS_DB),
                        map("apiVersion: v1, kind: Secret, metadata: {name: databse}")))
                .containsExactly("Secret database: did you mean databse?");
    }
}
