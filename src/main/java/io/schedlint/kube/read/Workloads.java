package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.FieldAllowList;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.engine.kinds.schema.RolloutSchema;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.workload.Fields;
import io.schedlint.model.workload.Fingerprint;
import io.schedlint.model.workload.IntOrPercent;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.StatusProblem;
import io.schedlint.model.workload.Template;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the workload kinds, each by the pointers and rules of its {@link KindSchema}. */
public final class Workloads {
    /** A field that schedlint adds to a workload in a snapshot, beside {@code spec}. */
    private static final String DIGEST = TemplateDigest.FIELD;

    /** Another added field. A snapshot without it did not keep the template's security settings. */
    private static final String SHOWS_SECURITY = "showsSecurity";

    private static final String SELECTOR = "/spec/selector";
    private static final Pattern PERCENT = Pattern.compile("\\d{1,9}%");
    private static final String TEMPLATE = "metadata{labels annotations{" + TemplateDigest.RESTARTED_AT + "}} "
            + PodSpecs.FIELDS + LaterFields.FIELDS + TemplateTraits.FIELDS;

    public static final List<WatchedKind> CONTROLLERS = Stream.concat(
                    KindSchemas.CONTROLLERS.stream(), CustomKind.builtIn().stream())
            .map(Workloads::watched)
            .toList();

    private Workloads() {}

    public static WatchedKind watched(KindSchema kind) {
        WatchedKind.Builder watched =
                WatchedKind.namespaced(kind.names().kind(), kind.names().plural());
        return (kind instanceof CustomKind custom
                        ? watched.custom(custom.versions().toArray(String[]::new))
                        : watched)
                .workloadSchema(kind)
                .keeps(() -> kept(kind) + ImmutableFields.kept(kind))
                .digests(() -> parsed(kind))
                .saving(Workload.class, (workload, saved) -> amend(kind, workload, saved))
                .unknownWithout("whether such a workload exists already, or which pods belong to it")
                .readBy((key, object, interner) -> stored(kind, key, object, interner));
    }

    /** The fields of a live object that are looked at but not kept. */
    private static String parsed(KindSchema kind) {
        return (kind instanceof CustomKind custom ? custom.inspects() : "")
                + templates(kind)
                + ForeignFields.parsed(kind)
                + ImmutableFields.parsed(kind);
    }

    /** Adds to a workload in a snapshot what was worked out from the fields that the snapshot leaves out. */
    private static void amend(KindSchema kind, Workload workload, ObjectNode saved) {
        ImmutableFields.save(kind, workload, saved);
        ForeignFields.saved(workload, saved);
        CustomKind.addUncertainFields(saved, workload.operated());
        String digest = workload.podSets().stream()
                .map(set -> set.template().revision().digest().text())
                .collect(Collectors.joining());
        saved.put(DIGEST, digest).put(SHOWS_SECURITY, true);
    }

    private static String kept(KindSchema kind) {
        StringBuilder kept =
                new StringBuilder(Metadata.OF_WORKLOADS + DIGEST + " " + SHOWS_SECURITY + " " + ForeignFields.FIELD
                        + " " + (kind instanceof CustomKind custom ? custom.reads() : StatusProblems.fields(kind)));
        kept.append(kind.hasSelector() ? FieldAllowList.at(SELECTOR, "") : "");
        kind.fields().forEach(pointer -> kept.append(FieldAllowList.at(pointer, "")));
        for (PodSet.Source source : kind.sources()) {
            kept.append(FieldAllowList.at(source.template(), TEMPLATE)).append(FieldAllowList.at(source.count(), ""));
            kept.append(source.claims().isEmpty() ? "" : FieldAllowList.at(source.claims(), Storage.CLAIM_FIELDS));
            queueLabels(source).forEach(pointer -> kept.append(FieldAllowList.at(pointer, "")));
            kept.append(QueueRequests.kept(source));
        }
        return kept.toString();
    }

    /** Where the name of a Kueue queue may stand: on the template, or on any object around it. */
    private static List<String> queueLabels(PodSet.Source source) {
        List<String> pointers = new ArrayList<>();
        for (int end = source.template().length();
                end >= 0;
                end = source.template().lastIndexOf("/spec", end - 1)) {
            pointers.add(source.template().substring(0, end) + "/metadata/labels/kueue.x-k8s.io~1queue-name");
        }
        return pointers;
    }

    private static String templates(KindSchema kind) {
        return kind.sources().stream()
                .map(source -> FieldAllowList.at(source.template(), ""))
                .collect(Collectors.joining());
    }

