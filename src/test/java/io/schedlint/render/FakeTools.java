package io.schedlint.render;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.zjsonpatch.JsonPatch;
import io.schedlint.advice.Advisor;
import io.schedlint.advice.release.Release;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.read.KindSet;
import io.schedlint.model.result.Judgement;
import io.schedlint.testing.Io;
import io.schedlint.testing.Scenario;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Stands in for {@code helm template} and {@code kubectl kustomize}, on real files. A chart has the one template
 * {@code templates/app.yaml}, whose only action is {@code toJson} of a value. A kustomization has resources, patches, replicas and a
 * name prefix. The integration tests run the real tools.
 */
public final class FakeTools extends ToolRunner {
    private static final Pattern ACTION = Pattern.compile("\\{\\{ toJson \\.Values\\.([\\w.]+) }}");
    private static final Scenario CLUSTER = Scenario.nodes("a disk=ssd; b disk=ssd");

    public FakeTools() {
        super(KindSet.BUILT_IN);
    }

    /** Judges against two nodes that have 4 CPUs and the label disk=ssd. */
    public static List<Judgement> judge(Bundle bundle) {
        Advisor.Options options = new Advisor.Options(Duration.ofMinutes(1), true, 3);
        return Release.judge(CLUSTER.view(), bundle.objects(), bundle.hooks(), options)
                .parts();
    }

    public static SourceTracer tracer(Source source) {
        Rendering rendering = source.render();
        return new SourceTracer(source, rendering, judge(rendering.bundle()), FakeTools::judge);
    }

    public static Path write(Path file, String text) {
        return Io.unchecked(() -> {
            Files.createDirectories(file.resolve("..").normalize());
            return Files.writeString(file, text);
        });
    }

    @Override
    public String run(List<String> command) {
        Path folder = Path.of(command.get(command.size() - 1));
        return command.get(0).equals("helm")
                ? template(folder, command)
                : build(folder).stream().map(Json::text).collect(Collectors.joining("\n---\n", "---\n", "\n"));
    }

    private static String template(Path chart, List<String> command) {
        JsonNode values = merged(yaml(chart.resolve("values.yaml")), userValues(command));
        if (command.stream().anyMatch(flag -> flag.startsWith("--show-only="))) {
            return "values: " + Base64.getEncoder().encodeToString(Json.bytes(values));
        }
        String text = ACTION.matcher(
                        SourceFiles.read(chart.resolve("templates/app.yaml")).text())
                .replaceAll(action -> {
                    JsonNode value = values.at("/" + action.group(1).replace('.', '/'));
                    return Matcher.quoteReplacement(value.isMissingNode() ? "null" : Json.text(value));
                });
        return Stream.of(text.split("---\n"))
                .map(document -> "---\n# Source: shop/templates/app.yaml\n" + document)
                .collect(Collectors.joining());
    }

    /** Takes one values file at most, which comes before the flags that set values. */
    private static JsonNode userValues(List<String> command) {
        JsonNode values = Json.NODES.objectNode();
        for (String argument : command) {
            String[] parts = argument.split("=", 3);
            if (parts[0].equals("--values")) {
                values = yaml(Path.of(parts[1].replace("\"", "")));
            } else if (parts[0].equals("--set") || parts[0].equals("--set-json")) {
                values = set(
                        values, parts[1], Documents.single(parts[2], argument).value());
            }
        }
        return values;
    }

    private static JsonNode set(JsonNode values, String name, JsonNode value) {
        List<String> path = List.of(name.replace("]", "").split("[.\\[]"));
        JsonNode changed = values;
        for (int depth = 1; depth < path.size(); depth++) {
            List<String> parent = path.subList(0, depth);
            if (Trees.isIndex(path.get(depth)) && !Trees.at(changed, parent).isArray()) {
                changed = Trees.with(changed, parent, Json.NODES.arrayNode());
            }
        }
        return Trees.with(changed, path, value);
    }

    private static List<JsonNode> build(Path folder) {
        JsonNode kustomization = yaml(folder.resolve("kustomization.yaml"));
        List<JsonNode> objects = new ArrayList<>();
        for (JsonNode resource : kustomization.path("resources")) {
            Path path = folder.resolve(resource.asText());
            objects.addAll(Files.isDirectory(path) ? build(path) : List.of(yaml(path)));
        }
        objects.replaceAll(object -> transformed(object, kustomization, folder));
        return objects;
    }

    private static JsonNode transformed(JsonNode original, JsonNode kustomization, Path folder) {
        String name = original.at("/metadata/name").asText();
        JsonNode object = original;
        for (JsonNode entry : kustomization.path("patches")) {
            JsonNode patch = entry.has("path")
                    ? yaml(folder.resolve(entry.path("path").asText()))
                    : Documents.single(entry.path("patch").asText(), "patch").value();
            if (entry.at("/target/name")
                    .asText(patch.at("/metadata/name").asText())
                    .equals(name)) {
                object = patch.isArray() ? JsonPatch.apply(patch, object) : merged(object, patch);
            }
        }
        for (JsonNode replicas : kustomization.path("replicas")) {
            if (replicas.path("name").asText().equals(name)) {
                object = Trees.with(object, List.of("spec", "replicas"), replicas.path("count"));
            }
        }
        String prefixed = kustomization.path("namePrefix").asText() + name;
        return Trees.with(object, List.of("metadata", "name"), Json.tree(prefixed));
    }

    /** As in a JSON Merge Patch: maps are merged, a null removes a key, and everything else is replaced. */
    private static JsonNode merged(JsonNode base, JsonNode patch) {
        if (!patch.isObject()) {
            return patch;
        }
        ObjectNode result = base instanceof ObjectNode map ? map.deepCopy() : Json.NODES.objectNode();
        for (String key : Trees.steps(patch)) {
            if (patch.path(key).isNull()) {
                result.remove(key);
            } else {
                result.set(key, merged(base.path(key), patch.path(key)));
            }
        }
        return result;
    }

    private static JsonNode yaml(Path file) {
        return Documents.single(SourceFiles.read(file).text(), file.toString()).value();
    }
}
