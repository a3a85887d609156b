package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import java.util.Map;

/**
 * A machine that Karpenter has launched. It may not be a node yet.
 *
 * @param labels without the hostname, so that claims of one type share them
 */
public record NodeClaim(
        ObjectKey key, Map<String, String> labels, Resources capacity, Resources allocatable, boolean hasNode)
        implements ClusterObject {
    public static final Kind KIND = new Kind("karpenter.sh", "NodeClaim");
}
