package io.schedlint.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.testing.Chart;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RightsIT {
    @Test
    void theChartLetsSchedlintWatchTheWatchedKindsAndNoOthers() {
        List<String> granted = new ArrayList<>();
        for (ObjectNode object : Chart.objects()) {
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
        return kind.plural() + "." + kind.kind().group() + " "
                + (only == null ? "all" : only.namespace() + "/" + List.of(only.name()));
    }

    private static List<String> texts(JsonNode rule, String field) {
        return rule.path(field).valueStream().map(JsonNode::asText).toList();
    }
}
