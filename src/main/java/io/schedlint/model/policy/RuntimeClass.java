package io.schedlint.model.policy;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Toleration;
import java.util.List;
import java.util.Map;

public record RuntimeClass(
        String name, String handler, Resources overhead, Map<String, String> nodeSelector, List<Toleration> tolerations)
        implements ClusterObject {
    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.RUNTIME_CLASS, name);
    }
}
