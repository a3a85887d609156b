package io.schedlint.advice.evidence;

import io.schedlint.model.Effort;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Workload;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The tolerations of the rest of a workload's release: of the workloads that are applied with it, and of the running pods
 * with its instance label. DaemonSets and tolerations without a key are left out, since they choose no nodes.
 */
final class ReleaseTolerations {
    private static final String INSTANCE = "app.kubernetes.io/instance";

    private final Set<Toleration> tolerations = new HashSet<>();

    ReleaseTolerations(Evidence evidence) {
        Workload own = evidence.workload();
        String instance = own.template().labels().get(INSTANCE);
        for (Workload other : evidence.appliedWith()) {
            Effort.spend(1);
            if (other.namespace().equals(own.namespace())
                    && !other.key().equals(own.key())
                    && (!other.source().count().isEmpty() || other.isBarePod())) {
                other.podSets().stream()
                        .map(PodSet::template)
                        .filter(template -> instance == null
                                || instance.equals(template.labels().getOrDefault(INSTANCE, instance)))
                        .forEach(template ->
                                tolerations.addAll(template.spec().nodeRules().tolerations()));
            }
        }
        if (instance != null) {
            LabelSelector release = new LabelSelector(List.of(Requirement.equal(INSTANCE, instance)));
            evidence.view()
                    .pods()
                    .forEachMatching(
                            own.namespace(),
                            release,
                            alike -> alike.stream()
                                    .limit(1)
                                    .filter(Pod::isEvictedByDrain)
                                    .forEach(pod -> tolerations.addAll(
                                            pod.spec().nodeRules().tolerations())));
        }
    }

    boolean tolerate(Taint taint) {
        Effort.spend(tolerations.size());
        return tolerations.stream().anyMatch(toleration -> !toleration.key().isEmpty() && toleration.tolerates(taint));
    }
}
