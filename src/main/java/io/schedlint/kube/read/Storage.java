package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.storage.ClaimSpec;
import io.schedlint.model.storage.CsiDriver;
import io.schedlint.model.storage.CsiNode;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.storage.StorageCapacity;
import io.schedlint.model.storage.StorageClass;
import io.schedlint.model.storage.VolumeAttachment;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads PersistentVolumeClaims, PersistentVolumes, StorageClasses and the CSI kinds. */
public final class Storage {
    private static final String BETA_CLASS = "volume.beta.kubernetes.io/storage-class";

    /** A field that schedlint adds to a volume in a snapshot. */
    private static final String HANDLE = "handleDigest";

    private static final String BINDING = "whether and where PersistentVolumeClaims bind";
    private static final String ATTACHING = "how many more volumes a node can attach";
    private static final String SPACE = "whether a storage driver has space";

    /** What {@link #claimSpec} reads. */
    public static final String CLAIM_FIELDS = "metadata{name annotations{" + BETA_CLASS + "}} "
            + "spec{storageClassName resources accessModes volumeMode volumeAttributesClassName selector volumeName} ";

    /** An in-tree plugin, and the CSI driver that replaced it. */
    private record Migration(String source, String provisioner, String driver, String zoneKey) {}

    private static final List<Migration> MIGRATIONS = List.of(
            new Migration(
                    "awsElasticBlockStore",
                    "kubernetes.io/aws-ebs",
                    "ebs.csi.aws.com",
                    "topology.ebs.csi.aws.com/zone"),
            new Migration("gcePersistentDisk", "kubernetes.io/gce-pd", "pd.csi.storage.gke.io", "topology.gke.io/zone"),
            new Migration(
                    "cinder",
                    "kubernetes.io/cinder",
                    "cinder.csi.openstack.org",
                    "topology.cinder.csi.openstack.org/zone"),
            new Migration(
                    "vsphereVolume",
                    "kubernetes.io/vsphere-volume",
                    "csi.vsphere.vmware.com",
                    "topology.csi.vmware.com/zone"),
            new Migration("azureDisk", "kubernetes.io/azure-disk", "disk.csi.azure.com", Labels.ZONE),
            new Migration("azureFile", "kubernetes.io/azure-file", "file.csi.azure.com", Labels.ZONE),
            new Migration("portworxVolume", "kubernetes.io/portworx-volume", "pxd.portworx.com", Labels.ZONE));

    private Storage() {}

    /** From a claim, or a template of one. */
    public static ClaimSpec claimSpec(Field claim) {
        Field spec = claim.get("spec");
        Field className = Metadata.annotation(claim, BETA_CLASS).or(spec.get("storageClassName"));
        return new ClaimSpec(
                className.isPresent() ? className.word() : null,
                spec.get("resources").get("requests").get("storage").quantity(),
                spec.get("accessModes").words(),
                spec.get("volumeMode").word("Filesystem"),
                spec.get("volumeAttributesClassName").word(),
                Selectors.labelSelector(spec.get("selector")),
                spec.get("volumeName").word());
    }

    private static final WatchedKind CLAIM = WatchedKind.namespaced(
                    Kind.PERSISTENT_VOLUME_CLAIM, "persistentvolumeclaims")
            .keeps(CLAIM_FIELDS + """
                    metadata{creationTimestamp deletionTimestamp
                    annotations{pv.kubernetes.io/bind-completed volume.kubernetes.io/selected-node}} status{phase}""")
            .unknownWithout(BINDING)
            .readBy((key, object, interner) -> claim(key, object));

    private static Claim claim(ObjectKey key, Field claim) {
        ClaimSpec spec = claimSpec(claim);
        return new Claim(
                key.namespace(),
                key.name(),
                spec,
                !spec.volumeName().isEmpty()
                        && Metadata.annotation(claim, "pv.kubernetes.io/bind-completed")
                                .isPresent(),
                claim.get("status").get("phase").text().equals("Lost"),
                Metadata.isDeleting(claim),
                Metadata.annotation(claim, "volume.kubernetes.io/selected-node").word(),
                Metadata.created(claim),
                null);
    }

