package io.schedlint.engine.kinds.schema;

import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import io.schedlint.model.workload.Fields;
import io.schedlint.model.workload.IntOrPercent;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Strategy;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class DaemonSetSchema extends KindSchema implements RolloutSchema, StatusSchema {
    public static final String STRATEGY = "/spec/updateStrategy";
    private static final String GENERATION = "/metadata/annotations/deprecated.daemonset.template.generation";
    private static final String DESIRED = "/status/desiredNumberScheduled";
    private static final String SCHEDULED = "/status/currentNumberScheduled";
    private static final String UPDATED = "/status/updatedNumberScheduled";

    DaemonSetSchema() {
        super(new ResourceNames(Kind.DAEMON_SET, "daemonsets", "ds"), PodSet.Source.only(TEMPLATE, ""));
    }

    @Override
    public List<String> fields() {
        return List.of(STRATEGY, GENERATION);
    }

    @Override
    public boolean hasSelector() {
        return true;
    }

    @Override
    public Strategy strategy(Fields document) {
        return Strategy.read(document, STRATEGY, IntOrPercent.ZERO, IntOrPercent.ONE, Strategy.Type.ON_DELETE);
    }

    @Override
    public boolean isValid(Strategy strategy, Fields document) {
        return !strategy.rolls()
                || strategy.surges() != (strategy.maxUnavailable().amount() > 0);
    }

    @Override
    public @Nullable Requirement revisionLabel(Fields document) {
        return document.text(GENERATION).isEmpty()
                ? null
                : Requirement.equal(Labels.TEMPLATE_GENERATION, document.text(GENERATION));
    }

    @Override
    public List<String> statusFields() {
        return List.of(DESIRED, SCHEDULED, UPDATED);
    }

    @Override
    public @Nullable Integer missingPods(Fields document) {
        // With maxSurge the old pods stay, so only the number of updated pods shows that new ones are missing.
        String made = strategy(document).rolls() && strategy(document).surges() ? UPDATED : SCHEDULED;
        return document.has(DESIRED) ? document.count(DESIRED, 0) - document.count(made, 0) : null;
    }

    @Override
    public List<String> immutableFields() {
        return List.of(SELECTOR);
    }
}
