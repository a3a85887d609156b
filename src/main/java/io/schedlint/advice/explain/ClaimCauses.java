package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.Patching;
import io.schedlint.advice.cause.Remedy;
import io.schedlint.advice.words.NearMiss;
import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.filter.volume.Binder;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.result.Code;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.storage.ClaimSpec;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.storage.StorageClass;
import io.schedlint.model.workload.PatchOperation;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Explains a claim that is missing, or that gets no volume. */
final class ClaimCauses {
    private final Inquiry inquiry;
    private final ClusterView view;
    private final Mount mount;
    private final String claim;

    ClaimCauses(Inquiry inquiry, Mount mount) {
        this.inquiry = inquiry;
        this.mount = mount;
        view = inquiry.view();
        claim = "claim " + mount.claimName();
    }

    /** What stops the pod before any node is looked at. */
    static void explain(Inquiry inquiry) {
        for (Mount mount : inquiry.chain().volumes().mounts()) {
            ClaimCauses causes = new ClaimCauses(inquiry, mount);
            switch (mount.state()) {
                case MISSING -> causes.reportMissing();
                case LOST, VOLUME_MISSING ->
                    causes.report(
                            Code.CLAIM_MISSING,
                            " is bound to the volume "
                                    + mount.existingClaim().spec().volumeName() + ", which does not exist",
                            "restore the volume, or make the claim anew");
                case DELETING ->
                    causes.report(Code.CLAIM_MISSING, " is being deleted", "let it go, and make the claim anew");
                case STUCK -> causes.reportStuck();
                case PROVISIONING, DELAYED, BOUND -> {}
            }
        }
    }

    private void reportMissing() {
        List<String> names =
                view.list(Kind.PERSISTENT_VOLUME_CLAIM, inquiry.workload().namespace(), Claim.class).stream()
                        .map(Claim::name)
                        .toList();
        String meant = NearMiss.misspelt(mount.claimName(), names);
        inquiry.add(new Cause(
                Code.CLAIM_MISSING,
                Weight.PASSING,
                VolumeCauses.field(inquiry, mount),
                claim + " does not exist in namespace " + inquiry.workload().namespace(),
                meant == null ? "create it; the pod waits until then" : "did you mean " + meant + "?",
                remedies -> {
                    Patching patching = inquiry.patching();
                    for (int index = 0; meant != null && index < patching.size(inquiry.field("volumes")); index++) {
                        String name = inquiry.field("volumes/" + index + "/persistentVolumeClaim/claimName");
                        if (mount.claimName().equals(patching.at(name))) {
                            remedies.add(Remedy.repair(
                                    "mount the claim " + meant + " instead of " + mount.claimName(),
                                    inquiry.patching().set(name, meant).patch()));
                        }
                    }
                }));
    }

    private void reportStuck() {
        ClaimSpec spec = mount.existingClaim().spec();
        List<String> classes =
                view.storage().classes().stream().map(StorageClass::name).toList();
        StorageClass storageClass = mount.storageClass();
        if (!spec.volumeName().isEmpty()) {
            report(
                    Code.CLAIM_UNBOUND,
                    " names the volume " + spec.volumeName() + ", which is missing, taken or does not suit it",
                    "create or release that volume");
        } else if (storageClass == null
                && view.storage().unclaimed(mount.className()).isEmpty()) {
            String meant = spec.className() == null
                    ? (classes.size() == 1 ? classes.get(0) : null)
                    : NearMiss.among(mount.className(), classes);
            String problem = spec.className() == null
                    ? " names no storage class, and the cluster has no default one"
                    : mount.className().isEmpty()
                            ? " asks for a volume without a class, and none is free"
                            : " asks for the StorageClass " + mount.className() + ", which does not exist";
            String hint = classes.isEmpty()
                    ? "create a StorageClass, or a volume for it"
                    : meant != null && spec.className() != null
                            ? "did you mean " + meant + "?"
                            : "set storageClassName (there is " + Prose.list(classes)
                                    + "), or mark a class as the default";
            inquiry.add(new Cause(
                    Code.CLAIM_UNBOUND,
                    Weight.PASSING,
                    VolumeCauses.field(inquiry, mount),
                    claim + problem,
                    hint,
                    remedies -> chooseClass(meant, remedies)));
        } else if (storageClass != null && storageClass.provisions()) {
            report(
                    Code.CLAIM_UNBOUND,
                    " waits for " + storageClass.provisioner() + " to make its volume, and nothing shows that it will",
                    "StorageClass " + storageClass.name()
                            + " binds in Immediate mode: check that its provisioner runs, and read the claim's events");
        } else {
            reportNoVolume();
        }
    }

