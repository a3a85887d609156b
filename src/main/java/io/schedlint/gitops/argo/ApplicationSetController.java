package io.schedlint.gitops.argo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.gitops.build.Manifests;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.controller.Controller;
import io.schedlint.gitops.controller.RenderContext;
import io.schedlint.gitops.controller.SyncPolicy;
import io.schedlint.gitops.origin.Origin;
import io.schedlint.gitops.origin.SubstitutedOrigin;
import io.schedlint.gitops.origin.ValuesLayer;
import io.schedlint.model.workload.Installer;
import io.schedlint.render.MissingToolException;
import io.schedlint.render.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Argo CD's ApplicationSet controller, which fills its template once for each set of parameters. */
public final class ApplicationSetController implements Controller {
    static final String FINALIZER = "resources-finalizer.argocd.argoproj.io";

    private static final Pattern PARAMETER = Pattern.compile("\\{\\{\\s*\\.?([\\w.-]+)\\s*}}");

    @Override
    public Manifests render(RenderedObject set, RenderContext context) {
        ApplicationGenerators generators = new ApplicationGenerators(set.spec(), context);
        List<Manifests> parts = new ArrayList<>();
        for (String index : Trees.steps(set.spec().path("generators"))) {
            try {
                parts.add(Manifests.of(generators
                        .generate(
                                set.spec().at("/generators/" + index),
                                set.origin().below("spec", "generators", index))
                        .stream()
                        .map(parameters -> application(set, parameters, generators))
                        .toList()));
            } catch (MissingToolException e) {
                throw e;
            } catch (InputException e) {
                parts.add(Manifests.none(String.valueOf(e.getMessage())));
            }
        }
        return Manifests.join(parts);
    }

    private static RenderedObject application(
            RenderedObject set, GeneratedParameters parameters, ApplicationGenerators generators) {
        JsonNode application = generators.fill(overlay(set.spec().path("template"), parameters.template()), parameters);
        if (set.spec().path("templatePatch").isTextual()) {
            String patch = generators
                    .fill(set.spec().path("templatePatch"), parameters)
                    .asText();
            application = Trees.merged(application, ValuesLayer.parse(patch, "templatePatch"));
        }
        ObjectNode fixed = Json.NODES
                .objectNode()
                .put("apiVersion", "argoproj.io/v1alpha1")
                .put("kind", "Application");
        fixed.putObject("metadata").put("namespace", set.namespace());
        if (!set.spec().at("/syncPolicy/preserveResourcesOnDeletion").asBoolean()
                && application.at("/metadata/finalizers").isEmpty()) {
            fixed.withObject("/metadata").putArray("finalizers").add(FINALIZER);
        }
        Origin origin = new SubstitutedOrigin(set.origin().below("spec", "template"), PARAMETER, parameters::place);
        return set.with(Trees.merged(application, fixed), origin, set.unseen().inherited());
    }

    /** A generator's template must name the required fields, and leaves them empty where it does not mean to set them. */
    private static JsonNode overlay(JsonNode template, JsonNode override) {
        if (!override.isObject()) {
            return Trees.isBlank(override) ? template : override;
        }
        JsonNode result = template;
        for (String key : Trees.steps(override)) {
            result = Trees.with(result, List.of(key), overlay(template.path(key), override.path(key)));
        }
        return result;
    }

    @Override
    public SyncPolicy policy(RenderedObject set) {
        boolean deletes = !set.text("/spec/syncPolicy/applicationsSync", "").matches("create-(only|update)");
        return new SyncPolicy(
                Installer.Tool.KUSTOMIZE, "", false, deletes, deletes, false, false, List.of(), List.of());
    }
}
