package io.schedlint.engine.pools;

import static io.schedlint.testing.Scenario.ONE_PER_NODE;
import static io.schedlint.testing.Scenario.ONE_PER_ZONE;
import static io.schedlint.testing.Scenario.deployment;
import static io.schedlint.testing.Scenario.nodes;
import static io.schedlint.testing.Scenario.requiring;
import static io.schedlint.testing.Scenario.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.Kind;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Scenario;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a NodePool can supply. The right values are model-labelled, from Karpenter's source. An @ stands for AWS's prefix. */
class KarpenterTest {
    private static final String PREFIX = "karpenter.k8s.aws/instance-";
    private static final String TYPE = "node.kubernetes.io/instance-type";
    private static final String SYSTEM = "system zone=us-east-1a cpu:1 memory:1Gi " + TYPE + "=m5.xlarge";
    private static final String MEMBER = "; own karpenter.sh/nodepool=general team=search ";
    private static final String USUAL = "@category In c m r; @generation Gt 2; karpenter.sh/capacity-type In on-demand";

    /** @param requirements each a key, an operator and values; separated by semicolons */
    private static Scenario pool(String nodes, String requirements, String spec) {
        List<String> written = Stream.of(requirements.replace("@", PREFIX).split(";"))
                .filter(each -> !each.isBlank())
                .map(each -> List.of(each.strip().split(" ")))
                .map(words -> "{key: %s, operator: %s, values: [%s]}"
                        .formatted(
                                words.get(0),
                                words.get(1),
                                String.join(
                                        ", ",
                                        words.stream()
                                                .skip(2)
                                                .map(value -> "'" + value + "'")
                                                .toList())))
                .toList();
        return nodes(nodes.replace("@", PREFIX))
                .with("karpenter.sh/v1", "NodePool", "general", """
            spec: {%s template: {metadata: {labels: {team: search}}, spec: {requirements: %s,
              nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}}}}""".formatted(spec, written));
    }

    private static Scenario pool(String requirements) {
        return pool(SYSTEM, requirements, "");
    }

    private static Judgement judge(Scenario cluster, int replicas, String pod) {
        return cluster.judge(deployment(replicas, pod.replace("@", PREFIX)));
    }

