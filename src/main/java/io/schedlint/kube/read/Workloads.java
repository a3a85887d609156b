package io.schedlint.kube.read;

import io.schedlint.kube.json.Field;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.workload.IntOrPercent;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Template;
import io.schedlint.model.workload.Workload;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the kinds that are judged. */
final class Workloads {
    static final Set<Kind> CONTROLLERS =
            EnumSet.of(Kind.DEPLOYMENT, Kind.REPLICA_SET, Kind.STATEFUL_SET, Kind.DAEMON_SET, Kind.JOB, Kind.CRON_JOB);

    private static final IntOrPercent ONE = new IntOrPercent(1, false);
    private static final IntOrPercent QUARTER = new IntOrPercent(25, true);
    private static final Pattern PERCENT = Pattern.compile("\\d{1,9}%");

    private Workloads() {}

    /** The part that has a pod's metadata and spec. */
    static Field template(Kind kind, Field object) {
        return kind == Kind.POD ? object : countedSpec(kind, object).get("template");
    }

    /** @param digest of the whole template, which a trimmed object no longer has */
    static Workload read(ObjectKey key, Field object, String digest, @Nullable Manifest manifest, Interner interner) {
        Kind kind = key.kind();
        Field spec = countedSpec(kind, object);
        Field template = template(kind, object);
        Field podSpec = template.get("spec");
        boolean job = kind == Kind.JOB || kind == Kind.CRON_JOB;
        boolean suspended = job
                ? spec.get("suspend").flag()
                        || object.get("spec").get("suspend").flag()
                : kind == Kind.DEPLOYMENT && spec.get("paused").flag();
        return new Workload(
                kind,
                key.namespace(),
                key.name(),
                job ? Integer.valueOf(podsAtOnce(spec, object)) : replicas(kind, spec),
                suspended,
                new Template(
                        interner.share(Metadata.labels(template)),
                        PodSpecs.read(podSpec, podSpec.get("nodeName").word(), container -> container, interner),
                        kind == Kind.STATEFUL_SET
                                ? spec.get("volumeClaimTemplates").list(Workloads::claimTemplate)
                                : List.of(),
                        job && spec.get("completionMode").text().equals("Indexed"),
                        kind == Kind.POD ? Revision.NONE : revision(kind, object, digest)),
                strategy(kind, spec),
                Metadata.owner(object),
                Metadata.isDeleting(object),
                ignoredCodes(object),
                trouble(object),
                manifest);
    }

    static @Nullable IntOrPercent intOrPercent(Field field) {
        if (!field.node().isTextual()) {
            return field.isPresent() ? new IntOrPercent(field.count(0), false) : null;
        }
        String text = field.text();
        if (!PERCENT.matcher(text).matches()) {
            field.expected("a number without quotes, or a share such as 25%");
            return null;
        }
        return new IntOrPercent(Integer.parseInt(text.substring(0, text.length() - 1)), true);
    }

    private static Field countedSpec(Kind kind, Field object) {
        Field spec = object.get("spec");
        return kind == Kind.CRON_JOB ? spec.get("jobTemplate").get("spec") : spec;
    }

    private static @Nullable Integer replicas(Kind kind, Field spec) {
        if (kind == Kind.POD) {
            return 1;
        }
        return kind == Kind.DAEMON_SET ? null : spec.get("replicas").count();
    }

    private static int podsAtOnce(Field spec, Field job) {
        if (Metadata.isTrue(Metadata.condition(job, "Complete"))
                || Metadata.isTrue(Metadata.condition(job, "Failed"))) {
            return 0;
        }
        int left = spec.get("completions").count(Integer.MAX_VALUE)
                - job.get("status").get("succeeded").count(0);
        return Math.max(0, Math.min(spec.get("parallelism").count(1), left));
    }

    private static Volume.Ephemeral claimTemplate(Field claim) {
        return new Volume.Ephemeral(claim.get("metadata").get("name").word(), Storage.claimSpec(claim));
    }

    private static Revision revision(Kind kind, Field object, String digest) {
        Field podMark = kind == Kind.STATEFUL_SET
                ? object.get("status").get("updateRevision")
                : Metadata.annotation(object, "deprecated.daemonset.template.generation");
        return new Revision(
                digest,
                Metadata.annotation(template(kind, object), TemplateDigest.RESTARTED_AT)
                        .text(),
                podMark.text());
    }

    private static Strategy strategy(Kind kind, Field spec) {
        if (kind != Kind.DEPLOYMENT && kind != Kind.STATEFUL_SET && kind != Kind.DAEMON_SET) {
            return Strategy.NONE;
        }
        boolean deployment = kind == Kind.DEPLOYMENT;
        Field strategy = spec.get(deployment ? "strategy" : "updateStrategy");
        Field rolling = strategy.get("rollingUpdate");
        Strategy.Type type = Strategy.Type.ROLLING;
        if (!strategy.get("type")
                .oneOf("RollingUpdate", deployment ? "Recreate" : "OnDelete")
                .equals("RollingUpdate")) {
            type = deployment ? Strategy.Type.RECREATE : Strategy.Type.ON_DELETE;
        }
        return new Strategy(
                type,
                Objects.requireNonNullElse(
                        intOrPercent(rolling.get("maxSurge")), deployment ? QUARTER : IntOrPercent.ZERO),
                Objects.requireNonNullElse(intOrPercent(rolling.get("maxUnavailable")), deployment ? QUARTER : ONE),
                rolling.get("partition").count(0),
                kind == Kind.STATEFUL_SET
                        && spec.get("podManagementPolicy")
                                .oneOf("OrderedReady", "Parallel")
                                .equals("OrderedReady"),
                spec.get("ordinals").get("start").count(0));
    }

    private static Set<String> ignoredCodes(Field object) {
        String text = Metadata.annotation(object, "schedlint.io/ignore").text();
        if (text.isEmpty()) {
            return Set.of();
        }
        Set<String> codes = new TreeSet<>();
        for (String code : text.split(",")) {
            if (!code.isBlank()) {
                codes.add(code.strip().toLowerCase(Locale.ROOT));
            }
        }
        return Collections.unmodifiableSet(codes);
    }

    private static Workload.@Nullable Trouble trouble(Field object) {
        Field condition = Metadata.condition(object, "ReplicaFailure");
        if (!Metadata.isTrue(condition)) {
            condition = Metadata.condition(object, "Progressing");
            if (!condition.get("status").text().equals("False")) {
                return null;
            }
        }
        return new Workload.Trouble(
                condition.get("reason").word(),
                condition.get("message").text(),
                Objects.requireNonNullElse(condition.get("lastTransitionTime").time(), Instant.EPOCH));
    }
}
