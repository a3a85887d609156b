package io.schedlint.gitops;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.json.InvalidFieldException;
import io.schedlint.document.json.Json;
import io.schedlint.edit.TreeEdit;
import io.schedlint.gitops.InstallerRun.Target;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.controller.Controller;
import io.schedlint.gitops.controller.SyncPolicy;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.kube.manifest.ManifestLocation;
import io.schedlint.kube.manifest.Placeholders;
import io.schedlint.kube.read.KindSet;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.Installer;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import io.schedlint.render.Coverage;
import io.schedlint.render.Inventory;
import io.schedlint.render.NothingRenderedException;
import io.schedlint.render.Rendering;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Puts the objects of all installers together as one release. What could not be rendered is an entry under its installer's name. */
final class RepositoryRendering {
    private static final int MOST_REASONS = 5;
    private static final int LONGEST_REASON = 600;

    private final ClusterView cluster;
    private final Bundle bundle;
    private final IdentityHashMap<ManifestLocation, RenderedObject> objects = new IdentityHashMap<>();
    private final Map<ObjectKey, Inventory.Installation> installations = new LinkedHashMap<>();
    private final Set<ObjectKey> keys = new HashSet<>();
    private final Set<ObjectKey> confidential = new HashSet<>();
    private final List<String> notRendered = new ArrayList<>();
    private final Set<String> otherDestinations = new TreeSet<>();
    private int rendered;
    private int suspended;
    private int otherClusters;

    RepositoryRendering(EntryPoint entry, List<InstallerRun> runs, ClusterView cluster, KindSet kinds) {
        this.cluster = cluster;
        this.bundle = new Bundle(kinds, "default");
        Installer unnamed = Installer.unnamed(Installer.Tool.KUSTOMIZE);
        entry.applied().stream()
                .filter(object -> !Installer.KINDS.contains(object.kind()))
                .forEach(object -> add(object, unnamed, false));
        InstallerOrder order = new InstallerOrder(runs);
        runs.forEach(run -> add(run, order.awaitedBy(run)));
    }

    /** @throws NothingRenderedException if there is something to judge, and no workload of it was rendered */
    Rendering rendering() {
        Rendering rendering = Rendering.of(
                bundle,
                new Inventory(installations, keys),
                new Coverage(rendered, notRendered.size(), suspended, otherClusters),
                confidential);
        if (rendering.workloads().size() == notRendered.size() && !notRendered.isEmpty()) {
            throw new NothingRenderedException("no workload could be rendered: "
                    + String.join("; ", notRendered.subList(0, Math.min(MOST_REASONS, notRendered.size())))
                    + (notRendered.size() > MOST_REASONS
                            ? "; and " + (notRendered.size() - MOST_REASONS) + " more"
                            : ""));
        }
        if (rendering.workloads().isEmpty() && otherClusters > 0) {
            throw new NothingRenderedException("no workload is deployed to this cluster; set --destination to one of: "
                    + String.join(", ", otherDestinations));
        }
        return rendering;
    }

    /** The object behind an entry of the bundle. */
    RenderedObject objectAt(ManifestLocation location) {
        return Objects.requireNonNull(objects.get(location));
    }

