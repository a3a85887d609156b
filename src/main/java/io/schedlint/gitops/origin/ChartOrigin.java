package io.schedlint.gitops.origin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.schedlint.document.InputException;
import io.schedlint.model.workload.Installer;
import io.schedlint.render.RenderedWorkload;
import io.schedlint.render.Rendering;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trees;
import io.schedlint.render.helm.Chart;
import io.schedlint.render.helm.ValueOverride;
import io.schedlint.render.kustomize.FieldEdit;
import io.schedlint.render.kustomize.Fragment;
import io.schedlint.render.kustomize.Fragment.Reach;
import io.schedlint.render.kustomize.Layers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An object that a chart has rendered. A field comes from a post-renderer's patch, from a value, or else from the template. */
public final class ChartOrigin implements Origin {
    /**
     * One run of Helm.
     *
     * @param layers lowest first; a new value goes into the last, unless another has its parent
     * @param installer the HelmRelease or Application
     */
    public record Run(
            Chart chart,
            Supplier<Rendering> rendering,
            List<ValuesLayer> layers,
            List<ValueParameter> parameters,
            Supplier<List<Layers.Patch>> postRenderers,
            Origin installer) {}

    private final Run run;
    private final JsonNode object;

    public ChartOrigin(Run run, JsonNode object) {
        this.run = run;
        this.object = object;
    }

    @Override
    public Place find(List<String> field) {
        Place patched = field.isEmpty() ? null : patched(field);
        // A workload is changed through its installer. An installer that a chart renders is written in the template.
        boolean isInstaller = Installer.KINDS.stream()
                .anyMatch(kind -> kind.title().equals(object.path("kind").asText()));
        RenderedWorkload workload = (field.isEmpty() && !isInstaller) || patched != null ? null : asRendered();
        if (workload == null) {
            return patched == null ? Place.at(run.installer().definition()) : patched;
        }
        List<String> value = field.isEmpty() ? null : run.chart().valueOf(workload, field);
        if (value == null) {
            SourceLine template = run.chart().inTemplate(workload, field);
            return Place.at(template.path() == null ? run.installer().definition() : template);
        }
        Place place = placeOf(value);
        SourceLine inChart = run.chart().place(value);
        boolean isChartsOwn = !isSet(value) && inChart.path() != null;
        return new Place(
                isChartsOwn ? inChart : place.line().ofValue(inChart.value(), false), place.field(), List.of());
    }

    @Override
    public List<List<FieldEdit>> edits(JsonNode before, JsonNode after) {
        List<List<String>> changes = Trees.differences(before, after, true);
        if (changes.stream().allMatch(field -> patched(field) != null)) {
            return Origin.super.edits(before, after);
        }
        RenderedWorkload workload = asRendered();
        if (workload == null) {
            return List.of();
        }
        JsonNode fixed = workload.document();
        for (List<String> field : changes) {
            fixed = Trees.with(fixed, field, Trees.at(after, field));
        }
        // Where the chart or a lower layer has a value too, only a null removes it.
        return run.chart().valuesFor(workload, fixed).stream()
                .flatMap(overrides -> Stream.of(edits(overrides, false), edits(overrides, true)))
                .filter(edits -> !edits.isEmpty())
                .distinct()
                .toList();
    }

    private List<FieldEdit> edits(List<ValueOverride> overrides, boolean masks) {
        List<FieldEdit> edits = new ArrayList<>();
        for (ValueOverride override : overrides) {
            JsonNode value = override.value();
            FieldEdit edit =
                    placeOf(override.path()).edit(masks && value.isMissingNode() ? NullNode.getInstance() : value);
            if (edit == null) {
                return List.of();
            }
            edits.add(edit);
        }
        return edits;
    }

    /** Null unless a post-renderer sets the field itself. */
    private @Nullable Place patched(List<String> field) {
        Reach writer =
                Fragment.writer(Layers.patching(object, run.postRenderers().get()), object, field, true);
        return writer == null || writer.written().isMissingNode() ? null : Place.of(writer);
    }

    private boolean isSet(List<String> value) {
        return parameter(value) != null || run.layers().stream().anyMatch(layer -> depth(layer, value) == value.size());
    }

    private Place placeOf(List<String> value) {
        ValueParameter parameter = parameter(value);
        if (parameter != null) {
            Place place = parameter.origin().find(List.of());
            return parameter.path().equals(value) ? place : Place.at(place.line());
        }
        return run.layers().stream()
                .reduce((lower, higher) -> depth(higher, value) >= depth(lower, value) ? higher : lower)
                .orElseThrow()
                .origin()
                .find(value);
    }

    /** The last parameter that sets the value or a part of it. */
    private @Nullable ValueParameter parameter(List<String> value) {
        return run.parameters().stream()
                .filter(parameter -> Trees.startsWith(parameter.path(), value))
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    private static int depth(ValuesLayer layer, List<String> value) {
        int depth = 0;
        while (depth < value.size()
                && !Trees.at(layer.values(), value.subList(0, depth + 1)).isMissingNode()) {
            depth++;
        }
        return depth;
    }

    /** The object before the post-renderers; null if it is no workload, or the chart's output cannot be read by itself. */
    private @Nullable RenderedWorkload asRendered() {
        try {
            Rendering rendering = run.rendering().get();
            return IntStream.range(0, rendering.workloads().size())
                    .mapToObj(rendering::workload)
                    .filter(workload ->
                            workload.kind().equals(object.path("kind").asText())
                                    && workload.name()
                                            .equals(object.at("/metadata/name").asText()))
                    .findFirst()
                    .orElse(null);
        } catch (InputException e) {
            return null;
        }
    }
}
