package io.schedlint.engine.kinds.schema;

import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import io.schedlint.model.workload.Fields;
import io.schedlint.model.workload.IntOrPercent;
import io.schedlint.model.workload.Strategy;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class StatefulSetSchema extends ReplicaSetSchema implements RolloutSchema {
    public static final String STRATEGY = "/spec/updateStrategy";
    public static final String WHEN_DELETED = "/spec/persistentVolumeClaimRetentionPolicy/whenDeleted";
    public static final String HISTORY_LIMIT = "/spec/revisionHistoryLimit";
    private static final String POLICY = "/spec/podManagementPolicy";
    private static final String FIRST_ORDINAL = "/spec/ordinals/start";
    public static final String CLAIMS = "/spec/volumeClaimTemplates";
    private static final String REVISION = "/status/updateRevision";
    private static final String EARLIER_REVISION = "/status/currentRevision";

    StatefulSetSchema() {
        super(new ResourceNames(Kind.STATEFUL_SET, "statefulsets", "sts"), CLAIMS);
    }

    @Override
    public List<String> fields() {
        return List.of(STRATEGY, POLICY, FIRST_ORDINAL, REVISION, EARLIER_REVISION, WHEN_DELETED);
    }

    @Override
    public List<String> immutableFields() {
        return List.of(SELECTOR, "/spec/serviceName", POLICY, CLAIMS, HISTORY_LIMIT);
    }

    @Override
    public Strategy strategy(Fields document) {
        Strategy pace = Strategy.read(
                document,
                STRATEGY,
                IntOrPercent.ZERO,
                IntOrPercent.ONE,
                Strategy.Type.ON_DELETE,
                Strategy.Type.RECREATE);
        return new Strategy(
                pace.type(),
                pace.maxSurge(),
                pace.maxUnavailable(),
                document.count(STRATEGY + "/rollingUpdate/partition", 0),
                document.oneOf(POLICY, "OrderedReady", "Parallel").equals("OrderedReady"),
                document.count(FIRST_ORDINAL, 0));
    }

    @Override
    public @Nullable Requirement revisionLabel(Fields document) {
        return document.text(REVISION).isEmpty()
                ? null
                : Requirement.equal(Labels.REVISION_HASH, document.text(REVISION));
    }

    @Override
    public boolean isMidRollout(Fields document) {
        return document.has(EARLIER_REVISION)
                && !document.text(EARLIER_REVISION).equals(document.text(REVISION));
    }
}
