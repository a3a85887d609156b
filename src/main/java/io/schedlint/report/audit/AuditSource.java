package io.schedlint.report.audit;

import io.schedlint.kube.access.Destination;
import io.schedlint.model.Moment;
import io.schedlint.report.ShellWords;
import io.schedlint.workloads.WorkloadName;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The cluster or snapshot that was audited. Reports get shared, so this holds no local file paths.
 *
 * @param title such as "cluster prod (k8s.example.com)"
 * @param context the kubeconfig context; empty if there is none
 * @param snapshot the snapshot's file name; empty for a live cluster
 * @param saved when the snapshot was saved; null if it does not say
 */
public record AuditSource(
        String title,
        String context,
        String snapshot,
        @Nullable Instant saved) {
    public static final AuditSource SAMPLE = new AuditSource("the sample cluster", "", "", null);

    /** @param name the name that the administrator gave the cluster; empty to use the context's name */
    public static AuditSource cluster(String name, Destination destination) {
        String shown = name.isEmpty() ? destination.context() : name;
        String title = shown.isEmpty()
                ? "the cluster at " + destination.server()
                : "cluster " + shown + " (" + destination.server() + ")";
        return new AuditSource(title, destination.context(), "", null);
    }

    public static AuditSource snapshot(Path file, Moment moment) {
        String name = String.valueOf(file.getFileName());
        return new AuditSource("snapshot " + name, "", name, moment.isExact() ? moment.time() : null);
    }

    /** The commands name the context, since the reader's current context may be another cluster. */
    public Kubectl kubectl() {
        return new Kubectl(context.isEmpty() ? List.of() : List.of("--context=" + context));
    }

    public String explainCommand(WorkloadName workload) {
        List<String> words = new ArrayList<>(List.of(
                "schedlint",
                "explain",
                workload.kind().toLowerCase(Locale.ROOT) + "/" + workload.name(),
                "-n",
                workload.namespace()));
        words.addAll(snapshot.isEmpty() ? kubectl().clusterFlags() : List.of("--snapshot=" + snapshot));
        return words.stream().map(ShellWords::quoted).collect(Collectors.joining(" "));
    }
}