    private static Workload stored(KindSchema kind, ObjectKey key, Field object, Interner interner) {
        NormalizedWorkload normalized = NormalizedWorkload.of(kind, key, object);
        Fingerprint digest = Fingerprint.of(
                object.get(DIGEST).isPresent()
                        ? object.get(DIGEST).text()
                        : normalized.digest().text());
        Owner owner = Metadata.owner(object);
        // A fix belongs on the owning Deployment or CronJob, and owned workloads are the majority in a cluster.
        boolean derived = owner != null && WatchedKinds.titled(owner.kind()) != null;
        Manifest manifest = null;
        if (!derived) {
            ObjectNode kept = ImmutableFields.withParts(
                            kind, object, object.get(DIGEST).isPresent())
                    .without(List.of(DIGEST, SHOWS_SECURITY));
            CustomKind.addUncertainFields(
                    kept, normalized.kind().sources().get(0).operated());
            manifest =
                    new JsonManifest(kind, key, ForeignFields.recordedIn(kept, kind, key, object.node()), digest, true);
        }
        Workload workload = read(normalized, key, digest, manifest, interner);
        StatusProblem problem = StatusProblems.read(normalized.kind(), normalized.object());
        return problem == null ? workload : workload.with(problem);
    }

    /** @param digest the digest of the complete templates, which a trimmed object no longer has */
    public static Workload read(
            NormalizedWorkload normalized,
            ObjectKey key,
            Fingerprint digest,
            @Nullable Manifest manifest,
            Interner interner) {
        KindSchema kind = normalized.kind();
        RolloutSchema rollout = RolloutSchema.of(kind);
        Field object = normalized.object();
        Fields document = new Document(object);
        List<PodSet> sets = new ArrayList<>();
        for (PodSet.Source source : kind.sources()) {
            Field template = object.at(source.template());
            Field spec = template.get("spec");
            String restartedAt =
                    Metadata.annotation(template, TemplateDigest.RESTARTED_AT).text();
            List<Unmodelled> unmodelled = new ArrayList<>(
                    kind instanceof CustomKind.One resource
                            ? resource.unmodelledIn(source)
                            : kind.unmodelled(document));

            unmodelled.addAll(LaterFields.find(spec));
            for (String pointer : queueLabels(source)) {
                Field queue = object.at(pointer);
                if (queue.isPresent()) {
                    unmodelled.add(new Unmodelled(queue.pointer(), queue.text(), Unmodelled.Reach.QUEUED));
                    break;
                }
            }
            sets.add(new PodSet(
                    source,
                    kind.replicas(document, source),
                    new Template(
                            interner.share(Metadata.labels(template)),
                            PodSpecs.read(spec, spec.get("nodeName").word(), container -> container, interner),
                            source.claims().isEmpty()
                                    ? List.of()
                                    : object.at(source.claims()).list(Workloads::claimTemplate),
                            kind.isIndexed(document),
                            source.equals(PodSet.Source.BARE_POD)
                                    ? Revision.NONE
                                    : new Revision(
                                            share(
                                                    digest,
                                                    sets.size(),
                                                    kind.sources().size()),
                                            restartedAt,
                                            rollout.revisionLabel(document),
                                            rollout.isMidRollout(document)),
                            kind.hasSelector() ? Selectors.labelSelector(object.at(SELECTOR)) : null,
                            List.copyOf(unmodelled),
                            interner.share(TemplateTraits.read(
                                    template,
                                    !object.get(DIGEST).isPresent()
                                            || object.get(SHOWS_SECURITY).flag())),
                            null),
                    QueueRequests.read(object, source)));
        }
        return new Workload(
                key.kind(),
                key.namespace(),
                key.name(),
                List.copyOf(sets),
                kind.isSuspended(document),
                rollout.strategy(document),
                Metadata.owner(object),
                Metadata.isDeleting(object),
                Metadata.ignoredCodes(object),
                null,
                manifest);
    }

    /** One pod set's part of the digest, so that a change to one set does not roll out the others. */
    private static Fingerprint share(Fingerprint digest, int set, int sets) {
        if (sets == 1) {
            return digest;
        }
        int length = digest.text().length() / sets;
        return Fingerprint.of(digest.text().substring(set * length, (set + 1) * length));
    }

    public static @Nullable IntOrPercent intOrPercent(Field field) {
        if (!field.node().isTextual()) {
            return field.isPresent() ? new IntOrPercent(field.count(0), false) : null;
        }
        String text = field.text();
        if (!PERCENT.matcher(text).matches()) {
            field.expected("a number without quotes, or a percentage such as 25%");
            return null;
        }
        return new IntOrPercent(Integer.parseInt(text.substring(0, text.length() - 1)), true);
    }

    private static Volume.Ephemeral claimTemplate(Field claim) {
        return new Volume.Ephemeral(claim.get("metadata").get("name").word(), Storage.claimSpec(claim));
    }

    record Document(Field object) implements Fields {
        @Override
        public boolean has(String pointer) {
            return object.at(pointer).isPresent();
        }

        @Override
        public boolean flag(String pointer) {
            return object.at(pointer).flag();
        }

        @Override
        public String text(String pointer) {
            return object.at(pointer).text();
        }

        @Override
        public String oneOf(String pointer, String... choices) {
            return object.at(pointer).oneOf(choices);
        }

        @Override
        public @Nullable Integer count(String pointer) {
            return object.at(pointer).count();
        }

        @Override
        public IntOrPercent intOrPercent(String pointer, IntOrPercent fallback) {
            return Objects.requireNonNullElse(Workloads.intOrPercent(object.at(pointer)), fallback);
        }

        @Override
        public boolean holds(String condition) {
            return Metadata.isTrue(Metadata.condition(object, condition));
        }
    }
}
