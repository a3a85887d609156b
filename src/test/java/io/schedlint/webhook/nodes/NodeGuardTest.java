package io.schedlint.webhook.nodes;

import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.running;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.audit.Manifests;
import io.schedlint.cluster.ClusterView;
import io.schedlint.server.Reviews;
import io.schedlint.webhook.ReviewRequest;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class NodeGuardTest {
    private static final String AS_IT_IS = node("n1", "4", "disk: ssd", "");
    private static final String CORDONED = node("n1", "4", "disk: ssd", "unschedulable: true");
    private static final ClusterView CLUSTER = Manifests.view(
            AS_IT_IS,
            node("n2", "4", "", ""),
            running("shop/db", "1", "nodeSelector: {disk: ssd}", "n1"),
            running("shop/web", "1", "", "n1"));
    private static final String DRAINED =
            "once n1 is drained, Deployment shop/db cannot be fully rescheduled (0 of 1 pod would be scheduled)";
    private static final String AT_RESTART =
            "after this change to n1, Deployment shop/db keeps running, but could not be fully rescheduled after a restart (0 of 1 pod would be scheduled)";

    static Stream<Arguments> updates() {
        return Stream.of(
                arguments("a cordon is taken for the start of a drain", "alice", AS_IT_IS, CORDONED, DRAINED),
                arguments(
                        "a taint",
                        "alice",
                        AS_IT_IS,
                        node("n1", "4", "disk: ssd", "taints: [{key: k, effect: NoSchedule}]"),
                        AT_RESTART),
                arguments("a label that changes", "alice", AS_IT_IS, node("n1", "4", "disk: hdd", ""), AT_RESTART),
                arguments(
                        "a label that nothing depends on",
                        "alice",
                        AS_IT_IS,
                        node("n1", "4", "disk: ssd, team: a", ""),
                        ""),
                arguments("an uncordon", "alice", CORDONED, AS_IT_IS, ""),
                arguments(
                        "a cordon that the view has yet to see is not blamed on a label",
                        "alice",
                        CORDONED,
                        node("n1", "4", "disk: ssd, team: a", "unschedulable: true"),
                        ""),
                arguments("a kubelet", "system:node:n1", AS_IT_IS, CORDONED, ""),
                arguments("a controller", "system:serviceaccount:karpenter:karpenter", AS_IT_IS, CORDONED, ""),
                arguments("the administrator of k3s", "system:admin", AS_IT_IS, CORDONED, DRAINED));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void updates(String rule, String user, String before, String after, String warning) {
        assertThat(String.join("\n", review(Reviews.update(before, after).by(user), Duration.ofMinutes(1))))
                .as(rule)
                .isEqualTo(warning);
    }

    @Test
    void saysSoWhenTimeRunsOut() {
        assertThat(review(Reviews.update(AS_IT_IS, CORDONED), Duration.ZERO))
                .singleElement()
                .asString()
                .startsWith("time ran out");
    }

    private static List<String> review(Reviews review, Duration budget) {
        return new NodeGuard().review(ReviewRequest.parse(review.bytes()), CLUSTER, budget);
    }
}
