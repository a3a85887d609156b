package io.schedlint.gitops.argo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.gitops.build.Builder;
import io.schedlint.gitops.build.ChartFiles;
import io.schedlint.gitops.build.HelmBuild;
import io.schedlint.gitops.files.ConfinedTree;
import io.schedlint.gitops.files.CopiedTree;
import io.schedlint.gitops.origin.Origin;
import io.schedlint.gitops.origin.Place;
import io.schedlint.gitops.origin.ValuesLayer;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trees;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Evaluates the Go templates of an ApplicationSet. Helm has the same language and functions, so it does all but plain lookups. */
final class GoTemplates {
    private static final Pattern LOOKUP =
            Pattern.compile("\\{\\{\\s*(normalize\\s+)?((?:\\.\\w+)+)\\s*(\\|\\s*normalize\\s*)?}}");

    private final Builder builder;
    private final boolean refusesMissingKeys;

    GoTemplates(Builder builder, boolean refusesMissingKeys) {
        this.builder = builder;
        this.refusesMissingKeys = refusesMissingKeys;
    }

    /** A valid name for an object. */
    static String normalize(String name) {
        String valid = name.toLowerCase(Locale.ROOT).replaceAll("[^-a-z0-9.]", "-");
        return valid.substring(0, Math.min(253, valid.length())).replaceAll("^[-.]+|[-.]+$", "");
    }

    /** Fills each string and key of a tree by itself, as Argo CD does. */
    JsonNode fill(JsonNode template, JsonNode parameters) {
        Map<String, String> filled = new HashMap<>();
        Set<String> forHelm = new LinkedHashSet<>();
        Trees.anyText(template, text -> {
            String simple = text.contains("{{") ? lookUp(text, parameters) : text;
            if (simple == null) {
                forHelm.add(text);
            } else {
                filled.put(text, simple);
            }
            return false;
        });
        if (!forHelm.isEmpty()) {
            Iterator<JsonNode> results = evaluate(forHelm, parameters).elements();
            forHelm.forEach(text -> filled.put(text, results.next().asText()));
        }
        return Trees.mapTexts(
                template, text -> TextNode.valueOf(filled.get(text)), key -> filled.getOrDefault(key, key));
    }

    /** Null unless the text has only lookups of values that exist. */
    private @Nullable String lookUp(String text, JsonNode parameters) {
        if (LOOKUP.matcher(text).replaceAll("").contains("{{")) {
            return null;
        }
        return LOOKUP.matcher(text).replaceAll(match -> {
            JsonNode value = parameters.at(match.group(2).replace('.', '/'));
            if (value.isMissingNode() && refusesMissingKeys) {
                throw new InputException(
                        "its template reads " + match.group(2) + ", which the generator does not provide");
            }
            String found = value.isMissingNode() ? "<no value>" : value.asText();
            return Matcher.quoteReplacement(
                    match.group(1) == null && match.group(3) == null ? found : normalize(found));
        });
    }

    private JsonNode evaluate(Set<String> texts, JsonNode parameters) {
        CopiedTree files = new CopiedTree("the ApplicationSet's template");
        files.write(Path.of("/Chart.yaml"), "{apiVersion: v2, name: template, version: 1.0.0}");
        files.write(Path.of("/templates/results.yaml"), """
                apiVersion: v1
                kind: Results
                results:
                {{- range .Values.texts }}
                - {{ tpl . $.Values.parameters | toJson }}
                {{- end }}
                """);
        HelmBuild build = new HelmBuild(ChartFiles.in(files, ConfinedTree.ROOT), "template", "default");
        Origin none = field -> new Place(new SourceLine("", null, 1, "", false), null, List.of());
        build.add(ValuesLayer.of(
                Json.NODES
                        .objectNode()
                        .<ObjectNode>set("texts", Json.tree(texts))
                        .set("parameters", parameters),
                none));
        return build.run(builder, none, true).objects().get(0).document().path("results");
    }
}
