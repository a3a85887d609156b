package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.queue.AdmissionCheck;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.Cohort;
import io.schedlint.model.queue.FlavorResource;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.KueueConfiguration;
import io.schedlint.model.queue.LocalQueue;
import io.schedlint.model.queue.QueuePolicies;
import io.schedlint.model.queue.QueuedWorkload;
import io.schedlint.model.queue.ResourceFlavor;
import io.schedlint.model.queue.ResourceGroup;
import io.schedlint.model.queue.Topology;
import io.schedlint.model.queue.WorkloadPriorityClass;
import io.schedlint.model.settings.ClusterSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads Kueue's objects, in v1beta2 and in v1beta1. */
public final class KueueObjects {
    private static final String QUOTA =
            "resourceGroups{coveredResources flavors{name resources{name nominalQuota borrowingLimit lendingLimit}}} ";
    private static final String UNKNOWN_WITHOUT = "whether Kueue admits a workload";

    private static final WatchedKind LOCAL_QUEUE = custom(WatchedKind.namespaced(Kueue.LOCAL_QUEUE, "localqueues"))
            .keeps("spec{clusterQueue stopPolicy}")
            .readBy((key, queue, interner) ->
                    new LocalQueue(key, queue.at("/spec/clusterQueue").word(), isStopped(queue)));

    private static final WatchedKind CLUSTER_QUEUE = custom(WatchedKind.global(Kueue.CLUSTER_QUEUE, "clusterqueues"))
            .keeps("spec{" + QUOTA + """
                    cohortName cohort namespaceSelector stopPolicy queueingStrategy flavorFungibility preemption
                    admissionChecks admissionChecksStrategy concurrentAdmissionPolicy}
                    status{pendingWorkloads flavorsReservation{name resources{name total}}}""")
            .readBy((key, queue, interner) -> clusterQueue(key, queue));

    private static final WatchedKind COHORT = custom(WatchedKind.global(Kueue.COHORT, "cohorts"))
            .keeps("spec{parentName " + QUOTA + "}")
            .readBy((key, cohort, interner) ->
                    new Cohort(key, cohort.at("/spec/parentName").word(), resourceGroups(cohort)));

    private static final WatchedKind FLAVOR = custom(WatchedKind.global(Kueue.RESOURCE_FLAVOR, "resourceflavors"))
            .keeps("spec{nodeLabels nodeTaints tolerations topologyName}")
            .readBy((key, flavor, interner) -> new ResourceFlavor(
                    key,
                    flavor.at("/spec/nodeLabels").textMap(),
                    flavor.at("/spec/nodeTaints").list(Selectors::taint),
                    flavor.at("/spec/tolerations").list(Selectors::toleration),
                    flavor.at("/spec/topologyName").word()));

    private static final WatchedKind TOPOLOGY = WatchedKind.global(Kueue.TOPOLOGY, "topologies")
            .custom("v1beta2", "v1beta1", "v1alpha1")
            .unknownWithout(UNKNOWN_WITHOUT)
            .keeps("spec{levels}")
            .readBy((key, topology, interner) -> new Topology(
                    key,
                    topology.at("/spec/levels")
                            .list(level -> level.get("nodeLabel").word())));

    private static final WatchedKind PRIORITY_CLASS = custom(
                    WatchedKind.global(Kueue.PRIORITY_CLASS, "workloadpriorityclasses"))
            .keeps("value")
            .readBy((key, object, interner) -> new WorkloadPriorityClass(
                    key, Objects.requireNonNullElse(object.get("value").integer(), 0)));

    private static final WatchedKind CHECK = custom(WatchedKind.global(Kueue.ADMISSION_CHECK, "admissionchecks"))
            .keeps("spec{controllerName} status{conditions{?Active type status}}")
            .readBy((key, check, interner) -> new AdmissionCheck(
                    key,
                    check.at("/spec/controllerName").word(),
                    Metadata.isTrue(Metadata.condition(check, "Active"))));

    private static final WatchedKind WORKLOAD = custom(WatchedKind.namespaced(Kueue.WORKLOAD, "workloads"))
            .keeps("""
                    metadata{creationTimestamp ownerReferences{apiVersion kind name controller}} spec{queueName priority active}
                    status{conditions{?Finished ?Admitted type status} admission{clusterQueue podSetAssignments{name count flavors resourceUsage}}}""")
            .readBy(KueueObjects::workload);

    public static final WatchedKind CONFIGURATION = WatchedKind.namespaced(Kueue.CONFIGURATION, "configmaps")
            .inConfigMap(CLUSTER_QUEUE)
            .only(ClusterSettings::kueueConfig)
            .keeps("data{" + KueueConfigurations.KEY + "}")
            .saving(KueueConfiguration.class, (configuration, saved) -> KueueConfigurations.trim(saved))
            .unknownWithout("which workloads Kueue manages, and which resources it counts")
            .readBy((key, map, interner) -> KueueConfigurations.read(
                    key, map.get("data").get(KueueConfigurations.KEY).text()));

    static final List<WatchedKind> KINDS = List.of(
            LOCAL_QUEUE, CLUSTER_QUEUE, COHORT, FLAVOR, TOPOLOGY, PRIORITY_CLASS, CHECK, WORKLOAD, CONFIGURATION);

    private KueueObjects() {}

    private static WatchedKind.Builder custom(WatchedKind.Builder kind) {
        return kind.custom("v1beta2", "v1beta1").unknownWithout(UNKNOWN_WITHOUT);
    }