    /** Only a class that is known to work is offered. */
    private void chooseClass(@Nullable String name, List<Remedy> remedies) {
        StorageClass chosen =
                name == null ? null : view.find(ObjectKey.of(Kind.STORAGE_CLASS, name), StorageClass.class);
        String field = VolumeCauses.field(inquiry, mount);
        if (chosen != null && isTemplateOpenToChange() && (!chosen.provisions() || Binder.isServed(view, chosen))) {
            List<PatchOperation> patch = inquiry.patching()
                    .set(field + "/storageClassName", chosen.name())
                    .patch();
            String description = "take the volumes of " + mount.source().name() + " from StorageClass " + chosen.name();
            remedies.add(
                    mount.className().isEmpty()
                            ? Remedy.supply(description, patch)
                            : Remedy.repair(description, patch));
        }
    }

    void reportNoVolume() {
        ClaimSpec spec = mount.existingClaim().spec();
        List<PersistentVolume> free = inquiry.chain().volumes().binder().free(mount.className());
        PersistentVolume closest = free.stream()
                .max(Comparator.comparing((PersistentVolume volume) -> Binder.suits(volume, spec))
                        .thenComparing(PersistentVolume::size))
                .orElse(null);
        String className = mount.className().isEmpty() ? "no class" : "class " + mount.className();
        String problem = closest == null ? "none is free" : closest.name() + " " + mismatch(closest, spec);
        String field = VolumeCauses.field(inquiry, mount);
        inquiry.add(new Cause(
                Code.CLAIM_UNBOUND,
                Weight.PASSING,
                field,
                claim + " needs a hand-made volume of " + className + " with " + spec.size() + " and "
                        + String.join(", ", spec.accessModes()) + ", but " + problem,
                "create such a volume, or change the claim to suit one that exists",
                remedies -> {
                    if (closest != null && spec.size().exceeds(closest.size()) && isTemplateOpenToChange()) {
                        remedies.add(Remedy.concede(
                                "claim " + closest.size() + " instead of " + spec.size() + " for "
                                        + mount.source().name() + ", so each pod has less space",
                                inquiry.patching()
                                        .set(
                                                field + "/resources/requests/storage",
                                                closest.size().toString())
                                        .patch()));
                    }
                }));
    }

    /** Kubernetes refuses to change the claim templates of a StatefulSet that exists. */
    private boolean isTemplateOpenToChange() {
        return mount.isPerReplica()
                && mount.source() instanceof Volume.Claimed
                && inquiry.assessment().submission().previous() == null;
    }

    private static String mismatch(PersistentVolume volume, ClaimSpec claim) {
        if (claim.size().exceeds(volume.size())) {
            return "has only " + volume.size()
                    + (claim.size().binary() && !volume.size().binary() ? " (G is less than Gi)" : "");
        }
        if (!volume.accessModes().containsAll(claim.accessModes())) {
            return "lists only " + String.join(", ", volume.accessModes());
        }
        if (!volume.volumeMode().equals(claim.volumeMode())) {
            return "has the volumeMode " + volume.volumeMode();
        }
        return Binder.suits(volume, claim)
                ? "is on a node that the pod cannot use, or goes to another of its claims"
                : "does not match its selector or attributes class";
    }

    private void report(Code code, String problem, String hint) {
        inquiry.add(new Cause(code, Weight.PASSING, VolumeCauses.field(inquiry, mount), claim + problem, hint));
    }
}
