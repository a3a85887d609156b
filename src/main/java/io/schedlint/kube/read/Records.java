package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.kube.ApiResource;
import io.schedlint.kube.json.Field;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.MutatingWebhooks;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.storage.CsiDriver;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.Workload;
import org.jspecify.annotations.Nullable;

/** Picks the reader for a kind. */
final class Records {
    private Records() {}

    /** Null for an object that has no bearing on scheduling. */
    static @Nullable ClusterObject read(ObjectKey key, Field object, Interner interner) {
        return switch (key.kind()) {
            case NODE -> Nodes.node(key, object, interner);
            case POD -> Pods.read(key, object, interner);
            case NAMESPACE -> Policies.namespace(key, object);
            case RESOURCE_QUOTA -> Policies.quota(key, object);
            case LIMIT_RANGE -> Policies.limitRange(key, object);
            case DEPLOYMENT, REPLICA_SET, STATEFUL_SET, DAEMON_SET, JOB, CRON_JOB ->
                storedWorkload(key, object, interner);
            case PRIORITY_CLASS -> Policies.priorityClass(key, object);
            case RUNTIME_CLASS -> Policies.runtimeClass(key, object);
            case PERSISTENT_VOLUME -> Storage.volume(key, object, interner);
            case PERSISTENT_VOLUME_CLAIM -> Storage.claim(key, object);
            case STORAGE_CLASS -> Storage.storageClass(key, object);
            case CSI_NODE -> Storage.csiNode(key, object, interner);
            case CSI_DRIVER ->
                new CsiDriver(
                        key.name(), object.get("spec").get("storageCapacity").flag());
            case CSI_STORAGE_CAPACITY -> Storage.capacity(key, object);
            case VOLUME_ATTACHMENT -> Storage.attachment(key, object);
            case POD_DISRUPTION_BUDGET -> Policies.disruptionBudget(key, object);
            case NODE_POOL -> Nodes.karpenterPool(key, object);
            case MACHINE_DEPLOYMENT, MACHINE_SET, MACHINE_POOL -> Nodes.machineGroup(key, object);
            case CONFIG_MAP ->
                AutoscalerStatuses.read(key, object.get("data").get("status").text());
            case MUTATING_WEBHOOK_CONFIGURATION ->
                new MutatingWebhooks(
                        key.name(),
                        object.get("webhooks").list(hook -> hook.get("name").text()));
        };
    }

    static String digest(Kind kind, Field workload) {
        Field saved = workload.get(StoredObjects.DIGEST);
        return saved.isPresent()
                ? saved.text()
                : TemplateDigest.of(Workloads.template(kind, workload).node());
    }

    private static Workload storedWorkload(ObjectKey key, Field object, Interner interner) {
        String digest = digest(key.kind(), object);
        Owner owner = Metadata.owner(object);
        // A fix belongs on the Deployment or CronJob, and these are most of a cluster's workloads.
        boolean derived = owner != null && ApiResource.isKnownTitle(owner.kind());
        Manifest manifest = null;
        if (!derived) {
            ObjectNode kept = (ObjectNode) Shapes.kept(key.kind()).trim(object.node());
            kept.remove(StoredObjects.DIGEST);
            manifest = new JsonManifest(key, kept, digest, true);
        }
        return Workloads.read(key, object, digest, manifest, interner);
    }
}
