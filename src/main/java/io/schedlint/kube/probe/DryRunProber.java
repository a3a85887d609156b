package io.schedlint.kube.probe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.json.Json;
import io.schedlint.document.json.Patches;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.live.PodDryRun;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.DryRunResult;
import io.schedlint.model.workload.ImmutableParts;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Typo;
import io.schedlint.model.workload.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Attaches the result of a pod dry run to workloads. If there is none, a notice says why and nothing changes. */
public final class DryRunProber {
    /**
     * The pod fields that refer to an object that the release itself may create. The dry run is repeated without them,
     * so that a first install is still checked against injectors and policies.
     */
    private static final Map<Kind, List<String>> NEEDS = Map.of(
            Kind.SERVICE_ACCOUNT, List.of("serviceAccountName", "serviceAccount"),
            Kind.PRIORITY_CLASS, List.of("priorityClassName", "priority", "preemptionPolicy"),
            Kind.RUNTIME_CLASS, List.of("runtimeClassName", "overhead"));

    private final Connection connection;
    private final ClusterView cluster;
    private final UnappliedObjects release;
    private final Consumer<String> notices;

    /** The search for fixes comes back to the same pod often. */
    private final Map<List<Object>, Answer> answers = new HashMap<>();

    /** @param whyNone why there is no result; empty if there is one */
    private record Answer(@Nullable DryRunResult probe, String whyNone) {
        static Answer none(String why) {
            return new Answer(null, why);
        }
    }

    /**
     * @param objects the objects that will be applied along with the workloads
     * @param keys the keys of those objects, and of the release's objects of all other kinds
     */
    public DryRunProber(
            Connection connection,
            ClusterView cluster,
            List<ClusterObject> objects,
            Set<ObjectKey> keys,
            Consumer<String> notices) {
        this.connection = connection;
        this.cluster = cluster;
        this.release = new UnappliedObjects(cluster, objects, keys);
        this.notices = notices;
    }

    /** Dry-runs a workload from a file, whose manifest is complete. */
    public Workload submitted(Workload workload) {
        return probed(
                workload, Json.tree(Objects.requireNonNull(workload.manifest()).at("")));
    }

    /** Dry-runs a workload of the cluster. It is fetched again, because the view keeps only part of its template. */
    public Workload stored(Workload workload) {
        if (workload.isBarePod()) {
            return probed(workload, Json.NODES.objectNode());
        }
        WatchedKind kind = WatchedKinds.of(workload.kind());
        try {
            JsonNode document = connection.find("/apis/%s/namespaces/%s/%s/%s"
                    .formatted(kind.apiVersion(), workload.namespace(), kind.plural(), workload.name()));
            return document == null ? workload : probed(workload, document);
        } catch (IOException e) {
            report(workload, String.valueOf(e.getMessage()));
            return workload;
        }
    }

    private Workload probed(Workload workload, JsonNode document) {
        List<Answer> found = ask(workload, document);
        for (Answer answer : found) {
            if (answer.probe() == null) {
                report(workload, answer.whyNone());
                return workload;
            }
        }
        return with(workload, document, found);
    }

    private void report(Workload workload, String why) {
        String notice = "%s %s/%s is judged without a dry run: %s"
                .formatted(workload.kind().title(), workload.namespace(), workload.name(), why);
        notices.accept(notice);
    }

    private Workload with(Workload workload, JsonNode document, List<Answer> found) {
        List<PodSet> sets = new ArrayList<>();
        for (int index = 0; index < found.size(); index++) {
            PodSet set = workload.podSets().get(index);
            DryRunResult probe = Objects.requireNonNull(found.get(index).probe());
            sets.add(set.with(set.template().with(probe)));
        }
        Manifest written = workload.manifest();
        return workload.with(sets, written == null ? null : new Probing(written, document));
    }

