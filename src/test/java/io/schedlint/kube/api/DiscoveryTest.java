package io.schedlint.kube.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import io.schedlint.testing.TestDocuments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DiscoveryTest {
    private static final WatchedKind POOL = WatchedKinds.of(Kind.NODE_POOL);

    private final Map<String, String> documents = new HashMap<>(Map.of("/apis", "{\"groups\":[]}"));
    private final List<String> calls = new ArrayList<>();
    private final long start = System.nanoTime() - 1;

    private final Discovery discovery = new Discovery(path -> {
        calls.add(path);
        if (!documents.containsKey(path)) {
            throw new IOException("down");
        }
        return TestDocuments.parse(documents.get(path));
    });

    private void installPools() {
        documents.put("/apis", "{\"groups\":[{\"versions\":[{\"groupVersion\":\"karpenter.sh/v1\"}]}]}");
        documents.put("/apis/karpenter.sh/v1", "{\"resources\":[{\"name\":\"nodepools\"}]}");
    }

    @Test
    void allAbsentKindsCostOneCall() throws IOException {
        for (WatchedKind kind : WatchedKinds.ALL) {
            assertThat(discovery.version(kind, start) == null)
                    .isEqualTo(kind.presence() == WatchedKind.Presence.CUSTOM);
        }
        assertThat(calls).containsExactly("/apis");
    }

    @Test
    void whoeverNeedsALaterAnswerSeesANewDefinition() throws IOException {
        discovery.version(POOL, start);
        installPools();

        assertThat(discovery.version(POOL, start)).isNull();
        assertThat(discovery.version(POOL, System.nanoTime())).isEqualTo("v1");
        assertThat(discovery.version(WatchedKinds.of(Kind.NODE_OVERLAY), start)).isNull();
    }

    @Test
    void aFailureIsNeitherAbsenceNorRemembered() throws IOException {
        documents.clear();

        assertThatThrownBy(() -> discovery.version(POOL, start)).hasMessage("down");

        installPools();
        assertThat(discovery.version(POOL, start)).isEqualTo("v1");
    }
}
