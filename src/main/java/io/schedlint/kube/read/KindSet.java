package io.schedlint.kube.read;

import io.schedlint.model.Kind;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.settings.DeclaredKind;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The kinds that schedlint reads with given settings. A declared kind replaces a built-in one of the same name. */
public final class KindSet {
    public static final KindSet BUILT_IN = new KindSet(List.of());

    private final Map<Kind, WatchedKind> kinds = new LinkedHashMap<>();

    private KindSet(List<DeclaredKind> declared) {
        WatchedKinds.ALL.forEach(watched -> kinds.put(watched.kind(), watched));
        declared.forEach(entry -> kinds.put(entry.kind(), Workloads.watched(CustomKind.declared(entry))));
    }

    public static KindSet under(ClusterSettings settings) {
        return settings.workloadKinds().isEmpty() ? BUILT_IN : new KindSet(settings.workloadKinds());
    }

    public Collection<WatchedKind> all() {
        return Collections.unmodifiableCollection(kinds.values());
    }

    public @Nullable WatchedKind find(Kind kind) {
        return kinds.get(kind);
    }

    public @Nullable WatchedKind find(String apiVersion, String title) {
        return find(new Kind(WatchedKinds.groupOf(apiVersion), title));
    }
}
