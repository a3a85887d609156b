package io.schedlint.kube.read;

import io.schedlint.model.Kind;
import io.schedlint.model.settings.DeclaredKind;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every built-in kind that a view holds, in the order in which they are listed and saved. */
public final class WatchedKinds {
    public static final List<WatchedKind> ALL = Stream.of(
                    List.of(Nodes.NODE, Pods.POD, Policies.NAMESPACE, Policies.QUOTA, Policies.LIMIT_RANGE),
                    Workloads.CONTROLLERS,
                    Scalers.KINDS,
                    List.of(Policies.PRIORITY_CLASS, Policies.RUNTIME_CLASS, Policies.SERVICE_ACCOUNT),
                    Storage.KINDS,
                    Devices.KINDS,
                    List.of(Policies.DISRUPTION_BUDGET),
                    Provisioners.KINDS,
                    MachineGroups.KINDS,
                    KueueObjects.KINDS)
            .flatMap(List::stream)
            .toList();

    private static final Map<Kind, WatchedKind> BY_KIND =
            ALL.stream().collect(Collectors.toUnmodifiableMap(WatchedKind::kind, kind -> kind));

    private WatchedKinds() {}

    /** For a kind that is not built in, the result has only the names. The {@link KindSet} has its reader. */
    public static WatchedKind of(Kind kind) {
        return Objects.requireNonNullElseGet(
                BY_KIND.get(kind), () -> Workloads.watched(CustomKind.declared(DeclaredKind.bare(kind))));
    }

    /** Adds the group to a kind named like a built-in one, as in StatefulSet.apps.kruise.io, to tell them apart. */
    public static String ownerKind(Kind kind) {
        return BY_KIND.containsKey(kind) || titled(kind.title()) == null
                ? kind.title()
                : kind.title() + "." + (kind.group().isEmpty() ? "core" : kind.group());
    }

    /** Null for a kind that scheduling does not depend on, such as the Job of another API group. */
    public static @Nullable WatchedKind find(String apiVersion, String title) {
        return BY_KIND.get(new Kind(groupOf(apiVersion), title));
    }

    /** The first kind with that name, in any API group. */
    public static @Nullable WatchedKind titled(String title) {
        for (WatchedKind watched : ALL) {
            if (watched.kind().title().equals(title)) {
                return watched;
            }
        }
        return null;
    }

    /** The kind's name, with its group if an earlier kind has the same name. */
    public static String distinctTitle(Kind kind) {
        return of(kind).equals(titled(kind.title())) ? kind.title() : kind.title() + "." + kind.group();
    }

    public static String groupOf(String apiVersion) {
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }
}
