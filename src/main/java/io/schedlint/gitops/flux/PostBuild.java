package io.schedlint.gitops.flux;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.build.UnseenValues;
import io.schedlint.gitops.controller.Catalog;
import io.schedlint.gitops.origin.Place;
import io.schedlint.gitops.origin.SubstitutedOrigin;
import io.schedlint.kube.manifest.Placeholders;
import io.schedlint.model.workload.Installer;
import io.schedlint.render.Trees;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The variables of one Kustomization. A later source wins, and {@code substitute} beats them all. */
final class PostBuild {
    /** @param value null if it cannot be read */
    private record Variable(@Nullable String value, boolean isSecret, Supplier<Place> place) {}

    private final Map<String, Variable> variables = new HashMap<>();
    private final Set<String> afterAbsentSource = new HashSet<>();
    private final boolean isAlways;
    /** A source whose keys are not known may define anything that no later one does. */
    private boolean mayDefineOthers;

    private String absentSource = "";

    PostBuild(RenderedObject kustomization, Catalog catalog) {
        JsonNode spec = kustomization.spec().path("postBuild");
        isAlways = spec.path("substituteStrategy").asText().equals("Always");
        for (JsonNode reference : spec.path("substituteFrom")) {
            DataSource source = DataSource.find(reference, kustomization.namespace(), catalog);
            if (source.hasOtherKeys()) {
                variables.clear();
                mayDefineOthers = true;
            } else if (source.isAbsent()) {
                afterAbsentSource.clear();
                absentSource = source.whyAbsenceIsNoProof();
            }
            RenderedObject holder = Objects.requireNonNullElse(source.object(), kustomization);
            source.data()
                    .forEach((name, value) ->
                            define(name, value.orElse(null), source.isSecret(), holder, source.fieldOf(name)));
        }
        spec.path("substitute")
                .properties()
                .forEach(field -> define(
                        field.getKey(),
                        field.getValue().asText(""),
                        false,
                        kustomization,
                        List.of("spec", "postBuild", "substitute", field.getKey())));
    }

    private void define(
            String name, @Nullable String value, boolean isSecret, RenderedObject holder, List<String> field) {
        boolean isKnown = value != null
                && Placeholders.all(TextNode.valueOf(value)).stream().noneMatch(holder::lacks);
        variables.put(
                name,
                new Variable(
                        value != null && isKnown ? value.replace("\n", "") : null,
                        isSecret || holder.unseen().isConfidential(),
                        () -> holder.origin().find(field)));
        afterAbsentSource.add(name);
    }

    RenderedObject substitute(RenderedObject object) {
        if (object.isMarked("kustomize.toolkit.fluxcd.io/substitute", "disabled")
                || !Trees.anyText(object.document(), text -> text.contains("$"))) {
            return object;
        }
        List<Placeholders.Found> used = Placeholders.all(object.document());
        if (variables.isEmpty() && !isAlways && !mayDefineOthers && absentSource.isEmpty()) {
            return object;
        }
        // With no variable at all, Flux fills in no defaults either. That depends on the cluster if a source is
        // optional.
        Envsubst open = new Envsubst(scope(false, variables.isEmpty() && !isAlways));
        JsonNode document = open.fill(object.document());
        boolean usesSecrets = open.left().stream()
                .map(variables::get)
                .anyMatch(variable -> variable != null && variable.value != null && variable.isSecret);
        boolean mayBeOverridden = (Installer.KINDS.contains(object.kind()) ? used : Placeholders.in(object.document()))
                .stream().anyMatch(variable -> !afterAbsentSource.contains(variable.variable()));
        UnseenValues unseen = new UnseenValues(
                open.left(),
                usesSecrets ? new Envsubst(scope(true, false)).fill(object.document()) : null,
                false,
                mayBeOverridden ? absentSource : "");
        return object.with(
                document,
                new SubstitutedOrigin(object.origin(), Placeholders.PATTERN, this::definition),
                object.unseen().and(unseen));
    }

    private @Nullable Place definition(String name) {
        Variable variable = variables.get(name);
        return variable == null || variable.value == null || variable.isSecret ? null : variable.place.get();
    }

    private Envsubst.Scope scope(boolean withSecrets, boolean hidesAll) {
        return new Envsubst.Scope() {
            @Override
            public @Nullable String value(String name) {
                Variable variable = variables.get(name);
                return variable == null || (variable.isSecret && !withSecrets) ? null : variable.value;
            }

            @Override
            public boolean isHidden(String name) {
                return variables.containsKey(name) ? value(name) == null : mayDefineOthers || hidesAll;
            }
        };
    }
}