    private void add(InstallerRun run, Set<ObjectKey> awaited) {
        SyncPolicy policy = run.policy();
        List<String> omissions = new ArrayList<>(run.manifests().omissions());
        Set<ObjectKey> prunable = new HashSet<>();
        for (RenderedObject object : run.manifests().objects()) {
            boolean isInstaller = Installer.KINDS.contains(object.kind());
            if (run.target() != Target.JUDGED_CLUSTER && !isInstaller) {
                continue;
            }
            ObjectKey key = bundle.keyOf(object.document(), object.defaultNamespace());
            Controller.Treatment treatment = run.controller().treatment(object);
            keys.add(key);
            if (treatment.isPrunable()) {
                prunable.add(key);
            }
            boolean isLeftAlone = treatment.isOnlyCreated() && cluster.find(key, ClusterObject.class) != null;
            if (treatment.isApplied() && !isLeftAlone && !isInstaller) {
                Installer installer = new Installer(
                        run.key(),
                        policy.tool(),
                        policy.waits(),
                        awaited,
                        object.unseen().optional());
                try {
                    add(object, installer, policy.forces());
                } catch (InvalidFieldException e) {
                    boolean maySay =
                            !object.unseen().isConfidential() && object.unseen().withSecrets() == null;
                    omissions.add("its " + object.title() + " is not valid" + (maySay ? ": " + e.getMessage() : ""));
                }
            }
        }
        InstallerRun parent = run.parent();
        installations.put(
                run.key(),
                new Inventory.Installation(
                        parent == null ? null : parent.key(),
                        omissions.isEmpty(),
                        run.isActive() && policy.prunes(),
                        policy.cascades(),
                        prunable));
        count(run, omissions);
    }

    private void count(InstallerRun run, List<String> omissions) {
        RenderedObject installer = run.installer();
        boolean leadsHere = run.target() == Target.ARGO_CD_CLUSTER
                && (run.manifests().objects().stream().anyMatch(EntryPoint::isOfArgoCd)
                        || (!omissions.isEmpty()
                                && installer
                                        .text("/spec/destination/namespace", installer.namespace())
                                        .equals(installer.namespace())));
        if (run.target() != Target.JUDGED_CLUSTER && !leadsHere) {
            otherClusters++;
            otherDestinations.add(
                    run.policy().destination().isEmpty()
                            ? "in-cluster"
                            : run.policy().destination());
        } else if (run.policy().isSuspended()) {
            suspended++;
        } else if (omissions.isEmpty()) {
            rendered++;
        } else {
            String reason =
                    omissions.get(0) + (omissions.size() > 1 ? " (and " + (omissions.size() - 1) + " more)" : "");
            addNotRendered(
                    installer, reason.length() > LONGEST_REASON ? reason.substring(0, LONGEST_REASON) + "..." : reason);
        }
    }

    /** The entry has nothing of the installer but its name, since its values may be secret. */
    private void addNotRendered(RenderedObject installer, String reason) {
        notRendered.add(installer.title() + ": " + reason);
        ObjectNode stub = Json.NODES
                .objectNode()
                .put("apiVersion", installer.text("/apiVersion", ""))
                .put("kind", installer.kind().title());
        stub.putObject("metadata")
                .put("name", installer.name().isEmpty() ? "(unnamed)" : installer.name())
                .put("namespace", installer.namespace());
        stub.putObject("spec");
        Unmodelled why = new Unmodelled("", reason, Unmodelled.Reach.EVERYTHING);
        bundle.addRendered(
                stub,
                installer.namespace(),
                Installer.unnamed(Installer.Tool.KUSTOMIZE),
                read -> entry(((Workload) read).with(why), installer.with(stub)));
    }

    private void add(RenderedObject given, Installer installer, boolean forces) {
        RenderedObject filled = given.withSecrets();
        boolean needsSecrets = given.unseen().withSecrets() != null
                && filled.key().equals(given.key())
                && !Placeholders.in(given.document()).equals(Placeholders.in(filled.document()));
        RenderedObject object = needsSecrets ? filled : given;
        bundle.addRendered(object.document(), object.defaultNamespace(), installer, read -> {
            if (object.unseen().isConfidential()) {
                confidential.add(read.key());
            }
            return entry(
                    forces && read instanceof Workload workload
                            ? workload.ignoring(Set.of(Code.IMMUTABLE_FIELD.title()))
                            : read,
                    object);
        });
    }

    private Bundle.Entry entry(ClusterObject read, RenderedObject object) {
        String text = TreeEdit.yaml(object.document());
        ManifestLocation location = new ManifestLocation(
                new ManifestFile("<rendered>", null, text + "\n"), 0, text.length(), 1, 1, object.template());
        objects.put(location, object);
        return new Bundle.Entry(read, location);
    }
}
