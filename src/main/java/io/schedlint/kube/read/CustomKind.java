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
    /** A field that schedlint adds to a stored resource, since it keeps the places of these fields but not their values. */
    private static final String UNCERTAIN_FIELDS = "uncertainFields";

    private final DeclaredKind entry;
    private final OperatorDefaults defaults;
    private final OperatorPodSet.Likeness likeness;
    private final boolean isBuiltIn;

    CustomKind(DeclaredKind entry, OperatorDefaults defaults, OperatorPodSet.Likeness likeness, boolean isBuiltIn) {
        super(new ResourceNames(entry.kind(), entry.resource(), ""));
        this.entry = entry;
        this.defaults = defaults;
        this.likeness = likeness;
        this.isBuiltIn = isBuiltIn;
    }

    public static CustomKind declared(DeclaredKind entry) {
        return of(entry, OperatorDefaults.NONE, false);
    }

    public static List<CustomKind> builtIn() {
        return KindEntries.builtIn().stream()
                .map(entry -> of(
                        entry,
                        OperatorDefaults.BY_TITLE.getOrDefault(entry.kind().title(), OperatorDefaults.NONE),
                        true))
                .toList();
    }

    private static CustomKind of(DeclaredKind entry, OperatorDefaults defaults, boolean isBuiltIn) {
        return new CustomKind(
                entry,
                defaults,
                entry.exact() ? OperatorPodSet.Likeness.EXACT : OperatorPodSet.Likeness.PARTIAL,
                isBuiltIn);
    }

    private OperatorFields operatorFields() {
        return isBuiltIn ? OperatorFields.of(entry.kind()) : OperatorFields.OF_DECLARED_KIND;
    }

    /** The fields that are parsed only to find the uncertain ones, in the notation of {@link FieldAllowList}. */
    String inspects() {
        return operatorFields().resource().parsed();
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
                + QueueRequests.OF_OBJECT + UNCERTAIN_FIELDS + " " + defaults.reads() + " ";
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
            resource.uncertainty("/spec", "the resource has no pod template at " + places, Unmodelled.Reach.EVERYTHING);
        }
        OperatorFields fields = operatorFields();
        List<String> uncertain = resource.isFinished ? List.of() : uncertainFields(fields.resource(), written);
        uncertain.forEach(pointer -> resource.uncertainField(fields.resource().explain(pointer)));
        if (uncertain.size() == KnownFields.MOST_FOUND) {
            resource.uncertainty(
                    "/spec",
                    "the resource has many fields that schedlint does not simulate",
                    Unmodelled.Reach.EVERYTHING);
        }
        Map<PodSet.Source, One.Details> sets = new LinkedHashMap<>();
        for (PodSetBuilder pod : resource.sets) {
            fields.podLabels().forEach((label, value) -> pod.label(label, value.replace("{name}", key.name())));
            complete(pod);
            PodRuleUncertainties.find(pod, fields.otherPodLabels());
            List<Unmodelled> unmodelled = Stream.concat(resource.uncertainties.stream(), pod.uncertainties.stream())
                    .toList();
            OperatorPodSet operated = new OperatorPodSet(
                    entry.runs(),
                    likenessOf(pod, unmodelled),
                    WatchedKinds.ownerKind(key.kind()),
                    Map.copyOf(pod.marks),
                    pod.areLabelsUnique,
                    Map.copyOf(pod.homes),
                    pod.templateSource,
                    Set.copyOf(pod.rules),
                    uncertain,
                    pod.rackKey,
                    null);
            sets.put(
                    new PodSet.Source(pod.name, pod.template, pod.times == 1 ? pod.count : "", pod.claims, operated),
                    new One.Details(pods(pod, resource), unmodelled));
        }
        ((ObjectNode) resource.resource.node()).remove("status");
        return new NormalizedWorkload(new One(names(), sets, resource.isSuspended), resource.resource);
    }

    /** Adds to a trimmed document what it no longer shows. Kubernetes' own kinds have nothing to add. */
    static void addUncertainFields(ObjectNode trimmed, @Nullable OperatorPodSet operated) {
        if (operated != null && !operated.uncertainFields().isEmpty()) {
            trimmed.set(UNCERTAIN_FIELDS, Json.tree(operated.uncertainFields()));
        }
    }

    private static List<String> uncertainFields(KnownFields known, Field written) {
        Stream<String> saved = written.node()
                .path(UNCERTAIN_FIELDS)
                .valueStream()
                .map(JsonNode::asText)
                .filter(pointer -> pointer.startsWith("/") && !(pointer + "/").contains("//"));
        return Stream.concat(saved, known.findUncertain(written.node()).stream())
                .distinct()
                .limit(KnownFields.MOST_FOUND)
                .toList();
    }

    private OperatorPodSet.Likeness likenessOf(PodSetBuilder pod, List<Unmodelled> unmodelled) {
        if (unmodelled.stream().anyMatch(found -> found.reach() == Unmodelled.Reach.OPERATOR_FIELD)) {
            return OperatorPodSet.Likeness.GUESSED;
        }
        return pod.templateSource == null ? likeness : OperatorPodSet.Likeness.PARTIAL;
    }

    /** Null if the resource does not set the number. */
    private static @Nullable Integer pods(PodSetBuilder pod, Projection resource) {
        if (resource.isFinished) {
            return 0;
        }
        if (pod.times == 1) {
            return pod.replicas;
        }
        long pods = (long) Objects.requireNonNullElse(pod.replicas, 1) * pod.times;
        return (int) Math.min(Integer.MAX_VALUE / resource.sets.size(), pods);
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
    static final class One extends KindSchema {
        private record Details(@Nullable Integer pods, List<Unmodelled> unmodelled) {}

        private final Map<PodSet.Source, Details> sets;
        private final boolean isSuspended;

        private One(ResourceNames names, Map<PodSet.Source, Details> sets, boolean isSuspended) {
            super(names, sets.keySet().toArray(PodSet.Source[]::new));
            this.sets = sets;
            this.isSuspended = isSuspended;
        }

        @Override
        public @Nullable Integer replicas(Fields document, PodSet.Source source) {
            return Objects.requireNonNull(sets.get(source)).pods();
        }

        @Override
        public boolean isSuspended(Fields document) {
            return isSuspended;
        }

        List<Unmodelled> unmodelledIn(PodSet.Source source) {
            return Objects.requireNonNull(sets.get(source)).unmodelled();
        }
    }
}
