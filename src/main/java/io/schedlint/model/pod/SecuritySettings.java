package io.schedlint.model.pod;

import java.util.List;

/**
 * The security settings that a kubelet or a platform may refuse. Those of a running pod show what is allowed.
 *
 * @param users one for each container that has a {@code runAsUser}, its own or the pod's
 * @param fsGroup negative if it is not set
 * @param exceedsBaseline whether it uses the host, or has privileges, in a way that the baseline level forbids
 * @param hasOwnUsers {@code hostUsers: false}
 * @param constraint the security context constraint that OpenShift admitted a stored pod under; else empty
 */
public record SecuritySettings(
        List<User> users,
        long fsGroup,
        List<String> sysctls,
        boolean exceedsBaseline,
        boolean hasOwnUsers,
        String constraint) {
    public static final SecuritySettings NONE = new SecuritySettings(List.of(), -1, List.of(), false, false, "");

    /**
     * @param path where the id is written, below the pod's spec
     * @param runAsNonRoot the container's own setting, or else the pod's
     */
    public record User(String container, String path, long id, boolean runAsNonRoot) {
        public boolean isRefusedAsRoot() {
            return id == 0 && runAsNonRoot;
        }
    }
}