    private static final WatchedKind VOLUME = WatchedKind.global(Kind.PERSISTENT_VOLUME, "persistentvolumes")
            .keeps("""
                    metadata{labels deletionTimestamp annotations{volume.beta.kubernetes.io/storage-class}}
                    spec{storageClassName capacity accessModes volumeMode volumeAttributesClassName nodeAffinity
                    claimRef{namespace name} csi{driver} awsElasticBlockStore{} gcePersistentDisk{} cinder{}
                    vsphereVolume{} azureDisk{} azureFile{} portworxVolume{}} status{phase} handleDigest""")
            .digests(() -> "spec{csi{volumeHandle}}")
            .saving(PersistentVolume.class, Storage::saveHandle)
            .unknownWithout(BINDING)
            .readBy(Storage::volume);

    private static PersistentVolume volume(ObjectKey key, Field volume, Interner interner) {
        Field spec = volume.get("spec");
        String driver = spec.get("csi").get("driver").word();
        List<NodeSelectorTerm> affinity =
                onLabelsOnly(Selectors.nodeSelector(spec.get("nodeAffinity").get("required")));
        for (Migration migration : MIGRATIONS) {
            if (spec.get(migration.source()).isPresent()) {
                driver = migration.driver();
                affinity = withTranslation(affinity, migration.zoneKey());
            }
        }
        Field claim = spec.get("claimRef");
        String handle = spec.node().at("/csi/volumeHandle").asText("");
        return new PersistentVolume(
                key.name(),
                interner.share(Metadata.labels(volume)),
                Metadata.annotation(volume, BETA_CLASS)
                        .or(spec.get("storageClassName"))
                        .word(),
                spec.get("capacity").get("storage").quantity(),
                spec.get("accessModes").words(),
                spec.get("volumeMode").word("Filesystem"),
                spec.get("volumeAttributesClassName").word(),
                interner.share(affinity),
                claim.isPresent()
                        ? new ObjectKey(
                                Kind.PERSISTENT_VOLUME_CLAIM,
                                claim.get("namespace").word(),
                                claim.get("name").text())
                        : null,
                !Metadata.isDeleting(volume)
                        && volume.get("status").get("phase").word("Available").equals("Available"),
                Set.of("Released", "Failed")
                        .contains(volume.get("status").get("phase").text()),
                driver,
                handle.isEmpty() ? volume.get(HANDLE).text() : Digest.of(handle));
    }

    /** Saves only a digest, because the volume handle itself may name an account. */
    private static void saveHandle(PersistentVolume volume, ObjectNode saved) {
        if (!volume.handle().isEmpty()) {
            saved.put(HANDLE, volume.handle());
        }
    }

    /** The scheduler matches volume affinity against a node without a name, so {@code matchFields} always match. */
    private static List<NodeSelectorTerm> onLabelsOnly(List<NodeSelectorTerm> terms) {
        return terms.stream()
                        .anyMatch(term ->
                                term.expressions().isEmpty() && !term.fields().isEmpty())
                ? List.of()
                : terms.stream()
                        .map(term -> new NodeSelectorTerm(term.expressions(), List.of()))
                        .toList();
    }

    /** Keeps both forms, because the scheduler translates only for nodes whose kubelet has migrated the plugin. */
    private static List<NodeSelectorTerm> withTranslation(List<NodeSelectorTerm> terms, String zoneKey) {
        Map<String, String> newKeys =
                Map.of(Labels.ZONE, zoneKey, Labels.BETA_ZONE, zoneKey, Labels.BETA_REGION, Labels.REGION);
        Set<NodeSelectorTerm> both = new LinkedHashSet<>(terms);
        for (NodeSelectorTerm term : terms) {
            List<Requirement> translated = term.expressions().stream()
                    .map(old ->
                            new Requirement(newKeys.getOrDefault(old.key(), old.key()), old.operator(), old.values()))
                    .toList();
            both.add(new NodeSelectorTerm(translated, term.fields()));
        }
        return List.copyOf(both);
    }

