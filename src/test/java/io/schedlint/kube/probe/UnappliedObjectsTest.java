package io.schedlint.kube.probe;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.audit.Manifests;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.DryRunResult;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnappliedObjectsTest {
    @ParameterizedTest(name = "{0} {2}")
    @CsvSource(delimiter = '|', textBlock = """
            ServiceAccount | shop | error looking up service account shop/web: serviceaccount "web" not found | true
            ServiceAccount | bank | error looking up service account shop/web: serviceaccount "web" not found | false
            ServiceAccount | shop | error looking up service account shop/web-2: serviceaccount "web-2" not found | false
            ConfigMap | shop | error looking up service account shop/web: serviceaccount "web" not found | false
            PriorityClass | '' | no PriorityClass with name web was found | true
            ResourceQuota | shop | exceeded quota: web, requested: pods=1 | true
            Service | mesh | failed calling webhook "a.b": Post "https://web.mesh.svc:443/inject": connection refused | true
            Service | mesh | failed calling webhook "a.b": Post "https://web.other.svc:443/inject": connection refused | false
            """)
    void aRefusalIsCuredOnlyByTheObjectThatItNames(String kind, String namespace, String message, boolean cures) {
        ObjectKey key = new ObjectKey(new Kind("", kind), namespace, "web");
        UnappliedObjects release =
                new UnappliedObjects(Manifests.view(Manifests.node("n", "1", "", "")), List.of(), Set.of(key));

        assertThat(release.curing(new DryRunResult.Refused(DryRunResult.Ground.OTHER, message), "shop"))
                .isEqualTo(cures ? key : null);
    }

    @ParameterizedTest(name = "{0}: {1} to {2}")
    @CsvSource(delimiter = '|', textBlock = """
            Namespace | labels: {team: a, other: b}} | labels: {team: a}} | false
            Namespace | labels: {team: a}} | labels: {team: a, istio-injection: enabled}} | true
            Namespace | labels: {pod-security.kubernetes.io/enforce: restricted}} | labels: {}} | true
            LimitRange | }, spec: {limits: [{type: Container, max: {cpu: 1}, default: {cpu: 1}}]} | }, spec: {limits: [{type: Container, max: {cpu: 1000m}}]} | false
            LimitRange | }, spec: {limits: [{type: Container, max: {cpu: 1}}]} | }, spec: {limits: [{type: Container, max: {cpu: 2}}]} | true
            """)
    void onlyAChangeToANamespaceOrItsRangesVoidsTheAnswer(String kind, String stored, String written, boolean voids) {
        String object = "---\n{apiVersion: v1, kind: " + kind + ", metadata: {name: shop, namespace: shop, %s}\n";
        UnappliedObjects release = new UnappliedObjects(
                Manifests.view(Manifests.node("n", "1", "", ""), object.formatted(stored)),
                Bundle.objects(object.formatted(written), "shop"),
                Set.of());

        assertThat(release.changing("shop") != null).isEqualTo(voids);
        assertThat(release.changing("bank")).isNull();
    }
}
