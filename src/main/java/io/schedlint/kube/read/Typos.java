package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.model.NearMiss;
import io.schedlint.model.Spelling;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Typo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds scheduling fields that are misspelt or at the wrong level. Other fields are ignored, and so is a harmless typo:
 * one with an empty value, or whose value is also set in the right place.
 */
final class Typos {
    // In the notation of FieldAllowList, with [] after a list.
    private static final String NODE_TERM =
            "matchExpressions[]{key operator values} matchFields[]{key operator values}";

    private static final String SELECTOR = "labelSelector{matchLabels matchExpressions[]{key operator values}}";
    private static final String PREFERRED = " preferredDuringSchedulingIgnoredDuringExecution";
    private static final String POD_TERMS = "{requiredDuringSchedulingIgnoredDuringExecution[]{" + SELECTOR
            + " topologyKey namespaces namespaceSelector matchLabelKeys mismatchLabelKeys}" + PREFERRED + "}";
    private static final String RESOURCES = "resources{requests{cpu memory} limits{cpu memory}}";
    private static final String CONTAINER = "[]{" + RESOURCES + " ports[]{hostPort}}";
    private static final String TEMPLATE = "metadata{labels} spec{nodeSelector nodeName schedulerName schedulingGates"
            + " priorityClassName priority preemptionPolicy runtimeClassName overhead hostNetwork resourceClaims volumes "
            + RESOURCES + " containers" + CONTAINER + " initContainers" + CONTAINER
            + " tolerations[]{key operator value effect tolerationSeconds}"
            + " topologySpreadConstraints[]{" + SELECTOR + " maxSkew minDomains topologyKey whenUnsatisfiable"
            + " matchLabelKeys nodeAffinityPolicy nodeTaintsPolicy}"
            + " affinity{nodeAffinity{requiredDuringSchedulingIgnoredDuringExecution{nodeSelectorTerms[]{" + NODE_TERM
            + "}}" + PREFERRED + "} podAffinity" + POD_TERMS + " podAntiAffinity" + POD_TERMS + "}}";

    /** Never reported as misplaced: these only lead to scheduling fields, or are too common to tell what was meant. */
    private static final Set<String> NEVER_STRAY =
            Set.of("metadata", "spec", "ports", "namespaces", "key", "operator", "value", "values", "effect");

    /** Maps with user-defined keys. */
    private static final Set<String> FREE_FORM = Set.of("requests", "limits");

    /** How many levels from its right place a field is still recognised. Pod and container fields have no limit. */
    private static final int NEAR = 2;

    /** The fields that a map may hold. */
    private static final class Level {
        final Map<String, Level> fields = new TreeMap<>();
        final Spelling name;
        boolean isList;

        Level(String name) {
            this.name = Spelling.of(name);
        }

        Stream<Spelling> names() {
            return fields.values().stream().map(field -> field.name);
        }

        Level at(String pointer) {
            Level level = this;
            for (String step : PatchOperation.steps(pointer)) {
                level = level.fields.computeIfAbsent(step, Level::new);
            }
            return level;
        }

        Level add(StringTokenizer text) {
            Level last = this;
            while (text.hasMoreTokens()) {
                String word = text.nextToken();
                if (word.equals("}")) {
                    break;
                } else if (word.equals("{")) {
                    last.add(text);
                } else if (!word.isBlank()) {
                    last = at(word.replace("[]", ""));
                    last.isList = word.endsWith("[]");
                }
            }
            return this;
        }
    }

    /**
     * A map of the document, or the place where one could be.
     *
     * @param names the path of fields to it, in which a list and its index are one step
     */
    private record Site(String pointer, List<String> names, Level level, JsonNode node, boolean isInMissingList) {
        int distance(Site other) {
            int shared = 0;
            while (shared < Math.min(names.size(), other.names.size())
                    && names.get(shared).equals(other.names.get(shared))) {
                shared++;
            }
            return names.size() + other.names.size() - 2 * shared;
        }

        boolean isIn(String name) {
            return names.stream().anyMatch(step -> step.startsWith(name));
        }
    }

    private static final Level OF_TEMPLATE = new Level("").add(new StringTokenizer(TEMPLATE, " {}", true));