    private static boolean isStopped(Field queue) {
        return !queue.at("/spec/stopPolicy").word("None").equals("None");
    }

    private static ClusterQueue clusterQueue(ObjectKey key, Field queue) {
        Field spec = queue.get("spec");
        List<ClusterQueue.CheckRule> checks = new ArrayList<>(
                spec.get("admissionChecks").list(name -> new ClusterQueue.CheckRule(name.word(), List.of())));
        checks.addAll(spec.at("/admissionChecksStrategy/admissionChecks")
                .list(rule -> new ClusterQueue.CheckRule(
                        rule.get("name").word(), rule.get("onFlavors").words())));
        Field status = queue.get("status");
        Map<FlavorResource, Long> reserved = new HashMap<>();
        for (Field flavor : status.get("flavorsReservation").elements()) {
            for (Field resource : flavor.get("resources").elements()) {
                reserved.put(
                        new FlavorResource(
                                flavor.get("name").word(), resource.get("name").word()),
                        resource.get("total").quantity().millis());
            }
        }
        return new ClusterQueue(
                key,
                spec.get("cohortName").or(spec.get("cohort")).word(),
                resourceGroups(queue),
                Selectors.labelSelector(spec.get("namespaceSelector")),
                isStopped(queue),
                policies(spec),
                List.copyOf(checks),
                status.isPresent()
                        ? new ClusterQueue.Status(
                                Map.copyOf(reserved),
                                status.get("pendingWorkloads").count(0))
                        : null);
    }

    private static QueuePolicies policies(Field spec) {
        Field borrowing = spec.at("/preemption/borrowWithinCohort");
        return new QueuePolicies(
                spec.get("queueingStrategy").text().equals("StrictFIFO"),
                !spec.at("/flavorFungibility/whenCanBorrow").text().equals("TryNextFlavor"),
                !spec.at("/flavorFungibility/whenCanPreempt")
                        .word("TryNextFlavor")
                        .equals("TryNextFlavor"),
                spec.at("/flavorFungibility/preference").text().equals("PreemptionOverBorrowing"),
                victims(spec.at("/preemption/withinClusterQueue")),
                victims(spec.at("/preemption/reclaimWithinCohort")),
                borrowing.get("policy").text().equals("LowerPriority")
                        ? Objects.requireNonNullElse(
                                borrowing.get("maxPriorityThreshold").integer(), Integer.MAX_VALUE)
                        : null,
                spec.get("concurrentAdmissionPolicy").isPresent());
    }

    /** No workload is newer than one that is being submitted, so only lower priorities count for it. */
    private static QueuePolicies.Victims victims(Field policy) {
        return switch (policy.text()) {
            case "Any" -> QueuePolicies.Victims.ANY;
            case "LowerPriority", "LowerOrNewerEqualPriority" -> QueuePolicies.Victims.LOWER_PRIORITY;
            default -> QueuePolicies.Victims.NONE;
        };
    }

    private static List<ResourceGroup> resourceGroups(Field holder) {
        return holder.at("/spec/resourceGroups")
                .list(group -> new ResourceGroup(
                        group.get("coveredResources").words(),
                        group.get("flavors")
                                .list(flavor -> new ResourceGroup.FlavorQuota(
                                        flavor.get("name").word(),
                                        amounts(flavor, "nominalQuota"),
                                        amounts(flavor, "borrowingLimit"),
                                        amounts(flavor, "lendingLimit")))));
    }

    private static Resources amounts(Field flavor, String field) {
        Map<String, Quantity> amounts = new HashMap<>();
        for (Field resource : flavor.get("resources").elements()) {
            if (resource.get(field).isPresent()) {
                amounts.put(resource.get("name").word(), resource.get(field).quantity());
            }
        }
        return Resources.of(amounts);
    }

    /** Returns null for one that has finished. */
    private static @Nullable QueuedWorkload workload(ObjectKey key, Field workload, Interner interner) {
        if (Metadata.isTrue(Metadata.condition(workload, "Finished"))) {
            return null;
        }
        Field admission = workload.at("/status/admission");
        Field active = workload.at("/spec/active");
        return new QueuedWorkload(
                key,
                Metadata.owner(workload),
                workload.at("/spec/queueName").word(),
                Objects.requireNonNullElse(workload.at("/spec/priority").integer(), 0),
                Objects.requireNonNullElse(Metadata.created(workload), Instant.EPOCH),
                !active.isPresent() || active.flag(),
                admission.isPresent()
                        ? interner.share(
                                reservation(admission, Metadata.isTrue(Metadata.condition(workload, "Admitted"))))
                        : null);
    }

    private static QueuedWorkload.Reservation reservation(Field admission, boolean isAdmitted) {
        Map<FlavorResource, Long> usage = new HashMap<>();
        List<QueuedWorkload.PodSetFlavors> podSets = new ArrayList<>();
        for (Field set : admission.get("podSetAssignments").elements()) {
            Map<String, String> flavors = set.get("flavors").textMap();
            Resources used = set.get("resourceUsage").resources();
            flavors.forEach((resource, flavor) -> usage.merge(
                    new FlavorResource(flavor, resource), used.get(resource).millis(), Saturating::add));
            podSets.add(new QueuedWorkload.PodSetFlavors(
                    set.get("name").word(),
                    set.get("count").count(Integer.MAX_VALUE),
                    List.copyOf(new TreeSet<>(flavors.values()))));
        }
        return new QueuedWorkload.Reservation(
                admission.get("clusterQueue").word(), List.copyOf(podSets), Map.copyOf(usage), isAdmitted);
    }
}
