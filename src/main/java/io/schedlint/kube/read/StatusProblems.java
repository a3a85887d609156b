package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.document.json.FieldAllowList;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.engine.kinds.schema.StatusSchema;
import io.schedlint.model.workload.StatusProblem;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the problems that a workload's status reports. */
final class StatusProblems {
    private static final Set<String> REFUSALS = Set.of("FailedCreate", "ReplicaSetCreateError");

    private StatusProblems() {}

    /** The fields that {@link #read} needs, in the notation of {@link FieldAllowList}. */
    static String fields(KindSchema kind) {
        List<String> counts = kind instanceof StatusSchema status ? status.statusFields() : List.of();
        return " metadata{creationTimestamp} status{conditions{?Complete ?Failed ?ReplicaFailure ?Progressing type status reason message lastTransitionTime}} "
                + counts.stream().map(pointer -> FieldAllowList.at(pointer, "")).collect(Collectors.joining());
    }

    static @Nullable StatusProblem read(KindSchema kind, Field object) {
        Field failure = Metadata.condition(object, "ReplicaFailure");
        Field progress = Metadata.condition(object, "Progressing");
        if (Metadata.isTrue(failure) || progress.get("status").text().equals("False")) {
            Field condition = Metadata.isTrue(failure) ? failure : progress;
            return new StatusProblem(
                    REFUSALS.contains(condition.get("reason").text())
                            ? StatusProblem.Sign.REFUSED
                            : StatusProblem.Sign.LATE,
                    condition.get("message").text(),
                    Objects.requireNonNullElse(
                            condition.get("lastTransitionTime").time(), Instant.EPOCH));
        }
        if (!(kind instanceof StatusSchema status)) {
            return null;
        }
        Integer missing = status.missingPods(new Workloads.Document(object));
        if (missing != null && missing <= 0) {
            return null;
        }
        Instant created = createdAt(object.get("metadata").get("creationTimestamp"));
        if (missing == null) {
            return created.equals(Instant.EPOCH) ? null : new StatusProblem(StatusProblem.Sign.UNTOUCHED, "", created);
        }
        return new StatusProblem(StatusProblem.Sign.SHORT, "", created);
    }

    /** The API server overwrites a manifest's creationTimestamp, so an invalid one is not an input error. */
    private static Instant createdAt(Field created) {
        try {
            return created.node().isTextual() ? Instant.parse(created.text()) : Instant.EPOCH;
        } catch (DateTimeException e) {
            return Instant.EPOCH;
        }
    }
}
