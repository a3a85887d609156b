package io.schedlint.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Node;
import io.schedlint.testing.Scenario;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class OverlayTest {
    private static final List<String> TRAITS = List.of(
            "pool=x",
            "zone=a",
            "zone=b",
            "k=v:NoSchedule",
            "node.kubernetes.io/not-ready:NoSchedule",
            "cordoned",
            "cpu:2",
            "nvidia.com/gpu:1");

    @Property(seed = "5", tries = 150)
    void anOverlayAnswersAsTheViewBuiltAfresh(@ForAll long seed) {
        Random random = new Random(seed);
        ClusterView base =
                draw(random, 0, 4).pod("p", "n1", "", "requests: {cpu: 1}").view();
        List<Node> changes = draw(random, random.nextInt(4), 3 + random.nextInt(4))
                .view()
                .nodes()
                .list();
        ViewEditor editor = base.edit();
        changes.forEach(editor::put);
        ClusterView rebuilt = editor.build();

        ClusterView overlay = base.withNodes(changes);

        assertThat(describe(overlay)).isEqualTo(describe(rebuilt));
        assertThat(describe(overlay.idle())).isEqualTo(describe(rebuilt.idle()));
    }

    private static Scenario draw(Random random, int from, int to) {
        return Scenario.nodes(IntStream.range(from, to)
                .mapToObj(number -> "n" + number + " "
                        + TRAITS.stream()
                                .filter(unused -> random.nextInt(3) == 0)
                                .collect(Collectors.joining(" ")))
                .collect(Collectors.joining(";")));
    }

    private static Map<String, Object> describe(ClusterView view) {
        NodeTable table = view.nodes();
        Map<String, Object> facts = new HashMap<>(Map.of(
                "nodes",
                table.list(),
                "cordoned",
                table.cordoned(),
                "taints",
                table.taints(),
                "keys",
                table.labelKeys()));
        for (String key : table.labelKeys()) {
            table.label(key)
                    .values()
                    .forEach(value -> facts.put(
                            key + "!=" + value,
                            table.matching(new Requirement(key, Requirement.Operator.NOT_IN, List.of(value)))));
        }
        for (String resource : List.of("cpu", "pods", "nvidia.com/gpu")) {
            facts.put(
                    resource,
                    table.all().stream()
                            .mapToObj(view.occupancy().free(resource)::get)
                            .toList());
        }
        return facts;
    }
}
