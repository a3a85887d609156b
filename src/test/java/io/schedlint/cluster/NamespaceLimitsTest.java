package io.schedlint.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.RandomCase;
import io.schedlint.testing.Scenario;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NamespaceLimitsTest {
    private static final int LIMIT = 100_000;

    private final ViewEditor editor = Scenario.nodes("a").view().edit();
    private NamespaceLimits limits = new NamespaceLimits(LIMIT);

    private static ClusterObject pod(String namespace, int number, String label) {
        return StoredObjects.read(WatchedKinds.of(Kind.POD), Scenario.map("""
                        metadata: {namespace: %s, name: pod-%d, labels: {a: "%s"}},
                        spec: {nodeName: a, containers: [{name: main, resources: {requests: {cpu: 1m}}}]}""".formatted(namespace, number, label)))
                .object();
    }

    private List<ClusterObject> store(String namespace, int count, IntFunction<String> label) {
        List<ClusterObject> pods = IntStream.range(0, count)
                .mapToObj(number -> pod(namespace, number, label.apply(number)))
                .toList();
        pods.forEach(pod -> limits.store(editor, pod.key(), pod));
        return pods;
    }

    private static IntFunction<String> distinct(int length) {
        return number -> number + "x".repeat(length);
    }

    @Test
    void replicasPayOnceForWhatTheyShare() {
        store("tenant", 100, number -> "x".repeat(10_000));

        assertThat(editor.build().unreadableObjects()).isEmpty();
    }

    @Test
    void aFullNamespaceIsUncertainAloneAndItsPodsStillTakeRoom() {
        store("tenant", 20, distinct(10_000));
        store("shop", 5, distinct(10_000));
        ClusterView view = editor.build();

        assertThat(view.unreadableObjects()).containsExactly(UnreadableObject.restOf(Kind.POD, "tenant"));
        assertThat(view.unreadableObjects("shop")).isEmpty();
        assertThat(view.podsIn("tenant"))
                .filteredOn(pod -> !pod.labels().isEmpty())
                .hasSize(9);
        assertThat(view.occupancy().free("cpu").get(0)).isEqualTo(4000 - 25);
    }

    @Test
    void smallObjectsAreLimitedToo() {
        store("tenant", 2000, number -> "x");

        assertThat(editor.build().podCount()).isBetween(100, 1000);
    }

    @Test
    void aListThatFitsEndsTheUncertainty() {
        List<ClusterObject> pods = store("tenant", 20, distinct(10_000));
        assertThat(limits.withRoomAgain(editor, Kind.POD)).isEmpty();
        assertThat(listAgain(pods)).isNotEmpty();

        pods.subList(0, 15).forEach(pod -> limits.store(editor, pod.key(), null));

        assertThat(limits.withRoomAgain(editor, Kind.POD)).containsExactly("tenant");
        assertThat(listAgain(pods.subList(15, 20))).isEmpty();
    }

    private List<UnreadableObject> listAgain(List<ClusterObject> pods) {
        Set<ObjectKey> unlisted = limits.beforeListing(editor, Kind.POD, "tenant");
        for (ClusterObject pod : pods) {
            unlisted.remove(pod.key());
            limits.store(editor, pod.key(), pod);
        }
        unlisted.forEach(key -> limits.store(editor, key, null));
        return editor.unreadableObjects(Kind.POD);
    }

    @Test
    void aFullHeapCostsOnlyTheLargestNamespace() {
        limits = new NamespaceLimits(Long.MAX_VALUE);
        store("shop", 10, distinct(100_000));
        assertThat(limits.lower(editor)).isEmpty();
        store("tenant", 100, distinct(100_000));

        assertThat(limits.lower(editor)).containsExactly("tenant");
        assertThat(limits.withRoomAgain(editor, Kind.POD)).containsExactly("tenant");
        assertThat(editor.build().allPods())
                .hasSize(10)
                .allMatch(pod -> pod.namespace().equals("shop"));
    }

    @Property(seed = "22", tries = 20)
    void whatIsRemovedIsGivenBackInFull(@ForAll long seed) {
        ClusterView view = new RandomCase(seed).cluster().view();
        List<ClusterObject> objects = new ArrayList<>(view.allPods());
        objects.addAll(view.list(Kind.REPLICA_SET, Workload.class));
        HeapFootprint footprint = new HeapFootprint();
        objects.forEach(object -> footprint.replace(null, object));
        assertThat(footprint.bytes()).isGreaterThanOrEqualTo(100L * objects.size());

        Collections.shuffle(objects, new Random(seed));
        objects.forEach(object -> footprint.replace(object, null));

        assertThat(footprint.bytes()).isZero();
    }
}
