package io.schedlint.kube.read.workload;

import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.engine.kinds.schema.StatusSchema;
import io.schedlint.kube.json.Field;
import io.schedlint.kube.json.Shape;
import io.schedlint.kube.read.Metadata;
import io.schedlint.model.workload.Trouble;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what a workload's status says against it. */
final class Troubles {
    private static final Set<String> REFUSALS = Set.of("FailedCreate", "ReplicaSetCreateError");

    private Troubles() {}

    /** In the notation of {@link Shape}. */
    static String fields(KindSchema kind) {
        List<String> counts = kind instanceof StatusSchema status ? status.statusFields() : List.of();
        return " metadata{creationTimestamp} status{conditions{?Complete ?Failed ?ReplicaFailure ?Progressing type status reason message lastTransitionTime}} "
                + counts.stream().map(pointer -> Shape.at(pointer, "")).collect(Collectors.joining());
    }

    static @Nullable Trouble read(KindSchema kind, Field object) {
        Field failure = Metadata.condition(object, "ReplicaFailure");
        Field progress = Metadata.condition(object, "Progressing");
        if (Metadata.isTrue(failure) || progress.get("status").text().equals("False")) {
            Field condition = Metadata.isTrue(failure) ? failure : progress;
            return new Trouble(
                    REFUSALS.contains(condition.get("reason").text()) ? Trouble.Sign.REFUSED : Trouble.Sign.LATE,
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
            return created.equals(Instant.EPOCH) ? null : new Trouble(Trouble.Sign.UNTOUCHED, "", created);
        }
        return new Trouble(Trouble.Sign.SHORT, "", created);
    }

    /** The API server overwrites what a manifest says here, so nothing in it is bad input. */
    private static Instant createdAt(Field created) {
        try {
            return created.node().isTextual() ? Instant.parse(created.text()) : Instant.EPOCH;
        } catch (DateTimeException e) {
            return Instant.EPOCH;
        }
    }
}
