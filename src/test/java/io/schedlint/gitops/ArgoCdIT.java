package io.schedlint.gitops;

import static io.schedlint.gitops.SampleRepository.application;
import static io.schedlint.gitops.SampleRepository.deployment;
import static io.schedlint.gitops.SampleRepository.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.render.NothingRenderedException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgoCdIT {
    @TempDir
    Path folder;

    private SampleRepository repository;

    @BeforeEach
    void createRepository() {
        repository = new SampleRepository(folder);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a Chart.yaml means Helm            | chart |                                                                     | shop/app schedulable 1
            a path from the repository's root  | chart | helm: {releaseName: cart, valueFiles: [/envs/a.yaml]}               | shop/cart schedulable 2
            a pattern, in the order of names   | chart | helm: {valueFiles: ['../envs/*.yaml']}                              | shop/app schedulable 3
            a missing file is an error         | chart | helm: {valueFiles: [gone.yaml]}                                     | argocd/app unknown 0
            unless it may be missing           | chart | helm: {valueFiles: [gone.yaml], ignoreMissingValueFiles: true}      | shop/app schedulable 1
            values as text beat the files      | chart | helm: {valueFiles: [/envs/a.yaml], values: 'replicas: 4'}           | shop/app schedulable 4
            the build environment              | chart | helm: {parameters: [{name: fullnameOverride, value: $ARGOCD_APP_NAMESPACE}]} | shop/shop schedulable 1
            a comma stays in its parameter     | chart | helm: {parameters: [{name: password, value: 'a,replicas=9'}]}       | shop/app schedulable 1
            a file as a parameter              | chart | helm: {fileParameters: [{name: replicas, path: /envs/count}]}       | shop/app schedulable 5
            a directory takes JSON             | json  |                                                                     | shop/json schedulable 1
            include and exclude                | json  | directory: {recurse: true, include: '{*.yaml,*.yml}', exclude: '*/b.yaml'} | shop/a schedulable 1
            an override file in the folder     | kust  | kustomize: {namePrefix: eu-, images: ['app=registry:5000/new:v2']}  | till/eu-web schedulable 1
            a plugin is not run                | web   | plugin: {name: kasane}                                              | argocd/app unknown 0
            another revision                   | web   | targetRevision: v1.2.0                                              | argocd/app unknown 0
            """)
    void rendersASource(String rule, String path, @Nullable String source, String outcome) {
        repository
                .write("envs/a.yaml", "replicas: 2")
                .write("envs/b.yaml", "replicas: 3")
                .write("envs/count", "5")
                .write(
                        "json/app.json",
                        Json.text(Documents.single(deployment("json", "1", "ssd"), "")
                                .value()))
                .write("json/skipped.yaml", "# +argocd:skip-file-rendering\n" + deployment("skipped", "1", "ssd"))
                .write("json/sub/a.yaml", deployment("a", "1", "ssd"))
                .write("json/sub/b.yaml", deployment("b", "1", "ssd"))
                .write("kust/kustomization.yaml", "resources: [../web/web.yaml]")
                .write("kust/.argocd-source-app.yaml", "kustomize: {namespace: till}")
                .write("other/other.yaml", deployment("other", "1", "ssd"))
                .write("cluster/values.yaml", "no: manifest")
                .write(
                        "cluster/all.yaml",
                        application("other", "other", "") + application("app", path, Objects.toString(source, "")));

        assertThat(repository.check().outcomes()).containsExactly("shop/other schedulable 1", outcome);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            folders, without hidden ones  ; false ; {git: {@, directories: [{path: 'teams/b', exclude: true}, {path: 'teams/*'}]}} ; {{path.basename}}-{{path[0]}} ; a-teams
            files give their keys         ; false ; {git: {@, files: [{path: 'teams/*.json'}]}}         ; {{team.name}}-{{path.basename}} ; red-a blue-b
            and with Go templates         ; true  ; {git: {@, files: [{path: 'teams/**/team.json'}]}}   ; {{.team.name}}-{{index .path.segments 1}} ; red-a blue-b
            Sprig's functions             ; true  ; {list: {elements: [{name: A_b}]}}                   ; {{.name | lower | replace "_" "x"}} ; axb
            Argo CD's normalize           ; true  ; {list: {elements: [{name: A_b}]}}                   ; {{.name | normalize}} ; a-b
            a selector                    ; false ; {list: {elements: [{name: a}, {name: b}]}, selector: {matchLabels: {name: b}}} ; {{name}} ; b
            a matrix                      ; true  ; {matrix: {generators: [{list: {elements: [{t: a}]}}, {git: {@, files: [{path: 'teams/{{.t}}/team.json'}]}}]}} ; {{.t}}-{{.team.name}} ; a-red
            a merge                       ; false ; {merge: {mergeKeys: [k], generators: [{list: {elements: [{k: a, v: p}, {k: b, v: p}]}}, {list: {elements: [{k: b, v: q}, {k: c}]}}]}} ; {{k}}{{v}} ; ap bq
            clusters are not in git       ; false ; {list: {elements: [{name: a}]}}, {clusters: {}}     ; {{name}} ; set a
            """)
    void generatesApplications(String rule, boolean isGo, String generators, String name, String names) {
        repository
                .write("teams/a/team.json", "{\"team\": {\"name\": \"red\"}}")
                .write("teams/b/team.json", "{\"team\": {\"name\": \"blue\"}}")
                .write("teams/.old/notes", "")
                .write("cluster/set.yaml", object("argoproj.io/v1alpha1", "ApplicationSet", "set", """
                        spec:
                          goTemplate: %s
                          generators: [%s]
                          template:
                            metadata: {name: '%s'}
                            spec: {destination: {name: in-cluster}, source: {repoURL: '%s', path: chart}}
                        """.formatted(
                                isGo,
                                generators.replace("@", "repoURL: '" + SampleRepository.URL + "'"),
                                name,
                                SampleRepository.URL)));

        assertThat(repository.check().judgements())
                .extracting(judgement -> judgement.workload().name())
                .containsExactly(names.split(" "));
    }

    @Test
    void anotherDestinationIsReachedThroughTheAppOfApps() {
        repository
                .write("cluster/root.yaml", application("root", "apps", ""))
                .write(
                        "apps/all.yaml",
                        application("home", "web", "")
                                + application("edge", "chart", "")
                                        .replace("name: in-cluster", "server: 'https://edge.example/'"));

        assertThat(repository.check().outcomes()).containsExactly("shop/web schedulable 1");
        assertThat(repository.destinations("https://edge.example").check().outcomes())
                .containsExactly("shop/edge schedulable 1");
        assertThatThrownBy(() -> repository.destinations("egde").check())
                .isInstanceOf(NothingRenderedException.class)
                .hasMessageContaining("https://edge.example, in-cluster");
    }

    @Test
    void theLaterSourceWins() {
        repository
                .write("more/web.yaml", deployment("web", "2", "ssd"))
                .write(
                        "cluster/app.yaml",
                        object(
                                "argoproj.io/v1alpha1",
                                "Application",
                                "app",
                                "spec: {sources: [{repoURL: '%1$s', path: web}, {repoURL: '%1$s', path: more}]}"
                                        .formatted(SampleRepository.URL)));

        assertThat(repository.check().outcomes()).containsExactly("shop/web schedulable 2");
    }
}
