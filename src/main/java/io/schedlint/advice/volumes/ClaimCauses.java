package io.schedlint.advice.volumes;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.filter.volume.Binder;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.NearMiss;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Fix;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.storage.ClaimRefusal;
import io.schedlint.model.storage.ClaimSpec;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.storage.StorageClass;
import io.schedlint.model.workload.PatchBuilder;
import io.schedlint.model.workload.PatchOperation;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Explains a PersistentVolumeClaim that is missing or gets no volume, which stops the pod on every node. */
public final class ClaimCauses {
    private final Evidence evidence;
    private final ClusterView view;
    private final Mount mount;
    private final String field;

    public ClaimCauses(Evidence evidence, Mount mount) {
        this.evidence = evidence;
        this.mount = mount;
        view = evidence.view();
        int index = evidence.workload().template().claims().stream()
                .map(Volume::name)
                .toList()
                .indexOf(mount.source().name());
        field = index >= 0 ? evidence.workload().source().claims() + "/" + index + "/spec" : evidence.field("volumes");
    }

    public static List<Cause> explain(Evidence evidence) {
        return evidence.chain().volumes().mounts().stream()
                .map(mount -> new ClaimCauses(evidence, mount).explain())
                .filter(Objects::nonNull)
                .toList();
    }

    /** A cause whose message starts with the claim's name, and that points to its volume or claim template. */
    public Cause cause(Code code, String problem) {
        // The name that an operator will give the claim is not known.
        boolean isNameless = mount.isPerReplica() && evidence.workload().operated() != null;
        return Cause.of(code, field)
                .saying((isNameless
                                ? "each pod's PersistentVolumeClaim for "
                                        + mount.source().name()
                                : "PersistentVolumeClaim " + mount.claimName())
                        + " " + problem);
    }

    private @Nullable Cause explain() {
        return switch (mount.state()) {
            case MISSING ->
                evidence.view()
                                                .find(
                                                        new ObjectKey(
                                                                Kind.PERSISTENT_VOLUME_CLAIM,
                                                                evidence.workload()
                                                                        .namespace(),
                                                                mount.claimName()),
                                                        ClusterObject.class)
                                        instanceof Claim refused
                                && refused.refusal() != null
                        ? cause(Code.CLAIM_MISSING, "will not be created: " + describe(refused.refusal()))
                                .hint("change the claim, or raise that limit")
                        : missing();
            case LOST, VOLUME_MISSING ->
                cause(
                                Code.CLAIM_MISSING,
                                "is bound to the volume %s, which does not exist".formatted(spec().volumeName()))
                        .hint("restore the volume, or delete the claim and create it again");
            case DELETING ->
                cause(Code.CLAIM_MISSING, "is being deleted")
                        .hint("wait until the claim is gone, then create it again");
            case STUCK -> stuck();
            case PROVISIONING, DELAYED, BOUND -> null;
        };
    }

    private static String describe(ClaimRefusal refusal) {
        if (refusal.type() == ClaimRefusal.Type.ABOVE_QUOTA) {
            return "ResourceQuota %s allows %s %s, and this claim would bring the total to %s"
                    .formatted(refusal.policy(), refusal.resource(), refusal.allowed(), refusal.actual());
        }
        String edge = refusal.type() == ClaimRefusal.Type.BELOW_LIMIT_RANGE ? "least" : "most";
        return "it asks for %s, but LimitRange %s allows at %s %s"
                .formatted(refusal.actual(), refusal.policy(), edge, refusal.allowed());
    }

    private Cause missing() {
        String namespace = evidence.workload().namespace();
        String name = mount.claimName();
        String meant = NearMiss.misspelt(
                name,
                view.list(Kind.PERSISTENT_VOLUME_CLAIM, namespace, Claim.class).stream()
                        .map(Claim::name)
                        .toList());
        return cause(Code.CLAIM_MISSING, "does not exist in namespace " + namespace)
                .hint(Prose.didYouMean(meant, "create the claim; the pod waits until then"))
                .curedBy(fix -> {
                    for (int index = 0; meant != null && index < fix.patch().size(field); index++) {
                        String written = field + "/" + index + "/persistentVolumeClaim/claimName";
                        if (name.equals(fix.patch().at(written))) {
                            fix.repair(
                                    "mount the PersistentVolumeClaim " + meant + " instead of " + name,
                                    fix.patch().set(written, meant));
                        }
                    }
                });
    }

