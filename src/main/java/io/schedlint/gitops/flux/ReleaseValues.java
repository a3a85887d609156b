package io.schedlint.gitops.flux;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.gitops.build.HelmBuild;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.build.UnseenValues;
import io.schedlint.gitops.controller.Catalog;
import io.schedlint.gitops.origin.Origin;
import io.schedlint.gitops.origin.Place;
import io.schedlint.gitops.origin.ValueParameter;
import io.schedlint.gitops.origin.ValuesLayer;
import io.schedlint.kube.manifest.Placeholders;
import io.schedlint.render.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The values of a HelmRelease: each entry of {@code valuesFrom} in turn, then {@code values}, then the entries with a {@code targetPath}. */
final class ReleaseValues {
    private static final String SECRET = "VALUE_FROM_A_SECRET";

    private final List<ValuesLayer> layers = new ArrayList<>();
    private final List<ValueParameter> parameters = new ArrayList<>();
    private UnseenValues unseen;

    /** @throws InputException if a value that may change the pods is not known */
    ReleaseValues(RenderedObject release, Catalog catalog) {
        unseen = release.unseen().inherited().and(new UnseenValues(Set.of(SECRET, Sops.VARIABLE), null, false, ""));
        for (JsonNode reference : release.spec().path("valuesFrom")) {
            add(reference, DataSource.find(reference, release.namespace(), catalog), release);
        }
        layers.add(
                ValuesLayer.of(release.spec().path("values"), release.origin().below("spec", "values")));
        // A higher layer may replace what is not known.
        JsonNode merged = layers.stream().map(ValuesLayer::values).reduce(Json.NODES.objectNode(), Trees::merged);
        for (ValueParameter parameter : parameters) {
            merged = Trees.with(
                    merged,
                    parameter.path().stream()
                            .filter(step -> !Trees.isIndex(step))
                            .toList(),
                    TextNode.valueOf(parameter.value()));
        }
        Placeholders.Found hidden = HiddenValues.firstThatMatters(merged, unseen.variables());
        if (hidden != null) {
            String why = switch (hidden.variable()) {
                case Sops.VARIABLE -> "is encrypted";
                case SECRET -> "comes from a Secret or ConfigMap that schedlint cannot read";
                default -> "contains ${" + hidden.variable() + "}, whose value is not known";
            };
            throw new InputException(
                    "its value %s %s, and may change the pods".formatted(String.join(".", hidden.path()), why));
        }
    }

    void addTo(HelmBuild build) {
        layers.forEach(build::add);
        parameters.forEach(build::add);
    }

    UnseenValues unseen() {
        return unseen;
    }

    private void add(JsonNode reference, DataSource source, RenderedObject release) {
        String key = reference.path("valuesKey").asText("values.yaml");
        String target = reference.path("targetPath").asText("");
        if (!source.hasOtherKeys() && !source.data().containsKey(key)) {
            if (!reference.path("optional").asBoolean()) {
                throw new InputException(source.title() + " has no key " + key + ", so Flux cannot install it");
            }
            unseen = unseen.and(
                    new UnseenValues(Set.of(), null, false, source.isAbsent() ? source.whyAbsenceIsNoProof() : ""));
            return;
        }
        RenderedObject holder = source.object();
        String value = source.data().getOrDefault(key, Optional.empty()).orElse(null);
        unseen = holder == null ? unseen : unseen.and(holder.unseen().inherited());
        // A fix would show the lines around its edit, so nothing is traced into a Secret.
        Origin origin = holder == null || source.isSecret()
                ? field -> new Place(
                        release.origin().find(List.of("spec", "valuesFrom")).line(), null, List.of())
                : holder.origin();
        if (!target.isEmpty()) {
            ValueParameter hidden =
                    new ValueParameter("--set-string", target, UnseenValues.placeholder(SECRET), origin);
            boolean isUsed = value != null
                    && !(source.isSecret()
                            && (HiddenValues.isPassedThrough(hidden.path(), "") || HiddenValues.isName(hidden.path())));
            parameters.add(
                    value != null && isUsed
                            ? parameter(
                                    target,
                                    value,
                                    reference.path("literal").asBoolean(),
                                    origin.below(source.fieldOf(key).toArray(String[]::new)))
                            : hidden);
            markConfidential(isUsed && source.isSecret());
        } else if (value == null) {
            throw new InputException("its values in %s %s"
                    .formatted(source.title(), holder == null ? "are not in the repository" : "are encrypted"));
        } else {
            JsonNode values = parse(value, source);
            layers.add(ValuesLayer.of(
                    source.isSecret() ? withoutSecrets(values) : values, origin.parsed(source.fieldOf(key), values)));
        }
    }

    private static ValueParameter parameter(String target, String value, boolean isLiteral, Origin origin) {
        if (isLiteral) {
            return new ValueParameter("--set-string", target, value.replaceAll("[\\\\,\\[\\]{}]", "\\\\$0"), origin);
        }
        return value.matches("(?s)'.*'|\".*\"")
                ? new ValueParameter("--set-string", target, value.replaceAll("^['\"]+|['\"]+$", ""), origin)
                : new ValueParameter("--set", target, value, origin);
    }

    private static JsonNode parse(String text, DataSource source) {
        try {
            return Sops.hide(ValuesLayer.parse(text, source.title()));
        } catch (InputException e) {
            throw source.isSecret() ? new InputException("the values in " + source.title() + " are not valid YAML") : e;
        }
    }

    /** A Secret's values are used only if they may change the pods. Otherwise the findings need not be withheld. */
    private JsonNode withoutSecrets(JsonNode values) {
        JsonNode masked = Trees.mapTexts(
                values, text -> TextNode.valueOf(text.isEmpty() ? "" : UnseenValues.placeholder(SECRET)), key -> key);
        boolean matters = hasOtherThanText(values) || HiddenValues.firstThatMatters(masked, Set.of(SECRET)) != null;
        if (HiddenValues.mayName(masked, Set.of(SECRET))) {
            throw new InputException(
                    "the names of its objects contain a value from a Secret, so schedlint cannot list them");
        }
        markConfidential(matters);
        return matters ? values : masked;
    }

    private static boolean hasOtherThanText(JsonNode tree) {
        return tree.isContainerNode()
                ? tree.valueStream().anyMatch(ReleaseValues::hasOtherThanText)
                : !tree.isTextual();
    }

    private void markConfidential(boolean isConfidential) {
        unseen = unseen.and(new UnseenValues(Set.of(), null, isConfidential, ""));
    }
}
