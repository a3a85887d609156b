package io.schedlint.gitops;

import io.schedlint.gitops.controller.SyncPolicy;
import io.schedlint.model.ObjectKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Works out what must be healthy before each installer starts, from Flux's {@code dependsOn}, {@code wait} and {@code healthChecks}. */
final class InstallerOrder {
    private final Map<ObjectKey, InstallerRun> runs = new HashMap<>();
    private final Map<ObjectKey, List<InstallerRun>> children = new HashMap<>();

    InstallerOrder(List<InstallerRun> all) {
        for (InstallerRun run : all) {
            runs.put(run.key(), run);
            InstallerRun parent = run.parent();
            if (parent != null) {
                children.computeIfAbsent(parent.key(), unused -> new ArrayList<>())
                        .add(run);
            }
        }
    }

    /** The installers whose workloads must all be healthy first, and single workloads that must be. */
    Set<ObjectKey> awaitedBy(InstallerRun run) {
        Set<ObjectKey> awaited = new HashSet<>();
        Set<ObjectKey> ready = new HashSet<>();
        Deque<ObjectKey> queue = new ArrayDeque<>();
        run.lineage().forEach(above -> queue.addAll(above.policy().dependsOn()));
        while (!queue.isEmpty()) {
            InstallerRun dependency = runs.get(queue.remove());
            if (dependency == null || !ready.add(dependency.key())) {
                continue;
            }
            SyncPolicy policy = dependency.policy();
            queue.addAll(policy.dependsOn());
            if (policy.waits()) {
                awaited.add(dependency.key());
                // Flux cannot tell whether one of Argo CD's Applications is healthy.
                children.getOrDefault(dependency.key(), List.of()).stream()
                        .filter(child -> !EntryPoint.isOfArgoCd(child.installer()))
                        .forEach(child -> queue.add(child.key()));
            } else {
                policy.healthChecks().forEach(key -> (runs.containsKey(key) ? queue : awaited).add(key));
            }
        }
        return awaited;
    }
}