    private final PodSet.Source source;
    private final List<Site> sites = new ArrayList<>();

    private Typos(PodSet.Source source) {
        this.source = source;
    }

    static List<Typo> find(KindSchema kind, PodSet.Source source, JsonNode document) {
        Level root = new Level("");
        root.at(source.template()).fields.putAll(OF_TEMPLATE.fields);
        root.at("/metadata/labels");
        Stream.concat(Stream.of(source.count(), source.claims()), kind.fields().stream())
                .filter(pointer -> pointer.startsWith("/spec/"))
                .forEach(root::at);
        Typos typos = new Typos(source);
        typos.collect(new Site("", List.of(), root, document, false));
        // In a custom kind, only the pod template is checked: the fields around it are not known.
        String judged = kind.names().kind().group().contains(".") ? source.template() : "";
        List<Typo> found = new ArrayList<>();
        for (Site site : typos.sites) {
            if (site.pointer.startsWith(judged) && site.names.stream().noneMatch(FREE_FORM::contains)) {
                for (Map.Entry<String, JsonNode> field : site.node.properties()) {
                    Optional.ofNullable(typos.typo(site, field.getKey(), field.getValue()))
                            .ifPresent(found::add);
                }
            }
        }
        return found;
    }

    private void collect(Site site) {
        sites.add(site);
        site.level.fields.forEach((name, inner) -> {
            if (inner.fields.isEmpty()) {
                return;
            }
            JsonNode node = site.node.at(PatchOperation.step(name));
            boolean lacksElements = inner.isList && (!node.isArray() || node.isEmpty());
            for (int index = 0; index < (inner.isList && !lacksElements ? node.size() : 1); index++) {
                String step = inner.isList ? name + "/" + index : name;
                collect(new Site(
                        site.pointer + "/" + step,
                        Stream.concat(site.names.stream(), Stream.of(step)).toList(),
                        inner,
                        inner.isList ? node.path(index) : node,
                        site.isInMissingList || lacksElements));
            }
        });
    }

    private @Nullable Typo typo(Site site, String key, JsonNode value) {
        boolean isEmpty = value.isNull()
                || (value.isContainerNode() ? value.isEmpty() : value.asText().isEmpty());
        if (isEmpty || site.level.fields.containsKey(key)) {
            return null;
        }
        String name = NearMiss.misspeltAmong(key, site.level.names().toList());
        List<Site> homes = List.of(site);
        if (name == null) {
            List<Site> others =
                    sites.stream().filter(other -> mayHaveLost(other, site)).toList();
            String stray = NearMiss.misspeltAmong(
                    key,
                    others.stream()
                            .flatMap(other -> other.level.names())
                            .distinct()
                            .toList());
            if (stray == null || NEVER_STRAY.contains(stray)) {
                return null;
            }
            name = stray;
            homes = nearest(
                    site,
                    others.stream()
                            .filter(other -> other.level.fields.containsKey(stray))
                            .toList());
        }
        String step = "/" + name;
        if (homes.stream().anyMatch(home -> home.node.at(step).equals(value))) {
            return null;
        }
        Site first = homes.get(0);
        return new Typo(
                site.pointer + PatchOperation.step(key),
                homes.stream().map(home -> home.pointer + step).toList(),
                homes.size() == 1 && !first.isInMissingList && !first.node.hasNonNull(name));
    }

    private boolean mayHaveLost(Site home, Site site) {
        boolean isOfPod = source.spec().startsWith(home.pointer)
                || (!home.names.isEmpty()
                        && home.names.get(home.names.size() - 1).startsWith("containers/"));
        return isOfPod || home.distance(site) <= NEAR;
    }

    /** Requests are far more often a main container's than an init container's or the whole pod's. */
    private static List<Site> nearest(Site site, List<Site> homes) {
        List<Site> ofContainers = homes.stream()
                .filter(home ->
                        home.isIn("containers/") || (site.isIn("initContainers/") && home.isIn("initContainers/")))
                .toList();
        List<Site> likely = ofContainers.isEmpty() ? homes : ofContainers;
        int least = likely.stream().mapToInt(site::distance).min().orElseThrow();
        return likely.stream().filter(home -> site.distance(home) == least).toList();
    }
}
