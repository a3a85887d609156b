package io.schedlint.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FairQueueTest {
    @Test
    void namespacesTakeTurns() throws InterruptedException {
        FairQueue<String> queue = new FairQueue<>(10, true);
        List.of("a1", "a2", "b1", "a3", "a4").forEach(item -> queue.add(item.substring(0, 1), item));

        assertThat(List.of(queue.take(), queue.take(), queue.take())).containsExactly("a4", "b1", "a3");
    }

    @Test
    void theNamespaceWithTheMostGivesWay() throws InterruptedException {
        FairQueue<String> queue = new FairQueue<>(2, false);
        assertThat(queue.add("a", "a1")).isNull();
        assertThat(queue.add("a", "a2")).isNull();

        assertThat(queue.add("b", "b1")).isEqualTo("a2");
        assertThat(queue.add("a", "a3")).isEqualTo("a3");
        assertThat(List.of(queue.take(), queue.take())).containsExactly("a1", "b1");
    }
}
