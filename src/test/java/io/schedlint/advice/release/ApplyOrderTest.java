package io.schedlint.advice.release;

import static io.schedlint.testing.Scenario.map;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Scenario;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplyOrderTest {
    private static Scenario cluster() {
        return Scenario.nodes("a").with("v1", "ServiceAccount", "default", "");
    }

    /** "helm/" and "argo/" stand for the prefixes of the two tools' annotations. */
    private static ObjectNode marked(ObjectNode object, String name, @Nullable String annotations) {
        object.withObject("/metadata").put("name", name);
        if (annotations != null) {
            object.withObject("/metadata")
                    .set(
                            "annotations",
                            map(annotations.replace("helm/", "helm.sh/").replace("argo/", "argocd.argoproj.io/")));
        }
        return object;
    }

    private static ObjectNode workload(String kind, String name, @Nullable String annotations, String podSpec) {
        ObjectNode workload = marked(Scenario.workload(kind, "", podSpec), name, annotations);
        workload.withObject("/spec/template/metadata/labels").put("app", name);
        if (kind.equals("Deployment")) {
            workload.withObject("/spec/selector/matchLabels").put("app", name);
        }
        return workload;
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            hooks of one weight run by name            | false | z | helm/hook: pre-install | Job | helm/hook: pre-install | by weight and then by name
            an earlier name is there                   | false | a | helm/hook: pre-install | Job | helm/hook: pre-install |
            at the same name the account goes first    | false | m | helm/hook: pre-install | Job | helm/hook: pre-install |
            the weight beats the name                  | false | z | helm/hook: pre-install, helm/hook-weight: '-1' | Job | helm/hook: pre-install |
            Helm does not wait for a Deployment hook   | false | z |                        | Deployment | helm/hook: pre-install |
            an upgrade's hook lacks what is new        | true  | a |                        | Job | helm/hook: pre-upgrade | this is a pre-upgrade hook
            unless that is such a hook too             | true  | a | helm/hook: pre-upgrade | Job | helm/hook: pre-upgrade |
            an upgrade creates no hook of the install  | true  | a | helm/hook: pre-install | Job | helm/hook: pre-upgrade | not applied together
            a hook is deleted on success               | false | a | helm/hook: pre-install, helm/hook-delete-policy: hook-succeeded | Deployment | | hook-succeeded
            but only after the others of its phase     | false | a | helm/hook: pre-install, helm/hook-delete-policy: hook-succeeded | Job | helm/hook: pre-install |
            a hook of two phases is made again         | false | a | helm/hook: 'pre-install,post-install', helm/hook-delete-policy: hook-succeeded | Job | helm/hook: post-install |
            and is gone in between                     | false | a | helm/hook: 'pre-install,post-install', helm/hook-delete-policy: hook-succeeded | Deployment | | hook-succeeded
            the default policy keeps it                | false | a | helm/hook: pre-install | Deployment | |
            plain Helm does not wait for the release   | false | a | helm/hook: post-install | Deployment | |
            PreSync comes before the rest              | false | a |                        | Job | argo/hook: PreSync | this workload is a PreSync hook
            one wave is applied at once                | false | z | argo/hook: PreSync     | Job | argo/hook: PreSync |
            a later wave waits for health              | false | a | argo/sync-wave: '1'    | Deployment | | ServiceAccount a (in sync-wave 1)
            an earlier wave is there                   | false | a | argo/sync-wave: '-1'   | Deployment | |
            Argo CD reads Helm's hooks and weights     | false | a | argo/hook: PreSync     | Job | helm/hook: pre-upgrade, helm/hook-weight: '-2' | in sync-wave -2
            its own hook overrides Helm's              | false | a |                        | Job | helm/hook: pre-install, argo/hook: PostSync |
            it deletes hooks only after the sync       | false | a | argo/hook: PreSync, argo/hook-delete-policy: HookSucceeded | Deployment | |
            it skips what is marked so                 | false | a | argo/hook: Skip        | Deployment | | not applied together
            """)
    void aWorkloadFindsOnlyWhatIsThereWhenItStarts(
            String rule,
            boolean isInstalled,
            String account,
            @Nullable String ofAccount,
            String kind,
            @Nullable String ofWorkload,
            @Nullable String words) {
        ObjectNode web = workload("Deployment", "web", null, "");
        Judgement judgement = (isInstalled ? cluster().running(web, "a") : cluster())
                .judgeRelease(
                        workload(kind, "m", ofWorkload, "serviceAccountName: " + account),
                        marked(map("apiVersion: v1, kind: ServiceAccount"), account, ofAccount),
                        web)
                .get(0);

        assertThat(judgement.verdict()).isEqualTo(words == null ? Verdict.SCHEDULABLE : Verdict.WAITS);
        if (words != null) {
            assertThat(judgement.findings().get(0).message()).contains(words);
        }
    }

    @Test
    void anInstallsHookDoesNotFailAnUpgrade() {
        ObjectNode web = workload("Deployment", "web", null, "");
        ObjectNode hook = workload("Job", "init", "helm/hook: pre-install", "requests: {cpu: 9}");

        assertThat(cluster().release(web, hook).whole().verdict()).isEqualTo(Verdict.NEVER);
        assertThat(cluster().running(web, "a").release(web, hook).whole().verdict())
                .isEqualTo(Verdict.SCHEDULABLE);
    }

    @Test
    void aQuotaThatRisesInALaterWaveIsNamed() {
        ObjectNode quota = marked(
                map("apiVersion: v1, kind: ResourceQuota, spec: {hard: {requests.cpu: 4}}"),
                "budget",
                "argo/sync-wave: '1'");

        Judgement web = cluster()
                .quota("hard: {requests.cpu: 1}")
                .judgeRelease(workload("Deployment", "web", null, "requests: {cpu: 2}"), quota)
                .get(0);

        assertThat(Scenario.summary(web)).isEqualTo("never 0/1 apply-order quota-exceeded");
        assertThat(web.findings().get(0).message()).contains("ResourceQuota budget (in sync-wave 1)");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a Job of an earlier wave has ended        | Job        | 3 | schedulable 1/1          | schedulable 1/1
            an earlier wave gets the room | StatefulSet | 3 | schedulable 1/1 | waits 0/1 no-room
            a wave that never runs holds back the next | Deployment | 9 | never 0/1 request-too-large | waits 0/1 apply-order
            """)
    void wavesFollowEachOther(String rule, String kind, int cpu, String first, String second) {
        List<Judgement> parts = cluster()
                .judgeRelease(
                        workload("StatefulSet", "late", null, "requests: {cpu: 3}"),
                        workload(kind, "early", "argo/sync-wave: '-1'", "requests: {cpu: " + cpu + "}"));

        assertThat(parts).extracting(Scenario::summary).containsExactly(second, first);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            priorityClassName: gold | UNKNOWN
            requests: {cpu: 9}      | NEVER
            """)
    void aReleaseThatWasNotRenderedMayBringWhatIsMissing(String podSpec, Verdict verdict) {
        List<Judgement> parts = cluster()
                .judgeRelease(
                        workload("Deployment", "web", null, podSpec),
                        map(
                                "apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: classes}, spec: {interval: 1h}"));

        assertThat(parts.get(0).verdict()).isEqualTo(verdict);
        assertThat(Scenario.summary(parts.get(1))).isEqualTo("unknown 0/0 not-rendered");
        assertThat(parts.get(1).findings().get(0).message()).contains("--gitops");
    }
}
