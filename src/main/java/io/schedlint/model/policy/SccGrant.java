package io.schedlint.model.policy;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.util.List;

/** An object of a release that may let pods use another of OpenShift's security context constraints. */
public record SccGrant(ObjectKey key) implements ClusterObject {
    public static final List<Kind> KINDS = List.of(
            new Kind("security.openshift.io", "SecurityContextConstraints"),
            new Kind("rbac.authorization.k8s.io", "Role"),
            new Kind("rbac.authorization.k8s.io", "ClusterRole"),
            new Kind("rbac.authorization.k8s.io", "ClusterRoleBinding"),
            Kind.ROLE_BINDING);
}
