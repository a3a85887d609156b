package io.schedlint.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.workload.Scaler;
import io.schedlint.testing.OwnChart;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RightsIT {
    @Test
    void theChartLetsSchedlintWatchTheWatchedKindsAndNoOthers() {
        List<String> granted = new ArrayList<>();
        for (ObjectNode object : OwnChart.objects()) {
            for (JsonNode rule : object.path("rules")) {
                if (texts(rule, "verbs").contains("watch")) {
                    assertThat(texts(rule, "verbs")).contains("list");
                    String scope = rule.has("resourceNames")
                            ? object.at("/metadata/namespace").asText() + "/" + texts(rule, "resourceNames")
                            : "all";
                    texts(rule, "apiGroups")
                            .forEach(group -> texts(rule, "resources")
                                    .forEach(plural -> granted.add(plural + "." + group + " " + scope)));
                }
            }
        }

        assertThat(granted)
                .containsExactlyInAnyOrderElementsOf(
                        WatchedKinds.ALL.stream().map(RightsIT::needed).toList());
    }

    private static String needed(WatchedKind kind) {
        ObjectKey only = kind.onlyObject(ClusterSettings.DEFAULTS);
        return kind.plural() + "." + kind.servedKind().group() + " "
                + (only == null ? "all" : "/" + List.of(only.name()));
    }

    private static List<String> texts(JsonNode rule, String field) {
        return rule.path(field).valueStream().map(JsonNode::asText).toList();
    }

    @Test
    void itReviewsEachKindOfWorkloadByName() {
        List<String> reviewed = new ArrayList<>();
        for (JsonNode rule : OwnChart.object("ValidatingWebhookConfiguration").at("/webhooks/0/rules")) {
            texts(rule, "resources")
                    .forEach(resource -> reviewed.add(
                            resource + "." + texts(rule, "apiGroups").get(0) + texts(rule, "apiVersions")));
        }
        List<String> needed = new ArrayList<>();
        for (WatchedKind kind : WatchedKinds.ALL) {
            String rest = "." + kind.kind().group() + kind.versions();
            if (kind.workloadKind() != null || Scaler.KINDS.contains(kind.kind())) {
                needed.add(kind.plural() + rest);
            }
            if (kind.workloadKind() != null && kind.workloadKind().hasScale()) {
                needed.add(kind.plural() + "/scale" + rest);
            }
        }

        assertThat(reviewed).containsExactlyInAnyOrderElementsOf(needed);
        assertThat(OwnChart.objects("operatorKinds.builtIn=false").toString()).doesNotContain("rollouts");
    }
}
