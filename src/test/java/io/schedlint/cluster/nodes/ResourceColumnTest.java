package io.schedlint.cluster.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ResourceColumnTest {
    @Property(seed = "3", tries = 200)
    void blocksGiveTheSameAnswersAsLookingAtEachNode(@ForAll long seed) {
        Random random = new Random(seed);
        long[] amounts =
                random.longs(1 + random.nextInt(300), -1, 1 + random.nextInt(6)).toArray();
        NodeSet all = NodeTable.range(amounts.length);
        NodeSet some = all.where(node -> random.nextBoolean());
        int fewer = random.nextInt(amounts.length);
        NodeSet wrong = NodeTable.range(fewer).where(node -> random.nextInt(50) == 0);
        NodeSet later = all.where(node -> node >= fewer && amounts[node] != 0).plus(wrong);
        ResourceColumn column = ResourceColumn.EMPTY
                .with(fewer, NodeTable.range(fewer), node -> wrong.contains(node) ? 9 : amounts[node])
                .with(amounts.length, later, node -> amounts[node]);
        long wanted = random.nextInt(8) - 1L;

        assertThat(column.below(wanted)).isEqualTo(all.where(node -> amounts[node] < wanted));
        assertThat(column.largest(some))
                .isEqualTo(some.stream()
                        .reduce((best, node) -> amounts[node] > amounts[best] ? node : best)
                        .orElse(-1));
    }
}