    private List<Answer> ask(Workload workload, JsonNode document) {
        if (workload.isBarePod() && cluster.find(workload.key(), Pod.class) != null) {
            return List.of(Answer.none("the pod already exists, so it has passed admission"));
        }
        if (!workload.podSets().get(0).source().isExact()) {
            return List.of(Answer.none("only its operator can build the complete pod"));
        }
        ObjectKey changing = release.changing(workload.namespace());
        if (changing != null) {
            return List.of(Answer.none("its admission depends on " + ofTheRelease(changing)));
        }
        return workload.bySet().stream()
                .map(part -> answers.computeIfAbsent(
                        List.of(part.key(), ProbePod.of(part, document)),
                        unused -> ask(part, ProbePod.of(part, document), Set.of())))
                .toList();
    }

    /** @param spared the kinds whose fields the pod is sent without */
    private Answer ask(Workload part, ObjectNode pod, Set<Kind> omitted) {
        List<String> fields = omitted.stream()
                .flatMap(kind -> Objects.requireNonNull(NEEDS.get(kind)).stream())
                .toList();
        ObjectNode sent = pod.deepCopy();
        sent.withObjectProperty("spec").remove(fields);
        try {
            ObjectNode admitted = PodDryRun.send(connection, part.namespace(), sent);
            ObjectNode spec = admitted.withObjectProperty("spec").remove(fields);
            fields.stream()
                    .filter(pod.path("spec")::has)
                    .forEach(field -> spec.set(field, pod.path("spec").get(field)));
            return new Answer(ProbePod.passed(sent, admitted), "");
        } catch (PodDryRun.Refusal refusal) {
            return weigh(part, pod, omitted, refusal.answer());
        } catch (IOException e) {
            return Answer.none(String.valueOf(e.getMessage()));
        }
    }

    private Answer weigh(Workload part, ObjectNode pod, Set<Kind> omitted, DryRunResult.Refused refusal) {
        ObjectKey cure = release.curing(refusal, part.namespace());
        if (cure != null && NEEDS.containsKey(cure.kind()) && !omitted.contains(cure.kind())) {
            Set<Kind> more = new HashSet<>(omitted);
            more.add(cure.kind());
            return ask(part, pod, more);
        }
        if (cure != null) {
            return Answer.none("the refusal may be fixed by " + ofTheRelease(cure) + ": " + refusal.message());
        }
        String letters = refusal.message().toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
        for (Kind kind : omitted) {
            // Pod Security can be set to exempt a RuntimeClass, and does not say so.
            if (letters.contains(kind.title().toLowerCase(Locale.ROOT))
                    || (kind.equals(Kind.RUNTIME_CLASS) && refusal.ground() == DryRunResult.Ground.POD_SECURITY)) {
                return Answer.none("the pod may have been refused only because the " + kind.title()
                        + " in these manifests does not exist yet: " + refusal.message());
            }
        }
        if (refusal.message().startsWith("exceeded quota: ") && hasPods(part)) {
            return Answer.none(
                    "the quota refuses one more pod, but the workload's existing pods count against that quota: "
                            + refusal.message());
        }
        return new Answer(refusal, "");
    }

    private boolean hasPods(Workload part) {
        Workload stored = cluster.workload(part.key());
        return stored != null
                && stored.bySet().stream()
                        .anyMatch(set -> !OwnPods.of(cluster, set).all().isEmpty());
    }

    private static String ofTheRelease(ObjectKey key) {
        return key.kind().title() + " " + key.name() + " in these manifests";
    }

    /** Repeats the dry run for each patched document, so that a fix is verified on the pod that it would produce. */
    private final class Probing implements Manifest {
        private final Manifest written;
        private final JsonNode whole;

        Probing(Manifest written, JsonNode whole) {
            this.written = written;
            this.whole = whole;
        }

        @Override
        public @Nullable Object at(String pointer) {
            return written.at(pointer);
        }

        @Override
        public boolean has(String pointer) {
            return written.has(pointer);
        }

        @Override
        public ImmutableParts immutableParts() {
            return written.immutableParts();
        }

        @Override
        public List<Typo> typos(PodSet.Source source) {
            return written.typos(source);
        }

        @Override
        public @Nullable Workload patched(List<PatchOperation> patch) {
            Workload workload = written.patched(patch);
            JsonNode document = Patches.apply(patch, whole);
            if (workload == null || document == null) {
                return null;
            }
            List<Answer> found = ask(workload, document);
            return found.stream().allMatch(answer -> answer.probe() != null) ? with(workload, document, found) : null;
        }
    }
}
