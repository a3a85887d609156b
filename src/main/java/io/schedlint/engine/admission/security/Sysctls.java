package io.schedlint.engine.admission.security;

import io.schedlint.model.Effort;
import java.util.Map;
import java.util.stream.Stream;

/** Which sysctls a pod may set. */
public final class Sysctls {
    /** The safe sysctls, by the minor version that first allows them. An {@code @} stands for {@code net.ipv4.}. */
    private static final Map<Integer, String> SAFE = Map.of(
            0,
            "kernel.shm_rmid_forced @ip_local_port_range @tcp_syncookies @ping_group_range @ip_unprivileged_port_start",
            27,
            "@ip_local_reserved_ports",
            29,
            "@tcp_keepalive_time @tcp_fin_timeout @tcp_keepalive_intvl @tcp_keepalive_probes",
            32,
            "@tcp_rmem @tcp_wmem",
            37,
            "@tcp_slow_start_after_idle @tcp_notsent_lowat");

    private Sysctls() {}

    /** Whether Pod Security and an unconfigured kubelet of that minor version allow it. */
    public static boolean isSafe(String name, int minor) {
        Effort.spend(16);
        return SAFE.entrySet().stream()
                .filter(since -> minor >= since.getKey())
                .flatMap(since ->
                        Stream.of(since.getValue().replace("@", "net.ipv4.").split(" ")))
                .anyMatch(name::equals);
    }

    /** Whether it surely belongs to the whole node. No setting of the kubelet can allow such a sysctl. */
    public static boolean isOfTheNode(String name) {
        return name.startsWith("vm.") || (name.startsWith("fs.") && !name.startsWith("fs.mqueue."));
    }

    /** The kubelet also takes slashes for dots, as in {@code net/core/somaxconn}. */
    public static String withDots(String name) {
        return name.replace('/', '.');
    }
}