    /** The cause for a pod that sets nodeName, and so skips the scheduler. */
    public Cause onNamedNode() {
        String node = evidence.rules().nodeName();
        String named = evidence.field("nodeName");
        if (mount.state() == Mount.State.DELAYED) {
            return cause(
                            Code.CLAIM_UNBOUND,
                            "waits for the scheduler to choose a node, but a pod with a nodeName skips the scheduler")
                    .hint("let the scheduler place the pod", "")
                    .curedBy(fix -> fix.repair(
                            "select %s=%s instead of the nodeName".formatted(Labels.HOSTNAME, hostname(node)),
                            fix.patch()
                                    .remove(named)
                                    .set(
                                            evidence.field("nodeSelector") + PatchOperation.step(Labels.HOSTNAME),
                                            hostname(node))));
        }
        return Objects.requireNonNullElseGet(
                explain(),
                () -> cause(
                                Code.VOLUME_TOPOLOGY,
                                "has a volume that cannot be mounted on " + node + ", the node that the pod names")
                        .hint("let the scheduler place the pod", "")
                        .curedBy(fix -> fix.concede(
                                "remove nodeName",
                                "the scheduler chooses the node",
                                fix.patch().remove(named))));
    }

    private String hostname(String node) {
        return view.nodes().node(view.nodes().number(node)).labels().getOrDefault(Labels.HOSTNAME, node);
    }

    /** The cause for a claim whose StorageClass will not provision a volume. */
    Cause obstacle() {
        return unlessMeantForVolume(ofDriver());
    }

    private Cause ofDriver() {
        String driver = mount.driver();
        return mount.obstacle() == Mount.Obstacle.DRIVER_MISSING
                ? cause(
                                Code.DRIVER_MISSING,
                                "uses StorageClass %s, but no node has registered its driver %s"
                                        .formatted(mount.className(), driver))
                        .hint("install that driver, or use another class")
                : cause(
                                Code.CLAIM_UNBOUND,
                                "asks for ReadWriteMany, but %s of StorageClass %s provisions block disks, whose filesystem only one node can mount"
                                        .formatted(driver, mount.className()))
                        .hint(
                                "use a StorageClass for shared file storage, or use ReadWriteOnce with all pods on one node");
    }

    private Cause ofNamedVolume(String name) {
        PersistentVolume volume = view.find(ObjectKey.of(Kind.PERSISTENT_VOLUME, name), PersistentVolume.class);
        if (volume == null) {
            return cause(Code.CLAIM_UNBOUND, "names the volume " + name + ", which does not exist")
                    .hint("create the PersistentVolume, or correct volumeName");
        }
        if (volume.released()) {
            return released(volume);
        }
        if (volume.claimRef() != null
                || (volume.className().equals(mount.className()) && Binder.suits(volume, spec()))) {
            return cause(
                            Code.CLAIM_UNBOUND,
                            "has the volumeName " + name
                                    + ", but another claim takes that volume, and a volume binds to only one claim")
                    .hint("give each claim a volume of its own, or mount one claim in all pods");
        }
        if (Binder.suits(volume, spec()) && hasDefaultClass()) {
            return ofDefaultClass("names the volume " + name, volume);
        }
        String problem = Binder.suits(volume, spec())
                ? "has the storage class " + Prose.value(volume.className()) + " instead of "
                        + Prose.value(mount.className())
                : mismatch(volume, spec());
        return cause(Code.CLAIM_UNBOUND, "names the volume " + name + ", which " + problem)
                .hint("change the claim or the volume so that they match");
    }

