package io.schedlint.engine.kinds.schema;

import io.schedlint.model.Kind;
import io.schedlint.model.workload.Fields;
import io.schedlint.model.workload.IntOrPercent;
import io.schedlint.model.workload.Strategy;
import java.util.List;

public final class DeploymentSchema extends ReplicaSetSchema implements RolloutSchema {
    public static final String STRATEGY = "/spec/strategy";
    public static final String PAUSED = "/spec/paused";
    private static final IntOrPercent QUARTER = new IntOrPercent(25, true);

    DeploymentSchema() {
        super(new ResourceNames(Kind.DEPLOYMENT, "deployments", "deploy"));
    }

    @Override
    public List<String> fields() {
        return List.of(STRATEGY, PAUSED);
    }

    @Override
    public boolean isSuspended(Fields document) {
        return document.flag(PAUSED);
    }

    @Override
    public Strategy strategy(Fields document) {
        return Strategy.read(document, STRATEGY, QUARTER, QUARTER, Strategy.Type.RECREATE);
    }

    @Override
    public boolean isValid(Strategy strategy, Fields document) {
        return strategy.rolls()
                ? strategy.surges() || strategy.maxUnavailable().amount() > 0
                : !document.has(STRATEGY + "/rollingUpdate");
    }
}
