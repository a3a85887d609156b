package io.schedlint.filter.volume;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.StorageIndex;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Effort;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.storage.ClaimSpec;
import io.schedlint.model.storage.CsiDriver;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.storage.StorageCapacity;
import io.schedlint.model.storage.StorageClass;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds claims as the volume controller would, and remembers the volumes that a simulation has used up. */
public final class Binder {
    /** A provisioner that has not created the volume by then is assumed to be stuck. */
    private static final Duration PROVISION_TIME = Duration.ofMinutes(2);

    private final ClusterView view;
    private final Map<ObjectKey, PersistentVolume> assumed = new LinkedHashMap<>();
    private final Map<ObjectKey, Claim> claims = new HashMap<>();
    /** Each taken volume's name, with how many volumes were taken before it. */
    private final Map<String, Integer> takenVolumes = new HashMap<>();

    private final Map<Map.Entry<String, Quantity>, NodeSet> spacious = new HashMap<>();

    Binder(ClusterView view) {
        this.view = view;
    }

    /** Whether a volume is of the size and modes that a claim asks for, wherever it is. */
    public static boolean suits(PersistentVolume volume, ClaimSpec claim) {
        Effort.spend(2);
        return !claim.size().exceeds(volume.size())
                && volume.volumeMode().equals(claim.volumeMode())
                && volume.attributesClass().equals(claim.attributesClass())
                && volume.accessModes().containsAll(claim.accessModes())
                && (claim.selector() == null || claim.selector().matches(volume.labels()));
    }

    /** Whether anything shows that a class's provisioner is installed. */
    public static boolean isServed(ClusterView view, StorageClass storageClass) {
        String driver = storageClass.provisioner();
        return storageClass.provisions()
                && (view.find(ObjectKey.of(Kind.CSI_DRIVER, driver), CsiDriver.class) != null
                        || view.storage().hasBoundVolumeOf(storageClass.name()));
    }

    /** The claims that the simulation has bound, and their volumes, as objects for the next view. */
    public List<ClusterObject> bindings() {
        List<ClusterObject> objects = new ArrayList<>();
        assumed.forEach((key, volume) -> {
            Claim claim = Objects.requireNonNull(claims.get(key));
            objects.add(volume.boundTo(key));
            objects.add(claim.boundTo(volume.name()));
        });
        return objects;
    }

    /** The volumes of a class that no claim has, smallest first. */
    public List<PersistentVolume> free(String className) {
        return view.storage().unclaimed(className).stream()
                .filter(volume -> !takenVolumes.containsKey(volume.name()))
                .toList();
    }

    /** Copies the bindings of an earlier simulation. */
    public void inherit(Binder earlier) {
        assumed.putAll(earlier.assumed);
        claims.putAll(earlier.claims);
        earlier.takenVolumes.keySet().forEach(this::take);
        Effort.spend(4L * assumed.size());
    }

    List<Mount> mounts(Pod pod) {
        List<Mount> mounts = new ArrayList<>();
        Set<String> names = new HashSet<>();
        Set<String> chosen = new HashSet<>();
        for (Volume volume : pod.spec().volumes()) {
            if (volume instanceof Volume.Claimed claimed && names.add(claimed.claimName())) {
                mounts.add(mount(volume, pod.namespace(), claimed.claimName(), claimed.template(), chosen));
            } else if (volume instanceof Volume.Ephemeral ephemeral) {
                mounts.add(mount(volume, pod.namespace(), pod.name() + "-" + volume.name(), ephemeral.spec(), chosen));
            }
        }
        return mounts;
    }

    void bind(Claim claim, PersistentVolume volume) {
        assumed.put(claim.key(), volume);
        claims.put(claim.key(), claim);
        take(volume.name());
    }

    private void take(String volume) {
        takenVolumes.putIfAbsent(volume, takenVolumes.size());
    }

    /** The volumes that could be bound to a claim now. */
    CandidateVolumes supply(Claim claim, String className) {
        PersistentVolume reserved = reserved(claim);
        if (reserved != null) {
            return CandidateVolumes.of(List.of(reserved));
        }
        int takenSoFar = takenVolumes.size();
        StorageIndex storage = view.storage();
        return new CandidateVolumes(
                volume -> suits(volume, claim.spec())
                        && takenVolumes.getOrDefault(volume.name(), takenSoFar) >= takenSoFar,
                node -> storage.unclaimedNear(className, node));
    }

    /** The nodes for which a class's driver reports this much space. Cached, as there may be a report for each node. */
    NodeSet withSpace(String className, Quantity size) {
        return spacious.computeIfAbsent(
                Map.entry(className, size),
                unused -> NodeSet.union(view.storage().capacities(className).stream()
                        .filter(capacity -> !size.exceeds(capacity.largestVolume()))
                        .map(StorageCapacity::nodeTopology)
                        .filter(Objects::nonNull)
                        .map(topology -> view.nodes().matchingAll(topology.requirements()))
                        .toList()));
    }

