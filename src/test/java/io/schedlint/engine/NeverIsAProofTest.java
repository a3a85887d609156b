package io.schedlint.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.engine.admission.PodAdmission;
import io.schedlint.filter.FilterChain;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.RandomCase;
import io.schedlint.testing.Scenario;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds each {@code never} against a search of every order in which the pods could be placed. */
class NeverIsAProofTest {
    @Property(seed = "4", tries = 300)
    void noOrderOfPlacementRefutesANever(@ForAll long seed) {
        RandomCase drawn = new RandomCase(seed, 2);
        if (drawn.cluster().judge(drawn.workload()).verdict() == Verdict.NEVER) {
            assertThat(canRun(drawn.idleCluster(false), drawn.workload())).isFalse();
        }
    }

    @Property(seed = "5", tries = 300)
    void withOneRuleBetweenReplicasTheBoundIsExact(@ForAll long seed) {
        RandomCase drawn = new RandomCase(seed);
        Scenario idle = drawn.idleCluster(false);

        assertThat(idle.judge(drawn.workload()).verdict())
                .isEqualTo(canRun(idle, drawn.workload()) ? Verdict.SCHEDULABLE : Verdict.NEVER);
    }

    @Property(seed = "6", tries = 150)
    void anotherNodeNeverMakesAFalseNever(@ForAll long seed) {
        RandomCase drawn = new RandomCase(seed, 2);
        holdsAfterRelaxing(drawn, drawn.idleCluster(true), drawn.workload(), drawn.spreads());
    }

    @Property(seed = "7", tries = 150)
    void anotherTolerationNeverMakesAFalseNever(@ForAll long seed) {
        RandomCase drawn = new RandomCase(seed, 2);
        ObjectNode tolerant = drawn.workload(drawn.millicores(), "tolerations: [{key: dedicated, operator: Exists}]");
        holdsAfterRelaxing(drawn, drawn.idleCluster(false), tolerant, drawn.spreads());
    }

    @Property(seed = "8", tries = 150)
    void aLowerRequestNeverMakesANever(@ForAll long seed) {
        RandomCase drawn = new RandomCase(seed, 2);
        holdsAfterRelaxing(drawn, drawn.idleCluster(false), drawn.workload(drawn.millicores() / 2, ""), false);
    }

    /** @param mayAddADomain a new, small domain can hold a spread back, so there a new never may be true */
    private static void holdsAfterRelaxing(
            RandomCase before, Scenario cluster, ObjectNode workload, boolean mayAddADomain) {
        if (cluster.judge(workload).verdict() != Verdict.NEVER) {
            return;
        }
        assertThat(canRun(cluster, workload)).isFalse();
        if (!mayAddADomain) {
            assertThat(before.idleCluster(false).judge(before.workload()).verdict())
                    .isEqualTo(Verdict.NEVER);
        }
    }

    private static boolean canRun(Scenario cluster, ObjectNode manifest) {
        ClusterView view = cluster.view();
        Workload workload =
                (Workload) Bundle.objects(manifest.toString(), "shop").get(0);
        Pod pod = PodAdmission.admit(view, workload, Assumptions.likeliest(view, "shop", false), null)
                .pod();
        return search(new FilterChain(view, pod), new int[view.nodes().size()], workload.replicas(), new HashSet<>());
    }

    private static boolean search(FilterChain chain, int[] pods, int left, Set<String> tried) {
        if (left == 0 || !tried.add(Arrays.toString(pods))) {
            return left == 0;
        }
        for (int node = 0; node < pods.length; node++) {
            if (chain.admits(node)) {
                chain.count(chain.pod(), node, 1);
                pods[node]++;
                if (search(chain, pods, left - 1, tried)) {
                    return true;
                }
                pods[node]--;
                chain.count(chain.pod(), node, -1);
            }
        }
        return false;
    }
}