    @ParameterizedTest(name = "{1} on [{0}] is {2}")
    @CsvSource(delimiter = '|', textBlock = """
        @category In c m r                 | requests: {cpu: 380}         | WAITS
        @category In c m r                 | requests: {cpu: 500}         | UNKNOWN
        @category In c m r                 | requests: {cpu: 800}         | NEVER
        ''                                 | requests: {memory: 512Ti}    | NEVER
        ''                                 | requests: {memory: 20Ti}     | UNKNOWN
        @category In u                     | requests: {memory: 20Ti}     | WAITS
        @category In t                     | requests: {cpu: 12}          | UNKNOWN
        @category In t                     | requests: {cpu: 20}          | NEVER
        @family In m6a; @cpu In 8          | requests: {memory: 28Gi}     | WAITS
        @family In m6a; @cpu In 8          | requests: {memory: 32Gi}     | UNKNOWN
        @family In m6a; @cpu In 8          | requests: {memory: 200Gi}    | NEVER
        @family In m6a r6a; @cpu In 8      | requests: {memory: 56Gi}     | WAITS
        @size In large 2xlarge             | requests: {cpu: 7}           | WAITS
        @size In large 2xlarge             | requests: {cpu: 9}           | NEVER
        @size In metal                     | requests: {cpu: 190}         | WAITS
        @memory Lt 16385                   | requests: {memory: 17Gi}     | NEVER
        @cpu Lte 16                        | requests: {cpu: 15}          | WAITS
        node.kubernetes.io/instance-type In m5.xlarge  | requests: {cpu: 5}  | NEVER
        node.kubernetes.io/instance-type In c4.8xlarge | requests: {cpu: 35} | WAITS
        node.kubernetes.io/instance-type In new-shape  | requests: {cpu: 35} | UNKNOWN
        ''                                 | requests: {cpu: 3}, nodeSelector: {@size: large} | NEVER
        @category In g                     | limits: {nvidia.com/gpu: 8}  | WAITS
        @category In g                     | limits: {nvidia.com/gpu: 64} | NEVER
        @category In c m r                 | nodeSelector: {@gpu-name: t4} | NEVER
        @category In c g                   | nodeSelector: {@gpu-name: t4} | WAITS
        @category In c m r                 | nodeSelector: {@family: g5}  | NEVER
        @generation Gt 5                   | nodeSelector: {@family: m5}  | NEVER
        @generation Gt 5                   | nodeSelector: {@family: m7i} | WAITS
        ''                                 | nodeSelector: {topology.kubernetes.io/zone: us-east-1b} | WAITS
        ''                                 | nodeSelector: {topology.kubernetes.io/zone: us-west-2a} | UNKNOWN
        ''                                 | nodeSelector: {topology.kubernetes.io/zone: us-east-1}  | UNKNOWN
        ''                                 | nodeSelector: {@next-years-key: any} | WAITS
        """)
    void boundsItsMachines(String requirements, String pod, Verdict verdict) {
        assertThat(judge(pool(requirements), 1, pod).verdict()).isEqualTo(verdict);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        requests: {cpu: 500}                                          | 500m            | UNKNOWN
        requests: {memory: 512Ti}                                     | 512Gi           | NEVER
        nodeSelector: {topology.kubernetes.io/zone: us-esat-1a}       | us-east-1a      | UNKNOWN
        nodeSelector: {topology.kubernetes.io/zone: us-esat-1b}       | us-east-1b      | UNKNOWN
        nodeSelector: {topology.kubernetes.io/zoen: us-east-1a}       | /zone=          | NEVER
        nodeSelector: {node.kubernetes.io/instance-type: m5.xlrage}   | m5.xlarge       | UNKNOWN
        nodeSelector: {node.kubernetes.io/instance-type: c7g.2xlrage} | c7g.2xlarge     | UNKNOWN
        nodeSelector: {@famly: m5}                                    | instance-family | UNKNOWN
        nodeSelector: {@family: M5}                                   | m5              | UNKNOWN
        nodeSelector: {@size: lrage}                                  | large           | UNKNOWN
        nodeSelector: {@cpu-manufacturer: intle}                      | intel           | UNKNOWN
        nodeSelector: {karpenter.sh/capacity-type: ondemand}          | on-demand       | NEVER
        """)
    void repairsATypo(String pod, String meant, Verdict verdict) {
        Judgement judgement = judge(pool(USUAL), 1, pod);

        assertThat(judgement.verdict()).isEqualTo(verdict);
        assertThat(judgement.autoscalerWillHelp()).isFalse();
        assertThat(judgement.findings().toString()).contains(meant).doesNotContain("nothing need change");
        assertThat(judgement.fixes().get(0).rank()).isEqualTo(Fix.Rank.REPAIR);
        assertThat(judgement.fixes().get(0).description()).contains(meant);
    }

    private static Scenario withDaemon(String pod) {
        ObjectNode daemon = workload("DaemonSet", "", pod);
        daemon.withObject("/metadata").put("name", "agent");
        return pool("@size In 2xlarge").with(daemon).with("scheduling.k8s.io/v1", "PriorityClass", "high", "value: 10");
    }

    private static Scenario withSubnets(int observedGeneration) {
        return pool("").with(
                        "karpenter.k8s.aws/v1",
                        "EC2NodeClass",
                        "default",
                        "metadata: {generation: 2}, status: {subnets: [{zone: us-east-1a}, {zone: us-east-1b}], conditions: [{type: SubnetsReady, observedGeneration: "
                                + observedGeneration + "}]}");
    }

    private static Scenario withOverlay() {
        return pool("").with(
                        "karpenter.sh/v1alpha1",
                        "NodeOverlay",
                        "fuse",
                        "spec: {capacity: {example.com/fuse: 1}, requirements: [{key: " + PREFIX
                                + "family, operator: In, values: [m5]}]}");
    }

    static Stream<Arguments> clusters() {
        String seven = "requests: {cpu: 7}";
        String third = "nodeSelector: {topology.kubernetes.io/zone: us-east-1c}";
        String fuse = "limits: {example.com/fuse: 1}";
        String team = "nodeSelector: {team: search}, ";
        String notFiveToTwelve =
                "{key: @cpu, operator: Gt, values: ['4']}, {key: @cpu, operator: NotIn, values: ['5', '6', '7', '8', '9', '10', '11', '12']}";
        return Stream.of(
                arguments("daemons take their share", withDaemon("requests: {cpu: 2}"), 1, seven, Verdict.NEVER),
                arguments(
                        "unless the pod may preempt them",
                        withDaemon("requests: {cpu: 2}"),
                        1,
                        seven + ", priorityClassName: high",
                        Verdict.WAITS),
                arguments(
                        "or they may go elsewhere",
                        withDaemon("requests: {cpu: 2}, nodeSelector: {kubernetes.io/arch: arm64}"),
                        1,
                        seven,
                        Verdict.WAITS),
                arguments("or they do not fit themselves", withDaemon("requests: {cpu: 12}"), 1, seven, Verdict.WAITS),
                arguments("a range may have a hole", pool(""), 1, requiring(notFiveToTwelve), Verdict.WAITS),
                arguments("that swallows it", pool("@cpu Lt 13"), 1, requiring(notFiveToTwelve), Verdict.NEVER),
                arguments("the node class lists the zones", withSubnets(2), 1, third, Verdict.NEVER),
                arguments("which bound one-to-a-zone replicas", withSubnets(2), 3, ONE_PER_ZONE, Verdict.NEVER),
                arguments("unless its status is behind", withSubnets(1), 1, third, Verdict.WAITS),
                arguments("an unheard-of device is missing", pool(""), 1, fuse, Verdict.NEVER),
                arguments("an overlay adds it", withOverlay(), 1, fuse, Verdict.WAITS),
                arguments(
                        "to the machines that it names",
                        withOverlay(),
                        1,
                        fuse + ", nodeSelector: {@family: c5}",
                        Verdict.NEVER),
                arguments(
                        "overlays that were not read may",
                        pool("").unreadable(Kind.NODE_OVERLAY),
                        1,
                        fuse,
                        Verdict.UNKNOWN),
                arguments(
                        "what the pool has made beats our table",
                        pool(SYSTEM + MEMBER + "@category=t cpu:64", "@category In t", ""),
                        2,
                        "requests: {cpu: 60}",
                        Verdict.WAITS),
                arguments(
                        "but lends no label that it lacks",
                        pool(SYSTEM + MEMBER + "@category=m", "@category In m", ""),
                        1,
                        "nodeSelector: {@gpu-name: t4}",
                        Verdict.NEVER),
                arguments(
                        "new nodes may gain a label that old ones gained",
                        pool(SYSTEM + MEMBER + "avx=true", "", ""),
                        2,
                        "nodeSelector: {avx: 'true'}, " + ONE_PER_NODE,
                        Verdict.UNKNOWN),
                arguments(
                        "with the same value",
                        pool(SYSTEM + MEMBER + "avx=true", "", ""),
                        1,
                        "nodeSelector: {avx: ture}",
                        Verdict.NEVER),
                arguments(
                        "a static pool makes its replicas",
                        pool(SYSTEM, "", "replicas: 2,"),
                        2,
                        team + ONE_PER_NODE,
                        Verdict.WAITS),
                arguments("and no more", pool(SYSTEM, "", "replicas: 2,"), 3, team + ONE_PER_NODE, Verdict.NEVER),
                arguments(
                        "but replaces one that has drifted",
                        pool("old karpenter.sh/nodepool=general team=ads", "", "replicas: 1,"),
                        1,
                        team,
                        Verdict.WAITS),
                arguments(
                        "the limit on nodes can be overshot",
                        pool(SYSTEM, "@size In 2xlarge", "limits: {cpu: 100, nodes: 2},"),
                        3,
                        seven,
                        Verdict.WAITS));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("clusters")
    void judges(String rule, Scenario cluster, int replicas, String pod, Verdict verdict) {
        assertThat(judge(cluster, replicas, pod).verdict()).isEqualTo(verdict);
    }

    @Test
    void aStaticPoolMayComeWithItsWorkload() {
        JsonNode pool = pool("", "", "replicas: 2,").objects().get(0);

        assertThat(nodes(SYSTEM)
                        .judgeRelease(pool, deployment(1, "nodeSelector: {team: search}"))
                        .get(0)
                        .verdict())
                .isEqualTo(Verdict.WAITS);
    }

    @Test
    void speaksOfThePoolsLimitAndNotOfTheNodesThatExist() {
        Judgement judgement = judge(pool("a", "", "limits: {cpu: 100},"), 50, "requests: {cpu: 3}");

        assertThat(judgement.findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message())
                        .contains("only 33 of the 50 pods will run: its limit is 100 cpus"));
        assertThat(judgement.fixes())
                .extracting(Fix::description)
                .containsExactly(
                        "run 33 pods instead of 50", "raise the limits of NodePool general to at least cpu 192");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        nodeSelector: {@family: g5}                      | instance-category in (c, m, r)
        nodeSelector: {karpenter.sh/capacity-type: spot} | it requires karpenter.sh/capacity-type=on-demand
        limits: {nvidia.com/gpu: 1}                      | NodePool general has none
        """)
    void namesWhatThePoolRulesOut(String pod, String words) {
        assertThat(judge(pool(USUAL), 1, pod).findings().get(0).message()).contains(words);
    }
}