    /** The volume that is pre-bound to the claim, which then binds no other. */
    private @Nullable PersistentVolume reserved(Claim claim) {
        PersistentVolume reserved = view.storage().reservedFor(claim.key());
        return reserved != null && !reserved.released() && !claim.spec().size().exceeds(reserved.size())
                ? reserved
                : null;
    }

    private Mount mount(
            Volume source, String namespace, String name, @Nullable ClaimSpec template, Set<String> chosen) {
        Claim claim = view.find(new ObjectKey(Kind.PERSISTENT_VOLUME_CLAIM, namespace, name), Claim.class);
        if (claim == null ? template == null : claim.refusal() != null) {
            return new Mount(source, name, Mount.State.MISSING, null, "", null, null, Mount.Obstacle.NONE);
        }
        claim = claim != null ? claim : Claim.fresh(namespace, name, Objects.requireNonNull(template));
        String className = view.storage().classOf(claim.spec());
        StorageClass storageClass = view.find(ObjectKey.of(Kind.STORAGE_CLASS, className), StorageClass.class);
        boolean isDelayed = storageClass != null
                && storageClass.waitsForConsumer()
                && claim.spec().volumeName().isEmpty();
        PersistentVolume volume = assumed.get(claim.key());
        if (volume == null && claim.bound()) {
            volume = namedVolume(claim);
        } else if (volume == null && !isDelayed && !view.isIdle()) {
            // On the idle view a better volume may yet appear, so no choice is made for the claim.
            volume = bindAtOnce(claim, className, chosen);
        }
        Mount.Obstacle obstacle =
                volume == null && storageClass != null ? obstacle(storageClass, claim.spec()) : Mount.Obstacle.NONE;
        Mount.State state = state(claim, obstacle == Mount.Obstacle.NONE ? storageClass : null, volume, isDelayed);
        return new Mount(source, name, state, claim, className, storageClass, volume, obstacle);
    }

    private Mount.Obstacle obstacle(StorageClass storageClass, ClaimSpec claim) {
        String driver = storageClass.provisioner();
        // Only CSI drivers register on nodes.
        boolean isCsi = driver.contains("csi")
                || driver.equals("pxd.portworx.com")
                || view.find(ObjectKey.of(Kind.CSI_DRIVER, driver), CsiDriver.class) != null;
        if (storageClass.cannotShare(claim)) {
            return Mount.Obstacle.CANNOT_SHARE;
        }
        return isCsi && view.storage().isOnNoNode(driver) ? Mount.Obstacle.DRIVER_MISSING : Mount.Obstacle.NONE;
    }

    private Mount.State state(
            Claim claim, @Nullable StorageClass storageClass, @Nullable PersistentVolume volume, boolean isDelayed) {
        if (claim.lost() || claim.deleting()) {
            return claim.lost() ? Mount.State.LOST : Mount.State.DELETING;
        }
        if (volume != null) {
            return Mount.State.BOUND;
        }
        if (claim.bound()) {
            return Mount.State.VOLUME_MISSING;
        }
        if (isDelayed) {
            return Mount.State.DELAYED;
        }
        boolean isRecent = claim.created() == null
                || view.moment().isSurelyBefore(claim.created().plus(PROVISION_TIME));
        boolean isComing =
                storageClass != null && claim.spec().volumeName().isEmpty() && isRecent && isServed(view, storageClass);
        return isComing ? Mount.State.PROVISIONING : Mount.State.STUCK;
    }

    private @Nullable PersistentVolume bindAtOnce(Claim claim, String className, Set<String> chosen) {
        if (claim.spec().volumeName().isEmpty()) {
            PersistentVolume reserved = reserved(claim);
            Stream<PersistentVolume> candidates = reserved != null
                    ? Stream.of(reserved)
                    : view.storage().unclaimed(className).stream()
                            .filter(volume -> suits(volume, claim.spec()) && !takenVolumes.containsKey(volume.name()));
            return candidates
                    .filter(volume -> chosen.add(volume.name()))
                    .findFirst()
                    .orElse(null);
        }
        PersistentVolume named = namedVolume(claim);
        if (named == null || named.claimRef() != null) {
            return named != null && !named.released() && claim.key().equals(named.claimRef()) ? named : null;
        }
        return named.className().equals(className)
                        && suits(named, claim.spec())
                        && !takenVolumes.containsKey(named.name())
                        && chosen.add(named.name())
                ? named
                : null;
    }

    private @Nullable PersistentVolume namedVolume(Claim claim) {
        return view.find(ObjectKey.of(Kind.PERSISTENT_VOLUME, claim.spec().volumeName()), PersistentVolume.class);
    }
}
