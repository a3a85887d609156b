package io.schedlint.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.LabelSelector;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.testing.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PodIndexTest {
    private static final List<String> KEYS = List.of("app", "tier", "track");
    private static final PodSpec SPEC =
            Scenario.nodes("a").pod("one", "a", "", "").view().allPods().get(0).spec();

    private static String value(Random random) {
        return "v" + random.nextInt(4);
    }

    private static LabelSelector selector(Random random) {
        return new LabelSelector(KEYS.stream()
                .filter(key -> random.nextBoolean())
                .map(key -> new Requirement(
                        key,
                        Requirement.Operator.values()[Math.max(0, random.nextInt(7) - 3)],
                        List.of(value(random), value(random))))
                .toList());
    }

    private static Pod pod(Random random) {
        Map<String, String> labels = KEYS.stream()
                .filter(key -> random.nextInt(4) > 0)
                .collect(Collectors.toMap(key -> key, key -> value(random)));
        AffinityTerm term = new AffinityTerm(
                selector(random),
                "zone",
                List.of(),
                random.nextBoolean() ? LabelSelector.EVERYTHING : null,
                List.of(),
                List.of());
        PodSpec spec = SPEC.withPodRules(new PodRules(List.of(), List.of(term), List.of(), false));
        return Pod.fresh("n" + random.nextInt(2), "p" + random.nextInt(60), labels, spec, null)
                .on("a");
    }

    @Property(seed = "3", tries = 30)
    void afterAnyEditsItFindsWhatAWalkOfAllPodsDoes(@ForAll long seed) {
        Random random = new Random(seed);
        ClusterView view = ClusterView.empty(ClusterSettings.DEFAULTS);
        for (int batch = 0; batch < 20; batch++) {
            ViewEditor editor = view.edit();
            for (int change = 0; change < 10; change++) {
                editor.put(pod(random)).remove(pod(random).key());
            }
            view = editor.build();
            compare(view, selector(random), pod(random));
        }
    }

    private static void compare(ClusterView view, LabelSelector selector, Pod unexpectedNode) {
        List<Pod> here = new ArrayList<>();
        List<Pod> anywhere = new ArrayList<>();
        List<Pod> repelling = new ArrayList<>();
        view.pods().forEachMatching("n0", selector, here::addAll);
        view.pods().forEachMatching(namespace -> true, selector, anywhere::addAll);
        view.pods().forEachAntiAffinityTerm(unexpectedNode, (antiAffinityTerm, pods) -> repelling.addAll(pods));

        assertThat(here)
                .containsExactlyInAnyOrderElementsOf(view.podsIn("n0").stream()
                        .filter(pod -> selector.matches(pod.labels()))
                        .toList());
        assertThat(anywhere)
                .containsExactlyInAnyOrderElementsOf(view.allPods().stream()
                        .filter(pod -> selector.matches(pod.labels()))
                        .toList());
        List<Pod> inReach = view.allPods().stream()
                .filter(pod -> term(pod).crossesNamespaces() || pod.namespace().equals(unexpectedNode.namespace()))
                .toList();
        assertThat(repelling)
                .containsExactlyInAnyOrderElementsOf(inReach.stream()
                        .filter(pod -> term(pod).selects(unexpectedNode.labels()))
                        .toList());
        assertThat(view.pods().hasAntiAffinityTermReading(unexpectedNode.namespace(), Set.of("track")))
                .isEqualTo(inReach.stream().anyMatch(pod -> term(pod).selectsByAny(Set.of("track"))));
    }

    private static AffinityTerm term(Pod pod) {
        return pod.spec().podRules().antiAffinity().get(0);
    }
}
