package io.schedlint.model.settings;

import io.schedlint.model.policy.Namespace;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The configuration file. The keys of {@code cluster} stand at the top of the file, beside the others.
 *
 * @param exemptNamespaces not judged; the server adds its own namespace
 * @param exemptUsers not judged
 * @param exemptGroups not judged
 * @param controllerUsers further controllers and autoscalers, which are never denied
 * @param reconcilerFieldManagers further GitOps tools, whose dry runs are never denied
 * @param reconcilerUsers the users of Flux's and Argo CD's controllers, besides those of a default install
 * @param revealOtherNamespaces whether the webhook may name the pods of other namespaces
 * @param events whether warned and denied workloads get an Event
 */
public record Settings(
        Mode defaultMode,
        List<String> exemptNamespaces,
        List<String> exemptUsers,
        List<String> exemptGroups,
        List<String> controllerUsers,
        List<String> reconcilerFieldManagers,
        List<String> reconcilerUsers,
        boolean revealOtherNamespaces,
        int reviewBudgetMillis,
        int staleAfterSeconds,
        boolean events,
        Audit audit,
        ClusterSettings cluster) {

    public static final Settings DEFAULTS = new Settings(
            Mode.WARN,
            List.of("kube-system"),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            false,
            800,
            90,
            true,
            new Audit(300, true, false),
            ClusterSettings.DEFAULTS);

    public Settings exempting(String namespace) {
        return new Settings(
                defaultMode,
                Stream.concat(exemptNamespaces.stream(), Stream.of(namespace)).toList(),
                exemptUsers,
                exemptGroups,
                controllerUsers,
                reconcilerFieldManagers,
                reconcilerUsers,
                revealOtherNamespaces,
                reviewBudgetMillis,
                staleAfterSeconds,
                events,
                audit,
                cluster);
    }

    public Mode modeOf(Namespace namespace) {
        return Objects.requireNonNullElse(Mode.parse(namespace.labels().getOrDefault(Mode.LABEL, "")), defaultMode);
    }

    /**
     * @param intervalSeconds 0 switches the server's audit off
     * @param exposeReport whether the report is served to addresses other than loopback
     */
    public record Audit(int intervalSeconds, boolean writeReports, boolean exposeReport) {}
}
