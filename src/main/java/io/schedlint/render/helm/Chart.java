package io.schedlint.render.helm;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Json;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.render.RenderedWorkload;
import io.schedlint.render.Rendering;
import io.schedlint.render.Source;
import io.schedlint.render.SourceFix;
import io.schedlint.render.SourceLine;
import io.schedlint.render.ToolRunner;
import io.schedlint.render.Translation;
import io.schedlint.render.Trees;
import io.schedlint.render.helm.CandidateValues.Candidate;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A chart with the user's values. A field is traced to a value only if a change of the value changes the field. */
public final class Chart implements Source {
    private static final int MOST_GUESSES = 4;

    private final ChartFolder folder;
    private final Helm helm;
    private final List<ValuesFile> supplied;
    private @Nullable JsonNode merged;

    public Chart(ChartFolder folder, Helm.Install install, ToolRunner toolRunner) {
        this.folder = folder;
        this.helm = new Helm(folder, install, toolRunner);
        this.supplied = install.values().stream().map(ValuesFile::new).toList();
    }

    @Override
    public Rendering render() {
        return helm.render();
    }

    /** What {@code helm template} prints. */
    public String output() {
        return helm.output();
    }

    @Override
    public SourceLine definition(RenderedWorkload workload) {
        return inTemplate(workload, List.of());
    }

    @Override
    public SourceLine locate(RenderedWorkload workload, List<String> field) {
        List<String> value = valueOf(workload, field);
        return value == null ? inTemplate(workload, field) : place(value);
    }

    /** The path of the value that a field comes from; null if none was found. */
    public @Nullable List<String> valueOf(RenderedWorkload workload, List<String> field) {
        CandidateValues candidates = candidates(workload);
        return Stream.concat(
                        candidates.of(field).stream().limit(MOST_GUESSES),
                        candidates.hardPresets(field).stream().map(preset -> new Candidate(preset, field, 0)))
                .filter(candidate -> feeds(candidate, workload))
                .findFirst()
                .map(candidate -> within(candidate, field))
                .orElse(null);
    }

    /** Sets of values, of which each may make the workload render as {@code fixed}. */
    public List<List<ValueOverride>> valuesFor(RenderedWorkload workload, JsonNode fixed) {
        return new ValueSearch(helm, values(), supplied, candidates(workload), workload, fixed).guesses();
    }

    @Override
    public Translation translate(RenderedWorkload workload, JsonNode fixed, Predicate<Rendering> runs) {
        SourceFix fix = new ValueSearch(helm, values(), supplied, candidates(workload), workload, fixed).find(runs);
        if (fix == null) {
            return new Translation.NoValue(template(workload).name());
        }
        // A selector with Helm's placeholder release name would pass here, but match nothing in the real release.
        return Stream.concat(fix.helmSet().stream(), fix.helmSetJson().stream())
                        .anyMatch(value -> value.contains(Helm.UNNAMED))
                ? new Translation.NeedsReleaseName()
                : fix;
    }

    private boolean feeds(Candidate candidate, RenderedWorkload workload) {
        JsonNode value = Trees.at(values(), candidate.value());
        JsonNode rendered = Trees.at(workload.document(), candidate.field());
        JsonNode other = ValueVariations.of(
                value, rendered, candidate.field().get(candidate.field().size() - 1));
        List<String> flags = ValueOverride.between(values(), Trees.with(values(), candidate.value(), other)).stream()
                .flatMap(setting -> setting.asSet(Json.NODES.missingNode()).stream())
                .map(argument -> "--set=" + argument)
                .toList();
        Rendering rendering = helm.withFlags(flags);
        JsonNode document = rendering == null ? Json.NODES.missingNode() : rendering.counterpart(workload);
        return !document.isMissingNode()
                && !Trees.at(document, candidate.field()).equals(rendered);
    }

    /** The path of the deepest part of the candidate's value that corresponds to the field. */
    private List<String> within(Candidate candidate, List<String> field) {
        List<String> path = candidate.value();
        for (String step : field.subList(candidate.field().size(), field.size())) {
            if (Trees.at(values(), Trees.below(path, step)).isMissingNode()) {
                break;
            }
            path = Trees.below(path, step);
        }
        return path;
    }

    /** The line whose value takes effect; for a default that the user cannot edit, the file to override it in. */
    public SourceLine place(List<String> path) {
        String name = ValueOverride.name(values(), path);
        boolean overridden = helm.isSetByFlag(name);
        for (int index = supplied.size() - 1; index >= 0; index--) {
            if (!supplied.get(index).at(path).isMissingNode()) {
                return supplied.get(index).place(path).ofValue(name, overridden);
            }
        }
        ManifestFile defaults = folder.file("values.yaml");
        ValuesFile own = new ValuesFile(defaults == null ? new ManifestFile("values.yaml", null, "") : defaults);
        boolean editable = own.file().path() != null && !own.at(path).isMissingNode();
        return (editable || supplied.isEmpty() ? own : supplied.get(supplied.size() - 1))
                .place(path)
                .ofValue(name, overridden);
    }

    /** A template is not YAML, so the keys are looked for as text, each after the one before. */
    public SourceLine inTemplate(RenderedWorkload workload, List<String> field) {
        ManifestFile template = template(workload);
        List<String> lines = template.text().lines().map(String::strip).toList();
        int found = Math.max(0, lines.indexOf("kind: " + workload.kind()));
        for (String key : field) {
            for (int line = found; line < lines.size(); line++) {
                if (lines.get(line).startsWith(key + ":")) {
                    found = line;
                    break;
                }
            }
        }
        return SourceLine.in(template, found + 1);
    }

    /** Without text or path if it lies in a packaged subchart. */
    private ManifestFile template(RenderedWorkload workload) {
        String name = workload.origin().template();
        ManifestFile file = folder.file(name.substring(name.indexOf('/') + 1));
        return file == null ? new ManifestFile(name, null, "") : file;
    }

    private CandidateValues candidates(RenderedWorkload workload) {
        return new CandidateValues(
                values(), supplied, workload, template(workload).text());
    }

    private JsonNode values() {
        if (merged == null) {
            merged = helm.mergedValues();
        }
        return merged;
    }
}
