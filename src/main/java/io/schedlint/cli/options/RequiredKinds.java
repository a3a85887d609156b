package io.schedlint.cli.options;

import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import io.schedlint.report.UnreadableKindEffects;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The kinds without which a command would report no faults only because it saw nothing.
 *
 * @param action what the command cannot do without them, such as "check the manifests"
 * @param alternatives lines of advice for someone who cannot get the right to list them
 */
public record RequiredKinds(Set<Kind> kinds, String action, List<String> alternatives) {
    /** For a kind that the API server would not list. */
    void refuseIfRequired(Kind kind, String reason) {
        if (kinds.contains(kind)) {
            WatchedKind watched = WatchedKinds.of(kind);
            List<String> details = new ArrayList<>();
            details.add("the API server said: " + reason);
            details.add(
                    "ask for a ClusterRoleBinding to a ClusterRole that allows the verb list on " + watched.plural());
            details.addAll(alternatives);
            throw new MissingKindException(
                    "cannot " + action + " without permission to list " + watched.plural()
                            + (watched.isNamespaced() ? " in all namespaces" : ""),
                    details);
        }
    }

    /** For a kind that a snapshot says it could not read. */
    void refuseIfRequired(Path snapshot, Kind kind, String reason) {
        if (kinds.contains(kind)) {
            String plural = WatchedKinds.of(kind).plural();
            if (Files.isDirectory(snapshot)) {
                throw new MissingKindException(
                        "cannot " + action + ", because the dump " + snapshot + " has no " + plural,
                        List.of(UnreadableKindEffects.howToAdd(snapshot, kind)));
            }
            throw new MissingKindException(
                    "cannot " + action + ", because " + snapshot + " was taken without permission to list " + plural,
                    List.of(
                            "the snapshot gives this reason: " + reason,
                            "take the snapshot again as a user who may list " + plural + " in the whole cluster"));
        }
    }
}
