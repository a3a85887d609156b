package io.schedlint.render.helm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schedlint.document.InputException;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.model.ObjectKey;
import io.schedlint.render.FakeTools;
import io.schedlint.render.Rewrite;
import io.schedlint.render.SourceFiles;
import io.schedlint.render.SourceFix;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trace;
import io.schedlint.report.check.TraceText;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartTest {
    private static final String DEFAULTS = """
            web:
              replicaCount: 1
              nodeSelector: {}
              affinity: {}
              resources: {requests: {cpu: 100m}}
            cache:
              nodeSelector: {disk: ssd}
            """;
    private static final String WEB = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: {{ toJson .Values.web.replicaCount }}
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec:
                  nodeSelector: {{ toJson .Values.web.nodeSelector }}
                  affinity: {{ toJson .Values.web.affinity }}
                  containers:
                  - name: app
                    image: app
                    resources: {{ toJson .Values.web.resources }}
            """;
    private static final String TYPO = "web: {nodeSelector: {disk: sdd}}\n";

    @TempDir
    Path folder;

    private final FakeTools tools = new FakeTools();

    @AfterEach
    void removeTheDrafts() {
        tools.close();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a label's value | nodeSelector: {disk: sdd}                  | --set web.nodeSelector.disk=ssd                                   | nodeSelector: {disk: ssd}
            a label's key   | nodeSelector: {disc: ssd}                  | --set web.nodeSelector.disc=null --set web.nodeSelector.disk=ssd  | nodeSelector: {disk: ssd}
            a unit          | resources: {requests: {memory: 512Gi}}     | --set web.resources.requests.memory=512Mi                         | resources: {requests: {memory: 512Mi}}
            """)
    void aFixIsGivenAsFlagsAndAsAnEditOfTheValuesFile(String name, String wrong, String flags, String right) {
        Trace trace = trace(WEB, "# Production\nweb:\n  " + wrong + "\n");

        assertThat(trace.fields().values()).singleElement().satisfies(place -> {
            assertThat(place.file()).endsWith("prod.yaml");
            assertThat(place.line()).isEqualTo(3);
        });
        assertThat(trace.fixes().values()).anySatisfy(fix -> {
            assertThat(TraceText.flags(fix)).isEqualTo(flags);
            assertThat(fix.rewrites())
                    .extracting(Rewrite::text)
                    .containsExactly("# Production\nweb:\n  " + right + "\n");
        });
    }

    @Test
    void aValueIsFoundUnderItsUsualName() {
        Trace trace = trace(WEB, "web: {replicaCount: 3, resources: {requests: {cpu: 3}}}\n");

        assertThat(trace.fixes().values()).extracting(TraceText::flags).contains("--set web.replicaCount=2");
    }

    @Test
    void anItemOfAListIsChangedInPlace() {
        Trace trace = trace(WEB, """
                web:
                  affinity:
                    nodeAffinity:
                      requiredDuringSchedulingIgnoredDuringExecution:
                        nodeSelectorTerms:
                        - matchExpressions: [{key: disk, operator: In, values: [sdd]}]
                """);

        assertThat(onlyFix(trace).helmSet())
                .containsExactly("web.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution"
                        + ".nodeSelectorTerms[0].matchExpressions[0].values[0]=ssd");
    }

    @Test
    void aValueThatASetFlagOverridesIsNotWrittenToTheFile() {
        Trace trace = trace(WEB, "web: {replicaCount: 2}\n", "web.nodeSelector.disk=sdd");

        assertThat(trace.fields().values()).extracting(SourceLine::overridden).containsExactly(true);
        assertThat(onlyFix(trace).helmSet()).containsExactly("web.nodeSelector.disk=ssd");
        assertThat(onlyFix(trace).rewrites()).isEmpty();
        assertThat(onlyFix(trace).whyNoRewrites()).startsWith("a --set overrides ");
    }

    @Test
    void aFieldThatNoValueFeedsIsTracedToTheTemplate() {
        Trace trace = trace(WEB.replace("{{ toJson .Values.web.nodeSelector }}", "{disk: sdd}"), TYPO);

        Path template = folder.resolve("shop/templates/app.yaml");
        assertThat(trace.fields().values()).extracting(SourceLine::title).containsExactly(template + ":10");
        assertThat(trace.fixes()).isEmpty();
        assertThat(trace.byHand().values())
                .extracting(TraceText::whyNot)
                .containsExactly("schedlint found no chart value that makes this change, so edit " + template);
    }

    @Test
    void aFixNamesTheOtherWorkloadsThatShareItsValue() {
        String worker = WEB.replace(": web}", ": worker}");

        assertThat(onlyFix(trace(WEB + "---\n" + worker, TYPO)).alsoChanges())
                .extracting(ObjectKey::name)
                .containsExactly("worker");
    }

    @Test
    void aValueThatWouldStopAnotherWorkloadIsNotOffered() {
        String backup = """
                apiVersion: v1
                kind: Pod
                metadata: {name: backup}
                spec:
                  containers: [{name: app, image: app}]
                  affinity:
                    nodeAffinity:
                      requiredDuringSchedulingIgnoredDuringExecution:
                        nodeSelectorTerms:
                        - matchExpressions:
                          - {key: disk, operator: NotIn, values: [{{ toJson .Values.web.nodeSelector.disk }}]}
                """;
        Trace trace = trace(WEB + "---\n" + backup, TYPO);

        assertThat(trace.fixes()).isEmpty();
        assertThat(trace.byHand().values())
                .extracting(TraceText::whyNot)
                .containsExactly(
                        "this change is not enough by itself: with it, Pod shop/backup will never run (0 of 1 pod)");
    }

    @Test
    void aPathThatDoesNotExistIsNotTakenForAChartInARepository() {
        String missing = folder.resolve("missing").toString();

        assertThatThrownBy(() -> ChartFolder.open(missing, null, tools))
                .isInstanceOf(InputException.class)
                .hasMessage("cannot read " + missing + ": no such file or folder");
    }

    private Trace trace(String template, String values, String... sets) {
        FakeTools.write(folder.resolve("shop/values.yaml"), DEFAULTS);
        FakeTools.write(folder.resolve("shop/templates/app.yaml"), template);
        ManifestFile prod = SourceFiles.read(FakeTools.write(folder.resolve("prod.yaml"), values));
        Helm.Install install =
                new Helm.Install("shop", "shop", "1.34", List.of(), List.of(prod), List.of(sets), List.of());
        ChartFolder chart = ChartFolder.open(folder.resolve("shop").toString(), null, tools);
        return FakeTools.tracer(new Chart(chart, install, tools)).trace(0);
    }

    private static SourceFix onlyFix(Trace trace) {
        assertThat(trace.fixes()).hasSize(1);
        return trace.fixes().values().iterator().next();
    }
}
