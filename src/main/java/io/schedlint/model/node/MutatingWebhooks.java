package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.util.List;

/** The names in a MutatingWebhookConfiguration, which reveal GKE Autopilot and Fargate. */
public record MutatingWebhooks(String name, List<String> webhookNames) implements ClusterObject {
    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.MUTATING_WEBHOOK_CONFIGURATION, name);
    }
}
