package io.schedlint.kube.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.kube.live.Listing;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumeHandleTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource({"account-7/one, true", "account-7/two, false"})
    void aSnapshotTellsHandlesApartWithoutHoldingThem(String second, boolean isOneDisk) throws IOException {
        String snapshot = snapshotOfVolumes("account-7/one", second);
        Scenario cluster = Scenario.nodes("a")
                .with(
                        "storage.k8s.io/v1",
                        "CSINode",
                        "a",
                        "spec: {drivers: [{name: disk.example, allocatable: {count: 1}}]}")
                .boundClaim("first", "v0", "")
                .boundClaim("second", "v1", "");
        TestDocuments.parse(snapshot).get("items").forEach(cluster::with);
        String pod =
                "volumes: [{name: a, persistentVolumeClaim: {claimName: first}}, {name: b, persistentVolumeClaim: {claimName: second}}]";

        assertThat(snapshot).doesNotContain("account-7");
        assertThat(cluster.judge(Scenario.deployment(1, pod)).verdict() == Verdict.SCHEDULABLE)
                .isEqualTo(isOneDisk);
    }

    private static String snapshotOfVolumes(String... handles) throws IOException {
        StringWriter text = new StringWriter();
        SnapshotWriter writer = new SnapshotWriter(text);
        for (int index = 0; index < handles.length; index++) {
            JsonNode volume =
                    Scenario.map("metadata: {name: v%s}, spec: {csi: {driver: disk.example, volumeHandle: %s}}"
                            .formatted(index, handles[index]));
            try (JsonParser parser = new JsonFactory().createParser(volume.toString())) {
                parser.nextToken();
                writer.add(WatchedKinds.of(Kind.PERSISTENT_VOLUME), parser);
            }
        }
        writer.finish(new Listing(KindSet.BUILT_IN, Instant.EPOCH, null, null, Map.of()));
        return text.toString();
    }
}
