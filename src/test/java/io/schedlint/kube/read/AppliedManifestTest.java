package io.schedlint.kube.read;

import static io.schedlint.testing.Scenario.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.Advisor;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Template;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Scenario;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The records of ownership that AppliedManifestIT does not produce: none, only kubectl's, and other tools'. */
class AppliedManifestTest {
    private static final String PINNED = "nodeSelector: {disk: ssd}";
    private static final String CONTAINER = "'f:containers': {'k:{\"name\":\"app\"}': {'f:name': {}, 'f:image': {}}}";

    private static ObjectNode deployment(String podSpec) {
        return map("""
                apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {selector: {matchLabels: {app: web}},
                template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: a}], %s}}}""".formatted(podSpec));
    }

    private static ObjectNode with(ObjectNode object, String pointer, String fields) {
        object.withObject(pointer).setAll(map(fields));
        return object;
    }

    private static ObjectNode lastApplied(ObjectNode live, ObjectNode applied) {
        live.withObject("/metadata/annotations")
                .put("kubectl.kubernetes.io/last-applied-configuration", applied.toString());
        return live;
    }

    /** The first manager wrote the manifest, and the second added the node selector. */
    private static ObjectNode managed(String first, String second) {
        String entry = "{manager: %s, fieldsV1: {'f:spec': {'f:template': {%s}}}}";
        return with(
                deployment(PINNED),
                "/metadata",
                "managedFields: [%s, %s]"
                        .formatted(
                                entry.formatted(
                                        first,
                                        "'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {" + CONTAINER + "}"),
                                entry.formatted(second, "'f:spec': {'f:nodeSelector': {}}")));
    }

    static Stream<Arguments> liveObjects() {
        String metadata = "/spec/template/metadata";
        return Stream.of(
                arguments(
                        "without records, an annotation stays",
                        with(deployment(""), metadata, "annotations: {a: b}"),
                        true),
                arguments("and so does a label", with(deployment(""), metadata + "/labels", "a: b"), true),
                arguments(
                        "and Reloader's variable",
                        with(
                                deployment(""),
                                "/spec/template/spec/containers/0",
                                "env: [{name: STAKATER_WEB_CONFIGMAP, value: b}]"),
                        true),
                arguments("but no other field", deployment(PINNED), false),
                arguments("kubectl never applied it", lastApplied(deployment(PINNED), deployment("")), true),
                arguments("kubectl applied it", lastApplied(deployment(PINNED), deployment(PINNED)), false),
                arguments(
                        "Helm has taken over from kubectl",
                        with(
                                lastApplied(deployment(PINNED), deployment("")),
                                "/metadata/annotations",
                                "meta.helm.sh/release-name: web"),
                        false),
                arguments("a tool that is not known deploys it", managed("Terraform", "kubectl-edit"), true),
                arguments("one that is known added the field", managed("Terraform", "helm"), false),
                arguments("Flux reverts kubectl", managed("kustomize-controller", "kubectl-edit"), false),
                arguments("but not other tools", managed("kustomize-controller", "rancher"), true));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("liveObjects")
    void aManifestWithoutTheFieldLeavesTheTemplateAsItIs(String rule, ObjectNode live, boolean isUnchanged) {
        ClusterView view = Scenario.nodes("a").with(live).view();
        Workload applied = applied(view);
        Template stored = view.workload(applied.key()).template();

        assertThat(applied.template().revision().keeps(stored.revision())).isEqualTo(isUnchanged);
        assertThat(applied.template().spec().nodeRules().nodeSelector())
                .isEqualTo(isUnchanged ? stored.spec().nodeRules().nodeSelector() : Map.of());
    }

    @Test
    void noFixRemovesAFieldThatTheFileDoesNotHave() {
        ClusterView view =
                Scenario.nodes("a").with(managed("helm", "kubectl-edit")).view();

        Judgement judgement = Advisor.judge(
                view,
                Submission.ofFile(applied(view), view.workload(applied(view).key())),
                new Advisor.Options(Duration.ofMinutes(1), true, 3));

        assertThat(judgement.verdict()).isEqualTo(Verdict.NEVER);
        assertThat(judgement.fixes()).isNotEmpty().allMatch(fix -> fix.patch().isEmpty());
    }

    private static Workload applied(ClusterView view) {
        return AppliedManifest.over(view, (Workload)
                Bundle.objects(deployment("").toString(), "shop").get(0));
    }
}
