package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.FieldAllowList;
import io.schedlint.document.json.Json;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.engine.kinds.schema.ResourceNames;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.settings.DeclaredKind;
import io.schedlint.model.workload.Fields;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Unmodelled;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A custom workload kind that a {@link DeclaredKind} describes. Its pod sets differ from resource to resource. */
public final class CustomKind extends KindSchema {
    private final DeclaredKind entry;
    private final OperatorDefaults defaults;
    private final OperatorPodSet.Likeness likeness;

    CustomKind(DeclaredKind entry, OperatorDefaults defaults, OperatorPodSet.Likeness likeness) {
        super(new ResourceNames(entry.kind(), entry.resource(), ""));
        this.entry = entry;
        this.defaults = defaults;
        this.likeness = likeness;
    }

    public static CustomKind declared(DeclaredKind entry) {
        return of(entry, OperatorDefaults.NONE);
    }

    public static List<CustomKind> builtIn() {
        return KindEntries.builtIn().stream()
                .map(entry -> of(
                        entry,
                        OperatorDefaults.BY_TITLE.getOrDefault(entry.kind().title(), OperatorDefaults.NONE)))
                .toList();
    }

    private static CustomKind of(DeclaredKind entry, OperatorDefaults defaults) {
        return new CustomKind(
                entry, defaults, entry.exact() ? OperatorPodSet.Likeness.EXACT : OperatorPodSet.Likeness.PARTIAL);
    }

    public List<String> versions() {
        return entry.versions();
    }

    /** The pointers keep the {@code *} wildcards of the declaration. */
    @Override
    public List<PodSet.Source> sources() {
        return entry.podSets().stream()
                .filter(set -> !set.template().isEmpty())
                .map(set -> new PodSet.Source("", set.template(), "", set.volumeClaimTemplates()))
                .toList();
    }

    /** The fields that are read besides the templates, in the notation of {@link FieldAllowList}. */
    public String reads() {
        return Stream.concat(
                                Stream.of(entry.suspend()),
                                entry.podSets().stream()
                                        .flatMap(set -> Stream.concat(
                                                set.pointers().stream(),
                                                Stream.of(set.template().isEmpty() ? set.volumeClaimTemplates() : ""))))
                        .map(pointer -> FieldAllowList.at(pointer, ""))
                        .collect(Collectors.joining())
                + entry.finishedWhen().stream()
                        .map(type -> "status{conditions{?" + type + " type status}} ")
                        .collect(Collectors.joining())
                + "metadata{labels{kueue.x-k8s.io/queue-name}} " + defaults.reads() + " ";
    }

    @Override
    public boolean hasScale() {
        return entry.podSets().size() == 1
                && entry.podSets().get(0).replicas().equals("/spec/replicas")
                && entry.podSets().get(0).times().isEmpty();
    }

    /** Completes a resource's pod templates as its operator would, so that it reads like any other workload. */
    public NormalizedWorkload normalize(ObjectKey key, Field written) {
        Projection resource = new Projection(entry, key, written);
        defaults.apply().accept(resource);
        if (resource.sets.isEmpty()) {
            resource.add("", null);
            String places = sources().stream().map(PodSet.Source::template).collect(Collectors.joining(" or "));
            resource.uncertainty("/spec", "it has no pod template at " + places, Unmodelled.Reach.EVERYTHING);
        }
        Map<PodSet.Source, @Nullable Integer> counts = new LinkedHashMap<>();
        for (PodSetBuilder pod : resource.sets) {
            complete(pod);
            PodRuleUncertainties.find(pod, resource);
            OperatorPodSet operated = new OperatorPodSet(
                    entry.runs(),
                    pod.templateSource == null ? likeness : OperatorPodSet.Likeness.PARTIAL,
                    WatchedKinds.ownerKind(key.kind()),
                    Map.copyOf(pod.marks),
                    pod.areLabelsUnique,
                    Map.copyOf(pod.homes),
                    pod.templateSource,
                    Set.copyOf(pod.rules),
                    pod.rackKey,
                    null);
            Integer pods = pod.replicas;
            if (resource.isFinished || pod.times != 1) {
                pods = resource.isFinished
                        ? 0
                        : (int) Math.min(
                                Integer.MAX_VALUE / resource.sets.size(),
                                (long) Objects.requireNonNullElse(pods, 1) * pod.times);
            }
            counts.put(
                    new PodSet.Source(pod.name, pod.template, pod.times == 1 ? pod.count : "", pod.claims, operated),
                    pods);
        }
        ((ObjectNode) resource.resource.node()).remove("status");
        return new NormalizedWorkload(new One(names(), counts, resource), resource.resource);
    }

    private void complete(PodSetBuilder pod) {
        pod.marks.forEach(pod.map("/metadata/labels")::put);
        if (pod.at("/spec/containers").isEmpty()) {
            pod.container("main");
        }
        for (String list : List.of("/spec/containers", "/spec/initContainers")) {
            for (JsonNode container : pod.at(list)) {
                // The image may be a placeholder that the operator fills in.
                if (likeness != OperatorPodSet.Likeness.EXACT && container instanceof ObjectNode fields) {
                    fields.remove("image");
                }
            }
        }
        for (JsonNode claim : pod.claims.isEmpty()
                ? Json.NODES.arrayNode()
                : pod.resource.node().at(pod.claims)) {
            if (claim.path("spec") instanceof ObjectNode spec
                    && spec.path("accessModes").isEmpty()) {
                spec.putArray("accessModes").add("ReadWriteOnce");
            }
        }
    }

    /** The schema of one resource, with its actual pod sets. */
    private static final class One extends KindSchema {
        private final Map<PodSet.Source, @Nullable Integer> counts;
        private final Projection resource;

        One(ResourceNames names, Map<PodSet.Source, @Nullable Integer> counts, Projection resource) {
            super(names, counts.keySet().toArray(PodSet.Source[]::new));
            this.counts = counts;
            this.resource = resource;
        }

        @Override
        public @Nullable Integer replicas(Fields document, PodSet.Source source) {
            return counts.get(source);
        }

        @Override
        public boolean isSuspended(Fields document) {
            return resource.isSuspended;
        }

        @Override
        public List<Unmodelled> unmodelled(Fields document) {
            return resource.uncertainties;
        }
    }
}
