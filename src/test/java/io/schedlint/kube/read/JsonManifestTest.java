package io.schedlint.kube.read;

import static io.schedlint.model.workload.PatchOperation.add;
import static io.schedlint.model.workload.PatchOperation.remove;
import static io.schedlint.model.workload.PatchOperation.replace;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.text.Documents;
import io.schedlint.model.Kind;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class JsonManifestTest {
    private static final String CONTAINER = "/spec/template/spec/containers/0";
    private static final JsonNode WEB = Documents.single("""
            metadata: {name: web}
            spec:
              replicas: 2
              strategy: {rollingUpdate: {maxUnavailable: 0}}
              template:
                spec:
                  containers:
                  - name: main
                    image: web:1
                    env: [{name: TOKEN, value: hunter2}]
                    resources: {requests: {cpu: 1}, limits: {cpu: 2}}
            """, "test").value();

    private final Workload submitted = SubmittedObjects.workload(WatchedKinds.of(Kind.DEPLOYMENT), WEB, "default");
    private final Workload stored =
            (Workload) StoredObjects.read(WatchedKinds.of(Kind.DEPLOYMENT), WEB).object();

    @Test
    void aStoredManifestKeepsItsPointersButNoEnvironment() {
        assertThat(stored.manifest().at(CONTAINER + "/resources/limits")).isEqualTo(Map.of("cpu", 2L));
        assertThat(stored.manifest().at(CONTAINER + "/env")).isNull();
    }

    @Test
    void onlyAPatchOfTheTemplateStartsARollout() {
        Revision revision = submitted.template().revision();
        Workload scaled = stored.manifest().patched(List.of(replace("/spec/replicas", 5)));
        assertThat(scaled.replicas()).isEqualTo(5);
        assertThat(scaled.template().revision()).isEqualTo(revision);
        assertThat(stored.manifest()
                        .patched(List.of(replace(CONTAINER + "/resources/requests/cpu", "2")))
                        .template()
                        .revision())
                .isNotEqualTo(revision);
        assertThat(submitted.manifest().at("/spec/replicas")).isEqualTo(2L);
    }

    static Stream<PatchOperation> refused() {
        return Stream.of(
                remove("/spec/absent"),
                add("/spec/absent/key", "x"),
                replace("/spec/replicas", "three"),
                replace(CONTAINER + "/resources/requests/cpu", "3"),
                add(CONTAINER + "/resources/requests/nvidia.com~1gpu", "1"),
                add("/spec/strategy/type", "Recreate"),
                add("/spec/strategy/rollingUpdate/maxSurge", 0));
    }

    @ParameterizedTest
    @MethodSource("refused")
    void aPatchThatTheApiServerWouldRefuseGivesNothing(PatchOperation operation) {
        assertThat(submitted.manifest().patched(List.of(operation))).isNull();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            an image | {containers: [{image: a}]} | {containers: [{image: b}]}
            a value | {containers: [{env: [{value: a}]}]} | {containers: [{env: [{value: b}]}]}
            an empty argument | {containers: [{args: [a]}]} | {containers: [{args: [a, ""]}]}
            an empty label | {nodeSelector: {}} | {nodeSelector: {a: ""}}
            an optional false | {} | {automountServiceAccountToken: false}
            an empty selector | {topologySpreadConstraints: [{maxSkew: 1}]} | {topologySpreadConstraints: [{maxSkew: 1, labelSelector: {}}]}
            an account | {serviceAccountName: a} | {serviceAccount: b}
            """)
    void theDigestSeesAChangeOf(String what, String one, String other) {
        assertThat(TemplateDigest.of(Documents.single("spec: " + one, "").value()))
                .isNotEqualTo(
                        TemplateDigest.of(Documents.single("spec: " + other, "").value()));
    }
}
