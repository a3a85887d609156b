package io.schedlint.report.audit.page;

import io.schedlint.audit.Audit;
import io.schedlint.audit.Enforcement;
import io.schedlint.audit.Fault;
import io.schedlint.audit.State;
import io.schedlint.audit.WorkloadName;
import io.schedlint.audit.capacity.NodeGroups;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Verdict;
import io.schedlint.report.Gaps;
import io.schedlint.report.audit.Origin;
import io.schedlint.report.audit.ServerState;
import io.schedlint.report.audit.Words;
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
public record Page(Audit audit, Origin origin, @Nullable ServerPart server, Faults faults, Capacity capacity) {
    private static final int MOST_NAMES = 6;

    public record Tile(State state, long count) {}

    public record WaivedRow(Fault fault, String why) {}

    public record NamespaceRow(Enforcement namespace, String mode, String denied) {}

    public record LossRow(WorkloadName name, String nodes, String zones) {}

    public record NodesRow(NodeGroups.Group group, String names) {}

    public static Page of(Audit audit, Origin origin, @Nullable ServerState served) {
        return new Page(
                audit,
                origin,
                served == null ? null : new ServerPart(served),
                Faults.of(audit, origin, served == null ? Rows.MOST_ROWS : ServerState.MOST_FAULTS),
                Capacity.of(audit));
    }

    public String scope() {
        return Words.scope(audit);
    }

    public boolean isDated() {
        return origin.snapshot().isEmpty() || origin.saved() != null;
    }

    /** When the cluster was as the page shows it, or else when it was audited. */
    public String time() {
        return Words.time(moment());
    }

    /** Empty in a file, whose age only the browser can tell. */
    public String age() {
        return server == null ? "" : Words.age(moment(), server.served().now());
    }

    private Instant moment() {
        Instant audited = Objects.requireNonNullElse(origin.saved(), audit.time());
        if (server == null || server.served().lost().isEmpty()) {
            return audited;
        }
        // Audits go on until the view counts as stale, and are no newer than it.
        return Collections.min(
                List.of(audited, server.served().now().minus(server.served().viewAge())));
    }

    public boolean hasRecord() {
        return server != null && server.served().record() != null;
    }

    /** What limits all that follows. */
    public List<String> notices() {
        List<String> notices = new ArrayList<>();
        if (!Words.emptiness(audit).isEmpty()) {
            notices.add(Words.emptiness(audit));
        }
        String lack = origin.snapshot().isEmpty() ? "Could not read " : "The snapshot lacks ";
        audit.unreadable().stream()
                .collect(Collectors.groupingBy(
                        Gaps::consequence,
                        LinkedHashMap::new,
                        Collectors.mapping(kind -> WatchedKinds.of(kind).plural(), Collectors.joining(", "))))
                .forEach((consequence, kinds) -> notices.add(lack + kinds + ", so it is not known " + consequence));
        notices.addAll(Words.uncertainties(audit));
        if (!audit.unjudged().isEmpty()) {
            notices.add("Running, but cannot be judged: " + Words.some(audit.unjudged(), 3));
        }
        return notices;
    }

    /** Whether a lack of faults is good news without reserve. */
    public boolean isAllClear() {
        return notices().isEmpty()
                && audit.waived().isEmpty()
                && (server == null || server.served().lost().isEmpty());
    }

    public List<Tile> tiles() {
        return Stream.of(State.values())
                .map(state -> new Tile(state, audit.count(state)))
                .toList();
    }

    public int healthy() {
        return audit.count(Verdict.SCHEDULABLE);
    }

    public Rows<WaivedRow> waived() {
        return Rows.of(
                audit.waived(),
                fault -> new WaivedRow(
                        fault,
                        Stream.concat(fault.judgement().waived().stream(), fault.judgement().findings().stream())
                                .map(Finding::message)
                                .findFirst()
                                .orElse("")));
    }

    public Rows<NamespaceRow> namespaces() {
        return Rows.of(
                audit.namespaces().stream()
                        .sorted(Comparator.comparingInt(
                                namespace -> -namespace.enforceWouldDeny().size()))
                        .toList(),
                namespace -> new NamespaceRow(
                        namespace, Words.mode(namespace), Words.denied(namespace.enforceWouldDeny(), MOST_NAMES)));
    }

    public Rows<LossRow> losses() {
        return Rows.of(
                audit.exposures(),
                loss -> new LossRow(
                        loss.name(), Words.some(loss.nodes(), MOST_NAMES), Words.some(loss.zones(), MOST_NAMES)));
    }

    public Rows<NodesRow> nodes() {
        return Rows.of(audit.nodeGroups().groups(), group -> new NodesRow(group, Words.some(group.nodes(), 3)));
    }
}
