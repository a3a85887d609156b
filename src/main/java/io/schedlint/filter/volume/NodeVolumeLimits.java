package io.schedlint.filter.volume;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.framework.Filter;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Behaviour;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.storage.CsiDriver;
import io.schedlint.model.storage.CsiNode;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.storage.VolumeAttachment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks that, for each CSI driver, the node's distinct volumes and the pod's new ones are within the attach limit. */
final class NodeVolumeLimits implements Filter {
    private static final Map<String, String> DISK_DRIVERS =
            Map.of("awsElasticBlockStore", "ebs.csi.aws.com", "gcePersistentDisk", "pd.csi.storage.gke.io");

    private final ClusterView view;
    private final Volumes volumes;
    private final List<String> required;
    private final Map<String, Set<String>> wanted = new HashMap<>();

    NodeVolumeLimits(ClusterView view, Volumes volumes, Pod pod, List<Mount> mounts) {
        this.view = view;
        this.volumes = volumes;
        collect(pod, mounts, wanted);
        // On the idle view a driver may yet be installed.
        required = view.isIdle() || !view.has(Behaviour.DRIVERS_MAY_BE_REQUIRED)
                ? List.of()
                : wanted.keySet().stream()
                        .filter(name -> view.find(ObjectKey.of(Kind.CSI_DRIVER, name), ClusterObject.class)
                                        instanceof CsiDriver driver
                                && driver.isRequired())
                        .sorted()
                        .toList();
    }

    @Override
    public List<Rejection> reject(NodeSet among) {
        List<Rejection> rejections = new ArrayList<>();
        NodeSet left = wanted.isEmpty() ? NodeSet.NONE : among;
        for (String driver : required) {
            NodeSet without = left.where(node -> lacks(node, driver));
            if (!without.isEmpty()) {
                rejections.add(new Rejection(Reason.DRIVER_MISSING, driver, without));
                left = left.minus(without);
            }
        }
        rejections.addAll(Rejection.of(Reason.TOO_MANY_VOLUMES, left.where(node -> !admits(node))));
        return rejections;
    }

    private boolean lacks(int node, String driver) {
        CsiNode drivers =
                view.find(ObjectKey.of(Kind.CSI_NODE, view.nodes().node(node).name()), CsiNode.class);
        return drivers == null || !drivers.attachLimits().containsKey(driver);
    }

    @Override
    public boolean admits(int node) {
        if (required.stream().anyMatch(driver -> lacks(node, driver))) {
            return false;
        }
        String name = view.nodes().node(node).name();
        CsiNode csiNode = view.find(ObjectKey.of(Kind.CSI_NODE, name), CsiNode.class);
        if (csiNode == null) {
            return true;
        }
        List<VolumeAttachment> attachments =
                view.isIdle() ? List.of() : view.storage().attachments(name);
        for (Map.Entry<String, Set<String>> driver : wanted.entrySet()) {
            int limit = csiNode.attachLimits().getOrDefault(driver.getKey(), Integer.MAX_VALUE);
            int atMost = volumes.mostVolumesOn(node)
                    + attachments.size()
                    + driver.getValue().size();
            if (atMost > limit && exceeds(node, attachments, driver.getKey(), driver.getValue(), limit)) {
                return false;
            }
        }
        return true;
    }

    private boolean exceeds(int node, List<VolumeAttachment> attachments, String driver, Set<String> added, int limit) {
        Map<String, Set<String>> attached = new HashMap<>();
        for (Pod pod : volumes.podsOn(node)) {
            collect(pod, volumes.binder().mounts(pod), attached);
        }
        Set<String> all = attached.computeIfAbsent(driver, unused -> new HashSet<>());
        if (all.containsAll(added)) {
            return false;
        }
        all.addAll(added);
        // The volumes of pods that the simulation has removed are detached in time.
        Map<String, Set<String>> ofPods = new HashMap<>();
        for (Pod pod : view.occupancy().load(node).pods()) {
            collect(pod, volumes.binder().mounts(pod), ofPods);
        }
        for (VolumeAttachment attachment : attachments) {
            PersistentVolume volume =
                    view.find(ObjectKey.of(Kind.PERSISTENT_VOLUME, attachment.volumeName()), PersistentVolume.class);
            String identity = volume == null ? attachment.volumeName() : volume.identity();
            if (attachment.driver().equals(driver)
                    && !ofPods.getOrDefault(driver, Set.of()).contains(identity)) {
                all.add(identity);
            }
        }
        return all.size() > limit;
    }

    private static void collect(Pod pod, List<Mount> mounts, Map<String, Set<String>> byDriver) {
        for (Mount mount : mounts) {
            if (!mount.driver().isEmpty()) {
                byDriver.computeIfAbsent(mount.driver(), unused -> new HashSet<>())
                        .add(mount.identity(pod.namespace()));
            }
        }
        for (Volume volume : pod.spec().volumes()) {
            if (volume instanceof Volume.Disk disk && DISK_DRIVERS.containsKey(disk.type())) {
                byDriver.computeIfAbsent(DISK_DRIVERS.get(disk.type()), unused -> new HashSet<>())
                        .add(disk.id());
            }
        }
    }
}