    /** A stored claim does not show who wrote its class, so the default one counts as given by admission. */
    private boolean hasDefaultClass() {
        StorageClass given = mount.storageClass();
        return given != null
                && given.isDefault()
                && (spec().className() == null || mount.existingClaim().created() != null);
    }

    /** @param opening says how the volume is meant for the claim */
    private Cause ofDefaultClass(String opening, PersistentVolume volume) {
        String wanted = volume.className();
        String setting = "set storageClassName: " + Prose.value(wanted);
        Claim claim = mount.existingClaim();
        boolean isStored = claim.created() != null;
        String action = isStored
                ? "delete PersistentVolumeClaim %s, since its class cannot be changed, and %s when you create it again"
                        .formatted(claim.name(), setting)
                : setting
                        + (mount.isPerReplica()
                                ? " in the volume claim template "
                                        + mount.source().name()
                                : " in PersistentVolumeClaim " + claim.name());
        String given = isStored
                ? "the claim has the default class %s, which is given to any claim without a storageClassName"
                : "the claim has no storageClassName, and so is given the default class %s";
        return cause(
                        Code.CLAIM_UNBOUND,
                        "%s, which has %s, but %s"
                                .formatted(
                                        opening,
                                        wanted.isEmpty() ? "no class" : "the class " + wanted,
                                        given.formatted(mount.className())))
                .hint(action)
                .curedBy(fix -> {
                    if (!isStored && isTemplateOpenToChange()) {
                        fix.repair(action, fix.patch().set(field + "/storageClassName", wanted));
                    } else if (!mount.isPerReplica()) {
                        fix.rewrite(
                                Fix.Rank.REPAIR,
                                action,
                                "",
                                unused -> Claim.fresh(claim.namespace(), claim.name(), spec().withClass(wanted)));
                    }
                });
    }

    private Cause released(PersistentVolume volume) {
        return cause(
                        Code.CLAIM_UNBOUND,
                        "cannot bind to the volume " + volume.name()
                                + ", which is Released and still reserved for an earlier claim")
                .hint("remove spec.claimRef from the volume, which keeps its data")
                .curedBy(fix ->
                        fix.store("remove spec.claimRef from the volume " + volume.name(), unused -> volume.freed()));
    }

    private Cause stuck() {
        StorageClass storageClass = mount.storageClass();
        if (!spec().volumeName().isEmpty()) {
            return ofNamedVolume(spec().volumeName());
        }
        if (mount.obstacle() != Mount.Obstacle.NONE) {
            return obstacle();
        }
        if (storageClass == null
                && view.storage().reservedFor(mount.existingClaim().key()) == null
                && view.storage().unclaimed(mount.className()).isEmpty()) {
            return noClass();
        }
        if (storageClass == null || !storageClass.provisions()) {
            return noVolume();
        }
        return unlessMeantForVolume(cause(
                        Code.CLAIM_UNBOUND,
                        "waits for %s to provision its volume, and there is no sign that it will"
                                .formatted(storageClass.provisioner()))
                .hint("StorageClass " + storageClass.name()
                        + " binds in Immediate mode: check that its provisioner runs, and read the claim's events"));
    }

    /** If the default class gives the claim no volume, a free one without a class that suits it was probably meant. */
    private Cause unlessMeantForVolume(Cause otherwise) {
        return !hasDefaultClass()
                ? otherwise
                : view.storage().unclaimed("").stream()
                        .filter(volume -> Binder.suits(volume, spec()))
                        .findFirst()
                        .map(volume -> ofDefaultClass("gets no volume; it could use " + volume.name(), volume))
                        .orElse(otherwise);
    }

