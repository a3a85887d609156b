package io.schedlint.server.record;

import io.schedlint.advice.Advisor;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.Owners;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.kube.api.DaemonThreads;
import io.schedlint.kube.live.OwnerReference;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Mode;
import io.schedlint.model.settings.Settings;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.StoredWorkloadJudge;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Judges the pods that operators create directly. The webhook skips owned pods, so they are taken from the watch. */
public final class OperatorPods {
    private static final Logger LOG = Logger.getLogger(OperatorPods.class);
    private static final int MOST_WAITING = 1000;

    private final ViewSource views;
    private final Settings settings;
    private final EventWriter events;
    private final Set<ObjectKey> arrived = ConcurrentHashMap.newKeySet();

    /** The pods that arrived in the previous round, which the view has by now. Most have been scheduled since. */
    private List<ObjectKey> due = List.of();

    private OperatorPods(ViewSource views, Settings settings, EventWriter events) {
        this.views = views;
        this.settings = settings;

        this.events = events;
    }

    /** Starts watching, for as long as the process runs. */
    public static void watch(ViewSource views, Settings settings, EventWriter events) {
        OperatorPods pods = new OperatorPods(views, settings, events);
        views.onUnplaced(pod -> {
            if (isAnOperators(pod) && pods.arrived.size() < MOST_WAITING) {
                pods.arrived.add(pod.key());
            }
        });
        var unused = Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("operator-pods"))
                .scheduleWithFixedDelay(pods::judgeDue, 1, 1, TimeUnit.SECONDS);
    }

    private static boolean isAnOperators(Pod pod) {
        Owner owner = pod.owner();
        return owner != null
                && !pod.isMirror()
                && KindSchemas.ALL.stream()
                        .noneMatch(kind -> kind.names().kind().title().equals(owner.kind()));
    }

    private void judgeDue() {
        if (views.state() != ViewSource.State.CURRENT) {
            return;
        }
        ClusterView view = views.view();
        Set<List<Object>> judged = new HashSet<>();
        try {
            for (ObjectKey key : due) {
                Pod pod = view.find(key, Pod.class);
                if (pod != null
                        && !pod.isPlaced()
                        && !pod.terminating()
                        && judged.add(Arrays.asList(pod.namespace(), pod.owner(), pod.spec()))) {
                    judge(view, pod);
                }
            }
        } catch (RuntimeException e) {
            LOG.error("cannot judge an operator's pod", e);
        }
        due = List.copyOf(arrived);
        due.forEach(arrived::remove);
    }

    private void judge(ClusterView view, Pod pod) {
        Mode mode = settings.modeOf(view.namespace(pod.namespace()));
        if (mode == Mode.OFF
                || mode == Mode.AUDIT
                || settings.exemptNamespaces().contains(pod.namespace())) {
            return;
        }
        Workload resource = Owners.customResource(view, Workload.of(pod));
        Workload workload = Workload.of(pod).ignoring(resource == null ? Set.of() : resource.ignoredCodes());
        Judgement judgement = StoredWorkloadJudge.judge(
                view,
                Submission.restart(workload),
                new Advisor.Options(
                        Duration.ofMillis(settings.reviewBudgetMillis()), settings.revealOtherNamespaces(), 0));
        if (judgement.effectiveVerdict().isAtLeast(Verdict.WAITS)) {
            events.writeOwnerEvent(
                    OwnerReference.to(resource == null ? pod.key() : resource.key()),
                    Objects.requireNonNull(pod.owner()),
                    judgement);
        }
    }
}