    private static final WatchedKind CLASS = WatchedKind.global(Kind.STORAGE_CLASS, "storageclasses")
            .keeps("""
                    metadata{creationTimestamp annotations{storageclass.kubernetes.io/is-default-class
                    storageclass.beta.kubernetes.io/is-default-class}} provisioner volumeBindingMode allowedTopologies""")
            .unknownWithout(BINDING)
            .readBy((key, object, interner) -> storageClass(key, object));

    private static StorageClass storageClass(ObjectKey key, Field storageClass) {
        String provisioner = storageClass.get("provisioner").word();
        for (Migration migration : MIGRATIONS) {
            if (migration.provisioner().equals(provisioner)) {
                provisioner = migration.driver();
            }
        }
        return new StorageClass(
                key.name(),
                provisioner,
                storageClass
                        .get("volumeBindingMode")
                        .oneOf("Immediate", "WaitForFirstConsumer")
                        .equals("WaitForFirstConsumer"),
                storageClass.get("allowedTopologies").list(Storage::topology),
                Metadata.annotation(storageClass, "storageclass.kubernetes.io/is-default-class")
                                .text()
                                .equals("true")
                        || Metadata.annotation(storageClass, "storageclass.beta.kubernetes.io/is-default-class")
                                .text()
                                .equals("true"),
                Metadata.created(storageClass));
    }

    private static NodeSelectorTerm topology(Field term) {
        List<Requirement> expressions = term.get("matchLabelExpressions")
                .list(entry -> new Requirement(
                        entry.get("key").word(),
                        Requirement.Operator.IN,
                        entry.get("values").words()));
        return new NodeSelectorTerm(expressions, List.of());
    }

    private static final WatchedKind CSI_NODE = WatchedKind.global(Kind.CSI_NODE, "csinodes")
            .keeps("spec{drivers{name allocatable}}")
            .unknownWithout(ATTACHING)
            .readBy(Storage::csiNode);

    private static CsiNode csiNode(ObjectKey key, Field node, Interner interner) {
        Map<String, Integer> limits = new HashMap<>();
        for (Field driver : node.get("spec").get("drivers").elements()) {
            limits.put(
                    driver.get("name").word(),
                    driver.get("allocatable").get("count").count(Integer.MAX_VALUE));
        }
        return new CsiNode(key.name(), interner.share(Map.copyOf(limits)));
    }

    private static final WatchedKind DRIVER = WatchedKind.global(Kind.CSI_DRIVER, "csidrivers")
            .keeps("spec{storageCapacity preventPodSchedulingIfMissing}")
            .unknownWithout(SPACE)
            .readBy((key, driver, interner) -> new CsiDriver(
                    key.name(),
                    driver.at("/spec/storageCapacity").flag(),
                    driver.at("/spec/preventPodSchedulingIfMissing").flag()));

    private static final WatchedKind CAPACITY = WatchedKind.namespaced(
                    Kind.CSI_STORAGE_CAPACITY, "csistoragecapacities")
            .keeps("storageClassName nodeTopology maximumVolumeSize capacity")
            .unknownWithout(SPACE)
            .readBy((key, object, interner) -> capacity(key, object));

    private static StorageCapacity capacity(ObjectKey key, Field capacity) {
        return new StorageCapacity(
                key,
                capacity.get("storageClassName").word(),
                Selectors.labelSelector(capacity.get("nodeTopology")),
                capacity.get("maximumVolumeSize").or(capacity.get("capacity")).quantity());
    }

    private static final WatchedKind ATTACHMENT = WatchedKind.global(Kind.VOLUME_ATTACHMENT, "volumeattachments")
            .keeps("spec{attacher nodeName source{persistentVolumeName}}")
            .unknownWithout(ATTACHING)
            .readBy((key, object, interner) -> attachment(key, object));

    private static VolumeAttachment attachment(ObjectKey key, Field attachment) {
        Field spec = attachment.get("spec");
        return new VolumeAttachment(
                key.name(),
                spec.get("attacher").word(),
                spec.get("nodeName").word(),
                spec.get("source").get("persistentVolumeName").word());
    }

    static final List<WatchedKind> KINDS = List.of(VOLUME, CLAIM, CLASS, CSI_NODE, DRIVER, CAPACITY, ATTACHMENT);
}
