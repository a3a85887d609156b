package io.schedlint.render.helm;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.render.RenderedWorkload;
import io.schedlint.render.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Guesses which Helm values produce a workload's field. Each guess costs a render, so the likeliest come first. */
final class CandidateValues {
    /**
     * @param value the path among the values
     * @param field the path of what it would be rendered as: the field asked for, or one that holds it
     */
    record Candidate(List<String> value, List<String> field, int score) {}

    private static final Pattern REFERENCE = Pattern.compile("\\.Values((?:\\.\\w+)+)");
    private static final Pattern SUBCHART = Pattern.compile("/charts/([^/]+)");
    private static final Set<String> STRUCTURE = Set.of("spec", "template", "jobTemplate", "metadata", "containers");
    private static final Map<String, List<String>> USUAL_NAMES = Map.of(
            "replicas", List.of("replica"),
            "storageClassName", List.of("storageclass"),
            "storage", List.of("size"),
            "claimName", List.of("existingclaim"),
            "accessModes", List.of("accessmode"),
            "serviceAccountName", List.of("serviceaccount"));

    private final JsonNode values;
    private final RenderedWorkload workload;
    private final List<ValuesFile> supplied;
    private final List<String> subchart;
    private final Set<List<String>> referenced = new LinkedHashSet<>();
    private final Set<List<String>> paths = new LinkedHashSet<>();

    /** @param template the text that the workload was rendered from, if it is available */
    CandidateValues(JsonNode values, List<ValuesFile> supplied, RenderedWorkload workload, String template) {
        this.values = values;
        this.supplied = supplied;
        this.workload = workload;
        this.subchart = SUBCHART.matcher(workload.origin().template())
                .results()
                .map(match -> match.group(1))
                .toList();
        REFERENCE.matcher(template).results().forEach(match -> {
            List<String> path = new ArrayList<>(subchart);
            path.addAll(Arrays.asList(match.group(1).substring(1).split("\\.")));
            referenced.add(path);
        });
        collect(List.of(), values);
        // A chart often reads values whose defaults are commented out.
        paths.addAll(referenced);
    }

    List<Candidate> of(List<String> field) {
        Set<String> words = words(workload.name() + " " + workload.origin().template());
        for (int depth = 1; depth <= field.size(); depth++) {
            words.addAll(words(Trees.at(workload.document(), field.subList(0, depth))
                    .path("name")
                    .asText()));
        }
        List<Candidate> found = new ArrayList<>();
        for (int depth = field.size(); depth > 0; depth--) {
            List<String> holder = field.subList(0, depth);
            String key = field.get(depth - 1);
            if (STRUCTURE.contains(key) || (Trees.isIndex(key) && depth < field.size())) {
                continue;
            }
            JsonNode rendered = Trees.at(workload.document(), holder);
            for (List<String> path : paths) {
                int fit = fit(path, key, rendered);
                if (fit > 0) {
                    found.add(new Candidate(path, holder, fit + nearness(path, holder, words)));
                }
            }
        }
        found.sort(Comparator.comparingInt(candidate -> -candidate.score()));
        return found;
    }

    /** The values that are set to "hard", in a chart that offers a hard or soft anti-affinity preset. */
    List<List<String>> hardPresets(List<String> field) {
        Set<String> words = words(workload.name() + " " + workload.origin().template());
        return paths.stream()
                .filter(path -> field.contains("podAntiAffinity")
                        && Trees.at(values, path).asText().equals("hard"))
                .filter(path -> String.join(".", path).toLowerCase(Locale.ROOT).contains("affinity"))
                .sorted(Comparator.comparingInt(path -> -nearness(path, field, words)))
                .limit(2)
                .toList();
    }

    /** How well a value's name and content suit a rendered key; 0 if it cannot be its source. */
    private int fit(List<String> path, String key, JsonNode rendered) {
        String name = path.get(path.size() - 1).toLowerCase(Locale.ROOT);
        String wanted = key.toLowerCase(Locale.ROOT);
        boolean named = name.endsWith(wanted)
                || USUAL_NAMES.getOrDefault(key, List.of()).stream().anyMatch(name::contains);
        if (!named && !rendered.isValueNode()) {
            return 0;
        }
        JsonNode value = Trees.at(values, path);
        if (Trees.isBlank(value)) {
            return named ? (Trees.isBlank(rendered) ? 6 : 2) : 0;
        }
        if (Trees.isWithin(value, rendered)) {
            // Many values are 1 or 3 by chance.
            return named ? 10 : value.isNumber() ? 1 : 6;
        }
        // It may be a template itself.
        return named
                        && !Trees.isBlank(rendered)
                        && (value.isContainerNode() || value.asText().contains("\n"))
                ? 1
                : 0;
    }

    /** Scores how closely a value's path relates to this workload rather than to another. */
    private int nearness(List<String> path, List<String> field, Set<String> words) {
        int score = 0;
        boolean inside = path.size() > subchart.size()
                && path.subList(0, subchart.size()).equals(subchart);
        score -= inside || path.get(0).equals("global") ? 0 : 10;
        for (String step : path.subList(inside ? subchart.size() : 0, path.size() - 1)) {
            if (!field.contains(step)) {
                score += words.containsAll(words(step)) ? 2 : -2;
            }
        }
        for (int depth = Math.max(1, path.size() - 2); depth <= path.size(); depth++) {
            if (referenced.contains(path.subList(0, depth))) {
                score += depth == path.size() ? 5 : 2;
            }
        }
        return score + (supplied.stream().anyMatch(file -> !file.at(path).isMissingNode()) ? 1 : 0);
    }

    private void collect(List<String> path, JsonNode node) {
        for (String step : Trees.steps(node)) {
            // Helm copies the global values into each subchart.
            if (path.isEmpty() || !step.equals("global")) {
                List<String> child = Trees.below(path, step);
                paths.add(child);
                collect(child, Trees.at(node, List.of(step)));
            }
        }
    }

    private static Set<String> words(String text) {
        String spaced = text.replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
        return new HashSet<>(Arrays.asList(spaced.split("[^a-z0-9]+")));
    }
}
