package io.schedlint.gitops.argo;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.gitops.build.Manifests;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.build.UnseenValues;
import io.schedlint.gitops.controller.Controller;
import io.schedlint.gitops.controller.RenderContext;
import io.schedlint.gitops.controller.SyncPolicy;
import io.schedlint.gitops.origin.Place;
import io.schedlint.kube.manifest.Placeholders;
import io.schedlint.model.workload.Hook;
import io.schedlint.model.workload.Installer;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trees;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Argo CD's application controller. */
public final class ApplicationController implements Controller {
    /** An Application's destination, with the cluster that Argo CD runs in as the empty string. */
    public static String cluster(String nameOrUrl) {
        String cluster = nameOrUrl.replaceFirst("/+$", "").replaceFirst(":443$", "");
        return cluster.matches("in-cluster|https://kubernetes\\.default(\\.svc(\\.cluster\\.local)?)?") ? "" : cluster;
    }

    public static List<ApplicationSource> sources(RenderedObject application) {
        JsonNode spec = application.spec();
        if (spec.path("sources").isEmpty()) {
            return List.of(
                    spec.has("sourceHydrator")
                            ? ApplicationSource.at(application, "spec", "sourceHydrator", "drySource")
                            : ApplicationSource.at(application, "spec", "source"));
        }
        return Trees.steps(spec.path("sources")).stream()
                .map(index -> ApplicationSource.at(application, "spec", "sources", index))
                .toList();
    }

    @Override
    public Manifests render(RenderedObject application, RenderContext context) {
        Placeholders.all(application.spec()).stream()
                .filter(application::lacks)
                .findFirst()
                .ifPresent(variable -> {
                    throw new InputException(
                            "it contains ${%s}, whose value is not known".formatted(variable.variable()));
                });
        Manifests all = Manifests.join(sources(application).stream()
                .map(source -> source.render(context))
                .toList());
        // Of two equal objects the later source's wins. Hooks may share a generateName.
        Map<Object, RenderedObject> objects = new LinkedHashMap<>();
        managedNamespace(application).ifPresent(namespace -> objects.put(namespace.key(), namespace));
        all.objects().forEach(object -> objects.put(object.name().isEmpty() ? objects.size() : object.key(), object));
        UnseenValues unseen = application.unseen().inherited();
        return new Manifests(List.copyOf(objects.values()), all.omissions())
                .map(object -> object.with(object.document(), object.origin(), unseen));
    }

    /** The labels that Argo CD gives the destination's namespace, such as a Pod Security level. */
    private static Optional<RenderedObject> managedNamespace(RenderedObject application) {
        JsonNode metadata = application.spec().at("/syncPolicy/managedNamespaceMetadata");
        if (!metadata.isObject() || !hasOption(application, "CreateNamespace=true")) {
            return Optional.empty();
        }
        String name = ApplicationSource.namespace(application);
        Map<String, String> first = Map.of(Hook.ARGO_CD, "PreSync", Hook.WAVE, "-999999999");
        JsonNode namespace = Trees.merged(
                Json.NODES
                        .objectNode()
                        .put("apiVersion", "v1")
                        .put("kind", "Namespace")
                        .set("metadata", metadata),
                Json.tree(Map.of("metadata", Map.of("name", name, "annotations", first))));
        SourceLine line = application
                .origin()
                .find(List.of("spec", "syncPolicy", "managedNamespaceMetadata"))
                .line();
        return Optional.of(new RenderedObject(namespace, name, field -> new Place(line, null, List.of())));
    }

    @Override
    public SyncPolicy policy(RenderedObject application) {
        JsonNode automated = application.spec().at("/syncPolicy/automated");
        return new SyncPolicy(
                Installer.Tool.ARGO_CD,
                cluster(application.text("/spec/destination/server", application.text("/spec/destination/name", ""))),
                application.isMarked("argocd.argoproj.io/skip-reconcile", "true"),
                automated.path("prune").asBoolean()
                        && automated.path("enabled").asBoolean(true)
                        && !hasOption(application, "Prune=false"),
                application
                        .document()
                        .at("/metadata/finalizers")
                        .valueStream()
                        .anyMatch(name -> name.asText().startsWith(ApplicationSetController.FINALIZER)),
                hasOption(application, "Force=true"),
                true,
                List.of(),
                List.of());
    }

    @Override
    public Treatment treatment(RenderedObject object) {
        JsonNode annotations = object.document().at("/metadata/annotations");
        boolean isKept = annotations
                        .path("argocd.argoproj.io/sync-options")
                        .asText()
                        .matches(".*\\b(Prune|Delete)=(false|confirm).*")
                || annotations.has(Hook.ARGO_CD)
                || annotations.has(Hook.HELM);
        return new Treatment(!annotations.path(Hook.ARGO_CD).asText().equals("Skip"), false, !isKept);
    }

    private static boolean hasOption(RenderedObject application, String option) {
        return application
                .spec()
                .at("/syncPolicy/syncOptions")
                .valueStream()
                .anyMatch(each -> each.asText().equals(option));
    }
}
