package io.schedlint.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.testing.Crowd;
import io.schedlint.testing.Io;
import io.schedlint.testing.RandomCase;
import io.schedlint.testing.Scenario;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ViewEditorTest {
    @Test
    void leavesEarlierViewsAsTheyWere() {
        ClusterView before = Scenario.nodes("a")
                .pod("db", "a", "app: db", "requests: {cpu: 3}")
                .view();

        ClusterView after =
                before.edit().remove(new ObjectKey(Kind.POD, "shop", "db")).build();

        assertThat(before.occupancy().free("cpu").get(0)).isEqualTo(1000);
        assertThat(after.occupancy().free("cpu").get(0)).isEqualTo(4000);
        assertThat(after.nodes()).isSameAs(before.nodes());
    }

    @Test
    void aLaterViewLetsGoOfWhatWasRemoved() {
        ClusterView view =
                Crowd.view(Crowd.nodes(3), Crowd.deployment(0, 3, "")).warm();
        List<WeakReference<ClusterObject>> gone =
                Stream.of(Kind.POD, Kind.DEPLOYMENT).map(firstIn(view)).toList();
        view = view.edit()
                .remove(gone.get(0).get().key())
                .remove(gone.get(1).get().key())
                .build();

        Io.await("the collector").until(() -> {
            System.gc();
            return gone.stream().allMatch(object -> object.get() == null);
        });
        assertThat(view.podCount()).isEqualTo(1);
    }

    private static Function<Kind, WeakReference<ClusterObject>> firstIn(ClusterView view) {
        return kind -> new WeakReference<>(view.list(kind, ClusterObject.class).get(0));
    }

    @Test
    void countsAPodThatArrivedBeforeItsNode() {
        ClusterView view =
                Scenario.nodes("").pod("db", "a", "", "requests: {cpu: 3}").view();

        ClusterView joined =
                view.edit().put(Scenario.nodes("a").view().nodes().node(0)).build();

        assertThat(joined.occupancy().free("cpu").get(0)).isEqualTo(1000);
    }

    @Property(seed = "2", tries = 40)
    void anySequenceOfEditsGivesTheViewOfWhatIsLeft(@ForAll long seed) {
        ClusterView whole = new RandomCase(seed).cluster().view();
        List<ClusterObject> objects = new ArrayList<>(whole.list(Kind.NODE, Node.class));
        objects.addAll(whole.list(Kind.POD, Pod.class));
        Random random = new Random(seed);
        Set<ClusterObject> present = new HashSet<>();
        ClusterView edited = ClusterView.empty(ClusterSettings.DEFAULTS);
        for (int batch = 0; batch < 20; batch++) {
            ViewEditor editor = edited.edit();
            for (int change = 0; change < 3; change++) {
                ClusterObject object = objects.get(random.nextInt(objects.size()));
                if (present.add(object)) {
                    editor.put(object);
                } else {
                    present.remove(object);
                    editor.remove(object.key());
                }
            }
            edited = editor.build();
        }
        ViewEditor fresh = ClusterView.empty(ClusterSettings.DEFAULTS).edit();
        present.forEach(fresh::put);

        assertThat(describe(edited)).isEqualTo(describe(fresh.build()));
    }

    private static List<Object> describe(ClusterView view) {
        List<Object> facts = new ArrayList<>(view.nodes().list());
        for (int node = 0; node < view.nodes().size(); node++) {
            facts.add(view.occupancy().free("cpu").get(node));
            facts.add(view.occupancy().free("pods").get(node));
            facts.add(Set.copyOf(view.occupancy().load(node).pods()));
        }
        Map<Object, Set<Pod>> groups = new HashMap<>();
        view.pods().byLabels("shop").forEach((labels, pods) -> groups.put(labels, Set.copyOf(pods)));
        for (Pod pod : view.allPods()) {
            view.pods().forEachAntiAffinityTerm(pod, (term, pods) -> groups.put(List.of(pod, term), Set.copyOf(pods)));
        }
        groups.put(80, Set.copyOf(view.pods().holdingPort(80)));
        facts.add(groups);
        return facts;
    }
}
