package io.schedlint.render.helm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.edit.UnsafeEditException;
import io.schedlint.render.RenderedWorkload;
import io.schedlint.render.Rendering;
import io.schedlint.render.Rewrite;
import io.schedlint.render.SourceFix;
import io.schedlint.render.Trees;
import io.schedlint.render.helm.CandidateValues.Candidate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks for the values that make one fix of one workload, by rendering the chart with each guess. */
final class ValueSearch {
    private static final int MOST_GUESSES = 6;

    private final Helm helm;
    private final JsonNode values;
    private final List<ValuesFile> supplied;
    private final CandidateValues candidates;
    private final RenderedWorkload workload;
    private final JsonNode fixed;
    /** The rendered fields that the values found so far must fix. */
    private final List<List<String>> settled = new ArrayList<>();

    ValueSearch(
            Helm helm,
            JsonNode values,
            List<ValuesFile> supplied,
            CandidateValues candidates,
            RenderedWorkload workload,
            JsonNode fixed) {
        this.helm = helm;
        this.values = values;
        this.supplied = supplied;
        this.candidates = candidates;
        this.workload = workload;
        this.fixed = fixed;
    }

    @Nullable
    SourceFix find(Predicate<Rendering> runs) {
        List<ValueOverride> exact = exact();
        if (exact != null) {
            return proved(exact, rendering -> shows(rendering, true) && runs.test(rendering));
        }
        return softened().stream()
                .map(settings -> proved(settings, runs))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The changes of values that are worth a trial, for a caller that writes and proves them itself. */
    List<List<ValueOverride>> guesses() {
        List<ValueOverride> exact = exact();
        return exact == null ? softened() : List.of(exact);
    }

    /** The values that make the workload render as it should; null if none were found. */
    private @Nullable List<ValueOverride> exact() {
        JsonNode changed = values;
        for (List<String> field : Trees.differences(workload.document(), fixed, true)) {
            if (settled.stream().noneMatch(done -> Trees.startsWith(field, done))) {
                changed = settle(field, changed);
            }
            if (changed == null) {
                return null;
            }
        }
        return fewest(ValueOverride.between(values, changed));
    }

    /** Drops overrides that a later one makes redundant, as when one container's values default to another's. */
    private List<ValueOverride> fewest(List<ValueOverride> settings) {
        List<ValueOverride> kept = settings;
        for (ValueOverride setting : settled.size() > 1 ? settings : List.<ValueOverride>of()) {
            List<ValueOverride> rest =
                    kept.stream().filter(other -> !other.equals(setting)).toList();
            kept = !rest.isEmpty() && takesEffect(rest) ? rest : kept;
        }
        return kept;
    }

    /** The values with one more field fixed; null if no guess worked. */
    private @Nullable JsonNode settle(List<String> field, JsonNode soFar) {
        if (!soFar.equals(values) && settles(field, ValueOverride.between(values, soFar))) {
            return soFar;
        }
        Set<List<ValueOverride>> guessed = new HashSet<>();
        for (Candidate candidate : candidates.of(field)) {
            JsonNode value = Trees.at(soFar, candidate.value());
            JsonNode before = Trees.at(workload.document(), candidate.field());
            JsonNode after = Trees.at(fixed, candidate.field());
            // An empty value may add to the template's content or replace a default. A string can often be a map too.
            for (JsonNode guess : Trees.isBlank(value) || value.isTextual()
                    ? List.of(carry(value, before, after), after)
                    : List.of(carry(value, before, after))) {
                JsonNode changed = Trees.with(soFar, candidate.value(), guess);
                List<ValueOverride> settings = ValueOverride.between(values, changed);
                if (changed.equals(soFar) || guessed.size() == MOST_GUESSES || !guessed.add(settings)) {
                    continue;
                }
                if (settles(candidate.field(), settings)) {
                    return changed;
                }
            }
        }
        return null;
    }

    private boolean settles(List<String> field, List<ValueOverride> settings) {
        settled.add(field);
        boolean works = takesEffect(settings);
        if (!works) {
            settled.remove(settled.size() - 1);
        }
        return works;
    }

    /** Renders once with {@code --set}, and again with {@code --set-json} if the first cannot express the values. */
    private boolean takesEffect(List<ValueOverride> settings) {
        Rendering set = helm.withFlags(flags("--set=", asSet(settings)));
        if (set != null && shows(set, false)) {
            return true;
        }
        if (set != null
                && settings.stream()
                        .allMatch(
                                setting -> !setting.value().isArray() && !ValueOverride.changesType(setting.value()))) {
            return false;
        }
        Rendering json = helm.withFlags(flags("--set-json=", asSetJson(settings)));
        return json != null && shows(json, false);
    }

    /** If the fix turns a required anti-affinity into a preferred one, the chart's "soft" preset works too. */
    private List<List<ValueOverride>> softened() {
        List<List<String>> changes = Trees.differences(workload.document(), fixed, true);
        if (!changes.stream().allMatch(field -> field.contains("podAntiAffinity"))) {
            return List.of();
        }
        return candidates.hardPresets(changes.get(0)).stream()
                .map(preset -> ValueOverride.between(values, Trees.with(values, preset, TextNode.valueOf("soft"))))
                .toList();
    }

    /** Verifies the exact flags and file text that the user will be given. */
    private @Nullable SourceFix proved(List<ValueOverride> settings, Predicate<Rendering> works) {
        Predicate<@Nullable Rendering> passes = rendering -> rendering != null && works.test(rendering);
        List<String> set = asSet(settings);
        List<String> json = List.of();
        if (!passes.test(helm.withFlags(flags("--set=", set)))) {
            set = List.of();
            json = passes.test(helm.withFlags(flags("--set-json=", asSetJson(settings)))) ? asSetJson(settings) : json;
        }
        String why = "there is no --values file to write it in";
        if (!supplied.isEmpty()) {
            ValuesFile last = supplied.get(supplied.size() - 1);
            boolean overridden =
                    settings.stream().anyMatch(setting -> helm.isSetByFlag(ValueOverride.name(values, setting.path())));
            why = overridden
                    ? "a --set overrides " + last.file().name()
                    : "setting the value in " + last.file().name() + " does not make the workload run";
            try {
                for (boolean masks : List.of(false, true)) {
                    String text = last.with(settings, masks);
                    if (passes.test(helm.withLastValues(text))) {
                        return new SourceFix(set, json, List.of(new Rewrite(last.file(), text)), "", null, List.of());
                    }
                }
            } catch (UnsafeEditException | InputException e) {
                why = last.file().name() + " cannot be edited safely: " + e.getMessage();
            }
        }
        return set.isEmpty() && json.isEmpty() ? null : new SourceFix(set, json, List.of(), why, null, List.of());
    }

    /** @param strictly a null that Helm left in a map does not count as absent: the API server may read it as "" */
    private boolean shows(Rendering rendering, boolean strictly) {
        JsonNode document = rendering.counterpart(workload);
        return !document.isMissingNode()
                && settled.stream().allMatch(field -> Trees.alike(Trees.at(document, field), Trees.at(fixed, field)))
                && !(strictly
                        && Trees.differences(fixed, document, true).stream()
                                .anyMatch(field -> isLeftNull(document, field)));
    }

    private boolean isLeftNull(JsonNode document, List<String> field) {
        return Trees.at(document, field).isNull()
                && Trees.at(workload.document(), field).isTextual();
    }

    /** Applies the wanted change of the rendered field to its value. The template may have added to the value. */
    private static JsonNode carry(JsonNode value, JsonNode before, JsonNode after) {
        if (value.isTextual() && !Trees.isBlank(value) && before.isContainerNode()) {
            return inText(value.asText(), before, after);
        }
        if (before.isArray() && after.isArray() && value.size() != before.size()) {
            ArrayNode list = Json.NODES.arrayNode();
            value.valueStream()
                    .filter(item -> !holds(before, item) || holds(after, item))
                    .forEach(list::add);
            after.valueStream().filter(item -> !holds(before, item)).forEach(list::add);
            return list;
        }
        JsonNode changed = value;
        for (List<String> path : Trees.differences(before, after, true)) {
            changed = Trees.with(changed, path, Trees.at(after, path));
        }
        return changed;
    }

    /** Some charts take YAML as a string, to pass it through {@code tpl}. A scalar in it can still be replaced. */
    private static JsonNode inText(String text, JsonNode before, JsonNode after) {
        String changed = text;
        for (List<String> path : Trees.differences(before, after, true)) {
            JsonNode old = Trees.at(before, path);
            JsonNode wanted = Trees.at(after, path);
            if (old.isValueNode() && wanted.isValueNode()) {
                changed = changed.replaceAll(
                        "(?<![\\w./-])" + Pattern.quote(old.asText()) + "(?![\\w./:-])",
                        Matcher.quoteReplacement(wanted.asText()));
            }
        }
        return TextNode.valueOf(changed);
    }

    private static boolean holds(JsonNode list, JsonNode item) {
        return list.valueStream().anyMatch(other -> Trees.alike(item, other));
    }

    private List<String> asSet(List<ValueOverride> settings) {
        List<String> arguments = new ArrayList<>();
        for (ValueOverride setting : settings) {
            JsonNode written = Json.NODES.missingNode();
            for (ValuesFile file : supplied) {
                written = file.at(setting.path()).isMissingNode() ? written : file.at(setting.path());
            }
            arguments.addAll(setting.asSet(written));
        }
        return arguments;
    }

    /** A key of the user's own files can be removed only by replacing the map that holds it. */
    private List<String> asSetJson(List<ValueOverride> settings) {
        JsonNode changed = values;
        List<List<String>> paths = new ArrayList<>();
        for (ValueOverride setting : settings) {
            List<String> path = setting.path();
            changed = Trees.with(changed, path, setting.value());
            paths.add(setting.value().isMissingNode() && path.size() > 1 ? path.subList(0, path.size() - 1) : path);
        }
        JsonNode all = changed;
        return paths.stream()
                .distinct()
                .filter(path ->
                        paths.stream().noneMatch(other -> other.size() < path.size() && Trees.startsWith(path, other)))
                .map(path -> new ValueOverride(path, Trees.at(all, path)).asSetJson())
                .toList();
    }

    private static List<String> flags(String flag, List<String> arguments) {
        return arguments.stream().map(argument -> flag + argument).toList();
    }
}
