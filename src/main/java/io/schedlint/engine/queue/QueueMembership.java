package io.schedlint.engine.queue;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.Owners;
import io.schedlint.engine.kinds.QueueIntegration;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.KueueConfiguration;
import io.schedlint.model.queue.LocalQueue;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.QueueRequest;
import io.schedlint.model.workload.Workload;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * Says that Kueue holds a workload, in which queue, and whether as a whole.
 *
 * @param queue empty if Kueue holds it although it has no queue
 * @param pointer the JSON Pointer of the label that names the queue, or that would
 * @param isDefault whether it names no queue, and so gets the namespace's default one
 * @param isCertain false if Kueue may be set up to leave it alone
 * @param configuration null if it could not be read
 */
public record QueueMembership(
        String queue,
        String pointer,
        QueueIntegration.Unit unit,
        boolean isDefault,
        boolean isCertain,
        @Nullable KueueConfiguration configuration) {

    /** Whether the view holds Kueue's queues. If it does not, a queue's label makes the verdict unknown. */
    public static boolean isKueueInView(ClusterView view) {
        return (view.count(Kueue.CLUSTER_QUEUE) > 0 || view.count(Kueue.LOCAL_QUEUE) > 0)
                && Collections.disjoint(view.unreadable(), Kueue.KINDS);
    }

    /**
     * Returns null if Kueue leaves the pod set alone.
     *
     * @param isFromFile whether Kueue's webhooks have yet to see it
     */
    public static @Nullable QueueMembership of(ClusterView view, Workload workload, boolean isFromFile) {
        if (!isKueueInView(view)
                || workload.queueRequest().flavors() != null
                || isPartOfQueuedResource(view, workload)) {
            return null;
        }
        KueueConfiguration configuration = view.list(Kueue.CONFIGURATION, KueueConfiguration.class).stream()
                .filter(KueueConfiguration::isUnderstood)
                .findFirst()
                .orElse(null);
        QueueIntegration integration = QueueIntegration.of(workload);
        String ofTemplate = workload.template().labels().getOrDefault(Kueue.QUEUE_LABEL, "");
        // The API server gives a Job that has no labels those of its template.
        boolean inherits = QueueIntegration.JOB.equals(integration)
                && isFromFile
                && workload.queueRequest().hasNoLabels();
        String ofObject = inherits ? ofTemplate : workload.queueRequest().queue();
        String inTemplate = label(workload.source().template() + "/metadata");
        Label onObject = new Label(
                ofObject,
                inherits && !ofTemplate.isEmpty() ? inTemplate : label(QueueRequest.metadata(workload.source())));
        // A label on the template alone reaches only the pods.
        boolean isForPods = ofObject.isEmpty() && !ofTemplate.isEmpty() && !hasDefaultQueue(view, workload);
        QueueMembership found = integration == null || isForPods
                ? null
                : under(integration, onObject, view, workload, isFromFile, configuration);
        return found != null
                ? found
                : under(
                        QueueIntegration.ofPods(workload),
                        new Label(ofTemplate, inTemplate),
                        view,
                        workload,
                        isFromFile,
                        configuration);
    }

    private record Label(String queue, String pointer) {}

    private static String label(String metadata) {
        return metadata + "/labels" + PatchOperation.step(Kueue.QUEUE_LABEL);
    }

    private static @Nullable QueueMembership under(
            QueueIntegration integration,
            Label label,
            ClusterView view,
            Workload workload,
            boolean isFromFile,
            @Nullable KueueConfiguration configuration) {
        boolean isNamed = !label.queue().isEmpty();
        if (configuration != null && !configuration.frameworks().contains(integration.framework())) {
            return null;
        }
        // Kueue suspends a Job that names a queue even in a namespace that it does not manage.
        boolean isManaged = configuration == null
                || configuration.manages(view.namespace(workload.namespace()).labels());
        if (!isManaged && !(isNamed && QueueIntegration.JOB.equals(integration))) {
            return null;
        }
        // What has an owner is queued through that owner, unless it names a queue itself.
        boolean isTopLevel = workload.owner() == null || Owners.parent(view, workload) != null;
        boolean isDefault = !isNamed && isTopLevel && hasDefaultQueue(view, workload);
        boolean isHeldAnyway = isTopLevel && configuration != null && configuration.managesJobsWithoutQueue();
        if (!isNamed && !isDefault && !isHeldAnyway) {
            return null;
        }
        boolean isEnabled =
                configuration != null || QueueIntegration.JOB.equals(integration) || showsKueue(view, workload);
        // Kueue's webhook writes the default queue into a job before schedlint's sees it.
        boolean lacksItsLabel = isDefault
                && !isFromFile
                && integration.unit() == QueueIntegration.Unit.WHOLE
                && WorkloadKinds.of(workload).startsAtOnce();
        return new QueueMembership(
                isDefault ? Kueue.DEFAULT_QUEUE : label.queue(),
                label.pointer(),
                integration.unit(),
                isDefault,
                isEnabled && !lacksItsLabel,
                configuration);
    }

    private static boolean hasDefaultQueue(ClusterView view, Workload workload) {
        return view.find(new ObjectKey(Kueue.LOCAL_QUEUE, workload.namespace(), Kueue.DEFAULT_QUEUE), LocalQueue.class)
                != null;
    }

    private static boolean showsKueue(ClusterView view, Workload workload) {
        return !Collections.disjoint(workload.template().spec().schedulingGates(), Kueue.SCHEDULING_GATES)
                || workload.template().labels().containsKey(Kueue.GROUP + "/managed")
                || view.queues().ownedBy(workload.namespace(), workload.asOwner()) != null;
    }

    /** Kueue admits such a resource as a whole, and not the Jobs and pods that its operator then creates. */
    private static boolean isPartOfQueuedResource(ClusterView view, Workload workload) {
        Workload resource = workload.owner() == null ? null : Owners.customResource(view, workload);
        return resource != null
                && !resource.podSets().get(0).queueRequest().queue().isEmpty();
    }
}
