package io.schedlint.gitops.flux;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.document.json.Json;
import io.schedlint.gitops.build.KustomizeBuild;
import io.schedlint.gitops.build.Manifests;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.build.UnseenValues;
import io.schedlint.gitops.controller.Controller;
import io.schedlint.gitops.controller.RenderContext;
import io.schedlint.gitops.controller.SyncPolicy;
import io.schedlint.gitops.files.ConfinedTree;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Installer;
import io.schedlint.render.kustomize.KustomizeInputs;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Flux's kustomize-controller. */
public final class KustomizationController implements Controller {
    private static final String MARK = "kustomize.toolkit.fluxcd.io/";

    /** What a folder without a kustomization consists of: its YAML files at any depth, and the subfolders that have one. */
    public static List<Path> scan(ConfinedTree files, Path folder, SourceIgnore ignore, Predicate<Path> enters) {
        return files.walk(folder, entry -> KustomizeInputs.fileIn(files, entry) == null && enters.test(entry)).stream()
                .filter(entry -> {
                    Path file = files.isFolder(entry) ? KustomizeInputs.fileIn(files, entry) : entry;
                    return file != null
                            && file.toString().matches(".*(\\.ya?ml|/Kustomization)")
                            && !ignore.excludes(file);
                })
                .toList();
    }

    @Override
    public Manifests render(RenderedObject installer, RenderContext context) {
        FluxSpecs.requireKnown(
                installer,
                Set.of("patches", "postBuild", "commonMetadata", "images", "healthChecks", "healthCheckExprs"));
        JsonNode spec = installer.spec();
        FluxSources.Artifact source =
                new FluxSources(context).files(FluxSources.keyOf(spec.path("sourceRef"), installer.namespace()));
        ConfinedTree files = source.files();
        Path folder = files.requireFolder(files.fromRoot(spec.path("path").asText("")));
        boolean hasFile = KustomizeInputs.fileIn(files, folder) != null;
        KustomizeBuild build = new KustomizeBuild(
                files, folder, hasFile ? KustomizeInputs.read(files, folder) : Json.NODES.objectNode());
        if (!hasFile) {
            scan(files, folder, new SourceIgnore(files, source.ignore()), entry -> true)
                    .forEach(entry -> build.append("resources", TextNode.valueOf("./" + folder.relativize(entry))));
        }
        build.set("namespace", spec.path("targetNamespace"));
        build.set("namePrefix", spec.path("namePrefix"));
        build.set("nameSuffix", spec.path("nameSuffix"));
        build.addPatchesAndComponents(spec, installer.origin().below("spec"));
        spec.path("images").forEach(image -> build.merge("images", image));

        PostBuild variables = new PostBuild(installer, context.catalog());
        UnseenValues inherited = new UnseenValues(Set.of(Sops.VARIABLE), null, false, "")
                .and(new UnseenValues(
                        installer.unseen().variables(), null, installer.unseen().isConfidential(), ""));
        return build.run(context.builder(), "default", installer.origin()::definition)
                .map(object -> object.with(Sops.hide(object.document()), object.origin(), inherited))
                .map(variables::substitute)
                .map(object -> FluxSpecs.withCommonMetadata(object, installer));
    }

    @Override
    public SyncPolicy policy(RenderedObject installer) {
        JsonNode spec = installer.spec();
        boolean prunes = spec.path("prune").asBoolean();
        boolean isSuspended = spec.path("suspend").asBoolean();
        String deletion = installer.text("/spec/deletionPolicy", "MirrorPrune");
        List<ObjectKey> healthChecks = spec.path("healthChecks")
                .valueStream()
                .map(check -> new ObjectKey(
                        new Kind(
                                WatchedKinds.groupOf(check.path("apiVersion").asText("apps/v1")),
                                check.path("kind").asText()),
                        check.path("namespace").asText(installer.namespace()),
                        check.path("name").asText()))
                .toList();
        return new SyncPolicy(
                Installer.Tool.KUSTOMIZE,
                FluxSpecs.destination(installer),
                isSuspended,
                prunes,
                !isSuspended && (deletion.equals("MirrorPrune") ? prunes : !deletion.equals("Orphan")),
                spec.path("force").asBoolean(),
                spec.path("wait").asBoolean(),
                healthChecks,
                FluxSpecs.dependsOn(installer));
    }

    @Override
    public Treatment treatment(RenderedObject object) {
        boolean isSkipped = object.isMarked(MARK + "reconcile", "disabled") || object.isMarked(MARK + "ssa", "Ignore");
        return new Treatment(
                !isSkipped,
                object.isMarked(MARK + "ssa", "IfNotPresent"),
                !isSkipped && !object.isMarked(MARK + "prune", "disabled"));
    }
}
