package io.schedlint.advice.release;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.GroupAssessment;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.engine.simulation.QuotaLedger;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.FitError;
import io.schedlint.filter.TermScope;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.pod.Pod;
import java.util.Collections;

/** Decides whether one workload's pods use what another workload's pods lack. */
final class ResourceContention {
    private ResourceContention() {}

    /** @param loser its assessment after the other workloads were applied */
    static boolean between(GroupAssessment loser, GroupAssessment other) {
        return other.priority() <= loser.priority()
                && loser.sets().stream()
                        .anyMatch(lost -> other.sets().stream().anyMatch(set -> bringsPods(set) && takes(set, lost)));
    }

    private static boolean bringsPods(Assessment set) {
        return set.admitted().kind().startsAtOnce()
                && set.wanted()
                        > set.submission().ownPods(set.today().placement().view()).current().stream()
                                .filter(Pod::isPlaced)
                                .count();
    }

    private static boolean takes(Assessment other, Assessment lost) {
        PodSetPlacement ours = lost.today().placement();
        PodSetPlacement theirs = other.today().placement();
        FitError pending = lost.today().progress().pending();
        if (pending == null) {
            return ours.quota().lines().stream()
                    .filter(QuotaLedger.Line::isExhausted)
                    .anyMatch(line -> theirs.quota().lines().stream()
                            .anyMatch(shared ->
                                    shared.quota().key().equals(line.quota().key())
                                            && shared.name().equals(line.name())));
        }
        return pending.rejections().stream()
                .anyMatch(
                        rejection -> rejection.nodes().intersects(theirs.chain().eligible())
                                && causes(theirs.chain().pod(), rejection, ours.chain()));
    }

    private static boolean causes(Pod rival, Rejection rejection, FilterChain chain) {
        Pod pod = chain.pod();
        return switch (rejection.reason()) {
            case TOO_MANY_PODS -> true;
            case INSUFFICIENT -> rival.spec().sizing().request().count(rejection.subject()) > 0;
            case PORT_TAKEN ->
                rival.spec().sizing().hostPorts().stream()
                        .anyMatch(
                                port -> pod.spec().sizing().hostPorts().stream().anyMatch(port::conflictsWith));
            case AVOIDED, REPELLED -> avoids(chain.view(), pod, rival) || avoids(chain.view(), rival, pod);
            case CLAIM_IN_USE -> !Collections.disjoint(pod.claimNames(), rival.claimNames());
            case NO_VOLUME, TOO_MANY_VOLUMES, DISK_CONFLICT ->
                !rival.spec().volumes().isEmpty();
            default -> false;
        };
    }

    private static boolean avoids(ClusterView view, Pod pod, Pod other) {
        return pod.spec().podRules().antiAffinity().stream()
                .anyMatch(term -> TermScope.selects(view, pod, term, other));
    }
}
