package io.schedlint.report.page;

import io.schedlint.audit.Audit;
import io.schedlint.audit.EnforcementPreview;
import io.schedlint.capacity.NodeGroups;
import io.schedlint.engine.kinds.schema.KindSchema;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.result.Verdict;
import io.schedlint.report.UnreadableKindEffects;
import io.schedlint.report.audit.AuditSource;
import io.schedlint.report.audit.Phrases;
import io.schedlint.report.audit.ServerState;
import io.schedlint.workloads.FaultState;
import io.schedlint.workloads.WorkloadName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that page.html reads.
 *
 * @param server null outside the server
 */
public record Page(
        Audit audit, AuditSource origin, @Nullable ServerPart server, Faults faults, Capacity capacity) {
    private static final int MOST_NAMES = 6;

    public record Tile(FaultState state, long count) {}

    public record NamespaceRow(EnforcementPreview namespace, String mode, String denied) {}

    public record LossRow(WorkloadName name, String nodes, String zones) {}

    public record NodesRow(NodeGroups.Group group, String names) {}

    public static Page of(Audit audit, AuditSource origin, @Nullable ServerState served) {
        return new Page(
                audit,
                origin,
                served == null ? null : new ServerPart(served),
                Faults.of(audit, origin, served == null ? Rows.MOST_ROWS : ServerState.MOST_FAULTS),
                Capacity.of(audit));
    }

    public String scope() {
        return Phrases.scope(audit);
    }

    public boolean isDated() {
        return origin.snapshot().isEmpty() || origin.saved() != null;
    }

    /** When the cluster was as the page shows it, or else when it was audited. */
    public String time() {
        return Phrases.time(moment());
    }

    /** Empty for a saved file, whose age only the browser can compute. */
    public String age() {
        return server == null ? "" : Phrases.age(moment(), server.served().now());
    }

    private Instant moment() {
        Instant audited = Objects.requireNonNullElse(origin.saved(), audit.time());
        if (server == null || server.served().lost().isEmpty()) {
            return audited;
        }
        // Audits continue until the view counts as stale, but their data is no newer than the view.
        return Collections.min(
                List.of(audited, server.served().now().minus(server.served().viewAge())));
    }

    public boolean hasRecord() {
        return server != null && server.served().record() != null;
    }

    /** Notices about what the audit could not see or judge. */
    public List<String> notices() {
        List<String> notices = new ArrayList<>();
        if (!Phrases.emptiness(audit).isEmpty()) {
            notices.add(Phrases.emptiness(audit));
        }
        String lack = origin.snapshot().isEmpty() ? "Could not read " : "The snapshot lacks ";
        audit.unreadable().stream()
                .collect(Collectors.groupingBy(
                        UnreadableKindEffects::consequence,
                        LinkedHashMap::new,
                        Collectors.mapping(kind -> WatchedKinds.of(kind).plural(), Collectors.joining(", "))))
                .forEach((consequence, kinds) ->
                        notices.add(lack + kinds + ", so schedlint cannot tell " + consequence));
        notices.addAll(Phrases.uncertainties(audit));
        if (!audit.unjudged().isEmpty()) {
            notices.add("Running, but cannot be judged: " + Phrases.some(audit.unjudged(), 3));
        }
        return notices;
    }

    /** Whether nothing was unreadable, unjudged, waived or stale, so that having no faults really is good news. */
    public boolean isAllClear() {
        return notices().isEmpty()
                && audit.waived().isEmpty()
                && (server == null || server.served().lost().isEmpty());
    }

    /** The other names that kubectl takes for each kind, as a query string such as {@code sts=StatefulSet}. */
    public String kindAliases() {
        return KindSchemas.ALL.stream()
                .map(KindSchema::names)
                .flatMap(names -> Stream.of(names.plural(), names.shortName())
                        .filter(alias -> !alias.isEmpty())
                        .map(alias -> alias + "=" + names.kind().title()))
                .collect(Collectors.joining("&"));
    }

    public List<Tile> tiles() {
        return Stream.of(FaultState.values())
                .filter(state -> state != FaultState.QUEUED)
                .map(state -> new Tile(state, audit.count(state)))
                .toList();
    }

    public int healthy() {
        return audit.count(Verdict.SCHEDULABLE);
    }

    public Rows<BriefRow> waived() {
        return Rows.of(audit.waived(), fault -> new BriefRow(fault, audit.time()));
    }

    public Rows<BriefRow> queued() {
        return Rows.of(audit.queued(), fault -> new BriefRow(fault, audit.time()));
    }

    public Rows<NamespaceRow> namespaces() {
        List<EnforcementPreview> empty =
                server == null ? List.of() : server.served().emptyNamespaces();
        return Rows.of(
                Stream.concat(audit.namespaces().stream(), empty.stream())
                        .sorted(Comparator.comparingInt(
                                namespace -> -namespace.enforceWouldDeny().size()))
                        .toList(),
                namespace -> new NamespaceRow(
                        namespace, Phrases.mode(namespace), Phrases.denied(namespace.enforceWouldDeny(), MOST_NAMES)));
    }

    public Rows<LossRow> losses() {
        return Rows.of(
                audit.exposures(),
                loss -> new LossRow(
                        loss.name(), Phrases.some(loss.nodes(), MOST_NAMES), Phrases.some(loss.zones(), MOST_NAMES)));
    }

    public Rows<NodesRow> nodes() {
        return Rows.of(audit.nodeGroups().groups(), group -> new NodesRow(group, Phrases.some(group.nodes(), 3)));
    }
}