    private Cause noClass() {
        List<String> classes =
                view.storage().classes().stream().map(StorageClass::name).toList();
        boolean isUnnamed = spec().className() == null;
        String meant =
                isUnnamed ? (classes.size() == 1 ? classes.get(0) : null) : NearMiss.among(mount.className(), classes);
        String problem = isUnnamed
                ? "names no storage class, and the cluster has no default one"
                : mount.className().isEmpty()
                        ? "asks for a volume without a class, and none is free"
                        : "asks for the StorageClass " + mount.className() + ", which does not exist";
        String hint = classes.isEmpty()
                ? "create a StorageClass, or a PersistentVolume for the claim"
                : "choose a storageClassName (the cluster has " + Prose.list(classes)
                        + "), or mark a class as the default";
        return cause(Code.CLAIM_UNBOUND, problem)
                .hint(Prose.didYouMean(isUnnamed ? null : meant, hint))
                .curedBy(fix -> chooseClass(meant, fix));
    }

    /** Only a class that is known to work is offered. */
    private void chooseClass(@Nullable String name, Remedies fix) {
        StorageClass chosen =
                name == null ? null : view.find(ObjectKey.of(Kind.STORAGE_CLASS, name), StorageClass.class);
        if (chosen != null && isTemplateOpenToChange() && (!chosen.provisions() || Binder.isServed(view, chosen))) {
            PatchBuilder patch = fix.patch().set(field + "/storageClassName", chosen.name());
            String action = "use StorageClass " + chosen.name() + " for the volume claim template "
                    + mount.source().name();
            if (mount.className().isEmpty()) {
                fix.supply(action, "", patch);
            } else {
                fix.repair(action, patch);
            }
        }
    }

    Cause noVolume() {
        PersistentVolume reserved =
                view.storage().reservedFor(mount.existingClaim().key());
        if (reserved != null && reserved.released()) {
            return released(reserved);
        }
        ClaimSpec spec = spec();
        PersistentVolume closest = evidence.chain().volumes().binder().free(mount.className()).stream()
                .max(Comparator.comparing((PersistentVolume volume) -> Binder.suits(volume, spec))
                        .thenComparing(PersistentVolume::size))
                .orElse(null);
        String className = mount.className().isEmpty() ? "no class" : "class " + mount.className();
        String need = "%s, %s, %s".formatted(className, spec.size(), String.join(", ", spec.accessModes()));
        String problem = closest == null ? "none is free" : closest.name() + " " + mismatch(closest, spec);
        return unlessMeantForVolume(cause(
                        Code.CLAIM_UNBOUND,
                        "needs a manually created PersistentVolume (%s), but %s".formatted(need, problem))
                .hint("change the claim to match an existing volume", "create such a volume")
                .curedBy(fix -> {
                    if (closest != null && spec.size().exceeds(closest.size()) && isTemplateOpenToChange()) {
                        String size = closest.size().toString();
                        fix.concede(
                                "request %s instead of %s for the volume claim template %s"
                                        .formatted(
                                                size,
                                                spec.size(),
                                                mount.source().name()),
                                "each pod has less space",
                                fix.patch().set(field + "/resources/requests/storage", size));
                    }
                }));
    }

    private ClaimSpec spec() {
        return mount.existingClaim().spec();
    }

    /** Kubernetes refuses to change the claim templates of a StatefulSet that exists. */
    private boolean isTemplateOpenToChange() {
        return mount.isPerReplica()
                && mount.source() instanceof Volume.Claimed
                && evidence.assessment().submission().previous() == null;
    }

    private static String mismatch(PersistentVolume volume, ClaimSpec claim) {
        if (claim.size().exceeds(volume.size())) {
            return "has only " + volume.size()
                    + (claim.size().binary() && !volume.size().binary() ? " (G is less than Gi)" : "");
        }
        if (!volume.accessModes().containsAll(claim.accessModes())) {
            return "supports only " + String.join(", ", volume.accessModes());
        }
        if (!volume.volumeMode().equals(claim.volumeMode())) {
            return "has the volumeMode " + volume.volumeMode();
        }
        return Binder.suits(volume, claim)
                ? "is on a node that the pod cannot use, or is taken by another of the pod's claims"
                : "does not match the claim's selector or attributes class";
    }
}
