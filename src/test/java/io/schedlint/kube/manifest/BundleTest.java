package io.schedlint.kube.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.kube.read.KindSet;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Workload;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BundleTest {
    private static final String WEB = """
            apiVersion: apps/v1
            kind: Deployment
            metadata:
              name: web
            spec:
              replicas: 2
              template:
                spec:
                  nodeSelector: {disk: ssd}
                  containers:
                  - name: main
                    resources:
                      requests: {cpu: 500m, memory: 1Gi}
            """;

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            replicas: 2 | replicas: three | manifest:6:3: spec.replicas: must be a whole number, not "three"
            replicas: 2 | replicas: -1 | manifest:6:3: spec.replicas: must be zero or more, not -1
            replicas: 2 | replicas: 3000000000 | manifest:6:3: spec.replicas: must be a whole number up to 2147483647
            1Gi | 8GB | manifest:13:33: spec.template.spec.containers[0].resources.requests.memory: "8GB": not a quantity
            ssd | true | manifest:9:22: spec.template.spec.nodeSelector.disk: must be a string, but is parsed as the boolean true
            {disk: ssd} | [ssd] | manifest:9:7: spec.template.spec.nodeSelector: must be a map, not a list
            containers: | container: | manifest:8:5: spec.template.spec.containers: is missing
            name: web | nome: web | manifest:3:1: metadata.name: is missing
            apps/v1 | v1 | manifest:1:1: apiVersion: must be apps/v1 for a Deployment, not "v1"
            replicas: 2 | replicas: "2" | manifest:6:3: spec.replicas: must be a whole number without quotes
            kind: Deployment | kind: deployment | manifest:2:1: kind: apps/v1 has no kind deployment; did you mean Deployment?
            kind: Deployment | kind: Deamonset | manifest:2:1: kind: apps/v1 has no kind Deamonset; did you mean DaemonSet?
            kind: Deployment | kind: StatefulSets | manifest:2:1: kind: apps/v1 has no kind StatefulSets; did you mean StatefulSet?
            kind: | kynd: | manifest:1:1: kind: is missing
            """)
    void invalidInputNamesTheFileThePlaceAndTheCause(String good, String bad, String message) {
        assertThatThrownBy(() -> Bundle.objects(WEB.replace(good, bad), "default"))
                .hasMessageStartingWith(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v1 | PodTemplate PodList Binding Service Secret Endpoints Event
            apps/v1 | ControllerRevision
            storage.k8s.io/v1 | VolumeAttributesClass
            scheduling.k8s.io/v1alpha1 | Workload PodGroup
            karpenter.sh/v1 | NodeClaim
            cluster.x-k8s.io/v1beta1 | Machine Cluster MachineHealthCheck MachineDrainRule
            example.com/v1 | POD Deployments Jobs
            """)
    void realSiblingsAndOtherGroupsArePassedOver(String apiVersion, String kinds) {
        for (String kind : kinds.split(" ", -1)) {
            assertThat(Bundle.objects(
                            "{apiVersion: %s, kind: %s, metadata: {name: a}}".formatted(apiVersion, kind), "shop"))
                    .isEmpty();
        }
    }

    static Stream<Arguments> spellings() {
        return Stream.of(
                arguments("500m", "0.5"),
                arguments("1Gi", "1024Mi"),
                arguments("disk: ssd", "disk: ssd, zone: null"),
                arguments("nodeSelector:", "tolerations: null\n      affinity:\n      nodeSelector:"),
                arguments("replicas: 2", "replicas: 2\n  fromALaterVersion: {a: [1]}"),
                arguments("{cpu: 500m,", "{<<: {cpu: 500m},"),
                arguments("\n", "\r\n"));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void otherSpellingsGiveTheSameTemplate(String usual, String other) {
        assertThat(only(WEB.replace(usual, other)).template())
                .isEqualTo(only(WEB).template());
    }

    @Test
    void passesOverOtherKindsAndNamesakesInOtherGroups() {
        String others =
                "---\n{apiVersion: v1, kind: Service}\n---\n{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, spec: 3}\n";
        assertThat(only(WEB + others).name()).isEqualTo("web");
    }

    @Test
    void readsListsWhateverTheOrderOfTheirFields() {
        String item = "- " + WEB.indent(2).stripLeading();
        assertThat(only("apiVersion: v1\nitems:\n" + item + "kind: List\n").template())
                .isEqualTo(only(WEB).template());
        String bare = item.replace("apiVersion: apps/v1\n  kind: Deployment\n  ", "");
        assertThat(only("apiVersion: apps/v1\nkind: DeploymentList\nitems:\n" + bare)
                        .kind())
                .isEqualTo(Kind.DEPLOYMENT);
    }

    @Test
    void takesTheNamespaceAndAGeneratedName() {
        assertThat(only(WEB.replace("name: web", "generateName: web-")).key())
                .isEqualTo(new ObjectKey(Kind.DEPLOYMENT, "shop", "web-"));
    }

    @Test
    void walksFoldersOnceAndLeavesOutWhatIsNotForKubernetes() throws IOException {
        Files.createDirectories(folder.resolve("b/.git"));
        Files.writeString(folder.resolve("b/.git/x.yaml"), "\t");
        Files.writeString(folder.resolve("b/values.yaml"), "replicas: 3");
        Files.writeString(
                folder.resolve("b/web.yml"),
                "\uFEFF---\n# Source: chart/templates/web.yaml\n# why\n" + WEB,
                StandardCharsets.UTF_16LE);
        Files.writeString(folder.resolve("a.yaml"), WEB);
        Files.writeString(folder.resolve("README.md"), "\t");
        Files.createSymbolicLink(folder.resolve("b/loop"), folder);
        Bundle bundle = new Bundle(KindSet.BUILT_IN, "default");

        bundle.addPath(folder);
        bundle.addPath(folder.resolve("a.yaml"));

        assertThat(bundle.entries())
                .map(entry -> folder.relativize(entry.origin().file().path()) + ":"
                        + entry.origin().line() + " " + entry.origin().template())
                .containsExactly("a.yaml:1 ", "b/web.yml:4 chart/templates/web.yaml");
    }

    @Test
    void refusesAFilePastTheLimitWithoutReadingIt() throws IOException {
        Path huge = folder.resolve("huge.yaml");
        try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
            file.setLength(Bundle.MOST_BYTES + 1L);
        }
        assertThatThrownBy(() -> new Bundle(KindSet.BUILT_IN, "default").addPath(huge))
                .hasMessageContaining("larger than 128 MiB");
    }

    private static Workload only(String text) {
        List<ClusterObject> objects = Bundle.objects(text, "shop");
        assertThat(objects).hasSize(1);
        return (Workload) objects.get(0);
    }
}
