package io.schedlint.report.audit;

import io.schedlint.advice.text.Prose;
import io.schedlint.audit.Audit;
import io.schedlint.audit.EnforcementPreview;
import io.schedlint.capacity.PoolCapacity;
import io.schedlint.capacity.QueueUsage;
import io.schedlint.capacity.QuotaHeadroom;
import io.schedlint.capacity.Usage;
import io.schedlint.model.Resources;
import io.schedlint.model.result.Finding;
import io.schedlint.report.Palette;
import io.schedlint.report.SafeText;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.FaultState;
import io.schedlint.workloads.WorkloadName;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;

/** Prints an audit for a terminal. The faults come first, and the summary last, so that it stays on the screen. */
public final class AuditText {
    private static final int MOST_ROWS = 30;
    private static final int MOST_NAMES = 3;

    private final Audit audit;
    private final PrintWriter out;
    private final Palette palette;

    private AuditText(Audit audit, PrintWriter out, Palette palette) {
        this.audit = audit;
        this.out = out;
        this.palette = palette;
    }

    public static void print(Audit audit, PrintWriter out, Palette palette) {
        AuditText text = new AuditText(audit, out, palette);
        out.println(palette.dim("Audit of " + Phrases.scope(audit)));
        new FaultText(out, palette).print(audit.needingAttention(), fault -> Phrases.state(fault, audit.time()));
        text.queued();
        text.enforcement();
        text.exposures();
        text.pools();
        text.devices();
        text.quotas();
        text.queues();
        text.summary();
    }

    private void queued() {
        List<Fault> queued = audit.queued();
        if (queued.isEmpty()) {
            return;
        }
        heading("Waiting their turn in a queue (no action needed)");
        Table table = new Table("workload", "waiting for", "why");
        queued.stream().limit(MOST_ROWS).forEach(fault -> {
            Finding main = fault.mainFinding();
            table.row(
                    fault.name(),
                    fault.since() == null ? "-" : Phrases.age(fault.since(), audit.time()),
                    main == null ? "" : main.message());
        });
        table.print(out, palette);
        more(queued.size());
    }

    private void enforcement() {
        List<EnforcementPreview> affected = audit.namespaces().stream()
                .filter(namespace -> !namespace.enforceWouldDeny().isEmpty())
                .toList();
        heading("What enforce mode would deny today");
        if (!affected.isEmpty()) {
            Table table = new Table("namespace", "current mode", "would deny", "");
            affected.forEach(namespace -> table.row(
                    namespace.namespace(),
                    Phrases.mode(namespace),
                    namespace.enforceWouldDeny().size() + " of " + namespace.workloads(),
                    Phrases.denied(namespace.enforceWouldDeny(), MOST_NAMES)));
            table.print(out, palette);
        }
        List<String> clear = audit.namespaces().stream()
                .filter(namespace ->
                        !namespace.exempt() && namespace.enforceWouldDeny().isEmpty())
                .map(EnforcementPreview::namespace)
                .toList();
        if (!clear.isEmpty() || affected.isEmpty()) {
            out.println(SafeText.line(
                    "  nothing would be denied" + (clear.isEmpty() ? "" : " in " + Phrases.some(clear, MOST_ROWS))));
        }
    }

    private void exposures() {
        if (audit.exposures().isEmpty()) {
            return;
        }
        heading("Workloads with a pod that could not be rescheduled if one node or one zone were lost");
        Table table = new Table("workload", "if any of these nodes is lost", "if any of these zones is lost");
        audit.exposures().stream()
                .limit(MOST_ROWS)
                .forEach(exposure -> table.row(exposure.name(), names(exposure.nodes()), names(exposure.zones())));
        table.print(out, palette);
        more(audit.exposures().size());
    }

    private void pools() {
        heading("Capacity of each node pool, by requests");
        boolean isMeasured = audit.pools().stream()
                .anyMatch(pool -> pool.usage(Resources.CPU).used() != null);
        Table table = new Table("pool", "resource", "allocatable", "requested", "free", "", isMeasured ? "used" : "");
        Table largest = new Table("pool", "size", "largest pod that still fits");
        for (PoolCapacity pool :
                audit.pools().stream().sorted(PoolCapacity.FULLEST_FIRST).toList()) {
            usage(table, Phrases.pool(pool), pool.resources(), Phrases::resource);
            List<String> sizes = Phrases.largestPods(pool);
            largest.row(Phrases.pool(pool), Phrases.size(pool), sizes.get(0));
            sizes.stream().skip(1).forEach(size -> largest.row("", "", size));
        }
        table.print(out, palette);
        if (!Phrases.unmeasured(audit.pools()).isEmpty()) {
            out.println(palette.dim("  " + Phrases.unmeasured(audit.pools())));
        }
        out.println();
        largest.print(out, palette);
    }

    private void devices() {
        if (audit.devices().isEmpty()) {
            return;
        }
        heading("Devices by DeviceClass");
        Table table = new Table("class", "devices", "claimed", "free", "");
        audit.devices().stream()
                .limit(MOST_ROWS)
                .forEach(some ->
                        table.row(some.deviceClass(), some.total(), some.taken(), some.free(), Phrases.spread(some)));
        table.print(out, palette);
        more(audit.devices().size());
    }

    /** The fullest first. */
    private void quotas() {
        if (audit.quotas().isEmpty()) {
            return;
        }
        heading("ResourceQuota usage");
        Table table = new Table("quota", "resource", "hard", "used", "free", "", "");
        audit.quotas().stream()
                .sorted(QuotaHeadroom.FULLEST_FIRST)
                .limit(MOST_ROWS)
                .forEach(quota ->
                        usage(table, quota.namespace() + "/" + quota.name(), quota.resources(), Usage::resource));
        table.print(out, palette);
        more(audit.quotas().size());
    }

    private void queues() {
        if (audit.queues().isEmpty()) {
            return;
        }
        heading("ClusterQueues");
        Table table = new Table("queue and flavor", "resource", "nominal", "reserved", "free", "", "");
        Table states = new Table("queue", "workloads");
        audit.queues().stream()
                .sorted(QueueUsage.MOST_PENDING_FIRST)
                .limit(MOST_ROWS)
                .forEach(queue -> {
                    queue.flavors()
                            .forEach(flavor -> usage(
                                    table, queue.name() + " " + flavor.name(), flavor.resources(), Usage::resource));
                    states.row(queue.name(), Phrases.queueState(queue));
                });
        table.print(out, palette);
        out.println();
        states.print(out, palette);
        more(audit.queues().size());
    }

    private void summary() {
        List<Fault> faults = audit.needingAttention();
        StringJoiner states = new StringJoiner(", ", ": ", "").setEmptyValue("");
        for (FaultState state : FaultState.values()) {
            if (state != FaultState.QUEUED && audit.count(state) > 0) {
                states.add(audit.count(state) + " " + Phrases.afterCount(state));
            }
        }
        out.println();
        Phrases.uncertainties(audit).forEach(sentence -> out.println(palette.yellow(SafeText.line(sentence))));
        if (!audit.unjudged().isEmpty()) {
            out.println(palette.yellow("Running, but cannot be judged: " + Phrases.some(audit.unjudged(), MOST_NAMES)));
        }
        if (!audit.waived().isEmpty()) {
            out.println(palette.yellow("Problems waived with schedlint.io/ignore: "
                    + Phrases.some(audit.waived().stream().map(Fault::name).toList(), MOST_NAMES)));
        }
        if (!audit.queued().isEmpty()) {
            out.println("Waiting their turn in a queue: "
                    + Prose.count(audit.queued().size(), "workload"));
        }
        String all = Prose.count(audit.workloads(), "workload");
        if (faults.isEmpty()) {
            String emptiness = Phrases.emptiness(audit);
            out.println(emptiness.isEmpty() ? palette.green("No problems in " + all) : palette.yellow(emptiness));
            return;
        }
        WorkloadName worst = faults.get(0).name();
        out.println(palette.bold(Prose.count(faults.size(), "problem") + " in " + all) + states);
        out.println(palette.dim("For details and fixes, run: schedlint explain "
                + worst.kind().toLowerCase(Locale.ROOT) + "/" + worst.name() + " -n " + worst.namespace()));
    }

    private static void usage(Table table, String title, List<Usage> resources, Function<Usage, String> name) {
        String first = title;
        for (Usage usage : resources) {
            int filled = usage.percent() / 10;
            int closed = usage.fullness() / 10 - filled;
            table.row(
                    first,
                    name.apply(usage),
                    Phrases.amount(usage.resource(), usage.total()),
                    Phrases.amount(usage.resource(), usage.taken()),
                    Phrases.amount(usage.resource(), usage.free()),
                    "#".repeat(filled)
                            + "x".repeat(closed)
                            + ".".repeat(10 - filled - closed)
                            + "%4d%%".formatted(usage.percent()),
                    Phrases.used(usage));
            first = "";
        }
    }

    private static String names(Collection<String> names) {
        return names.isEmpty() ? "-" : Phrases.some(names, MOST_NAMES);
    }

    private void heading(String text) {
        out.println();
        out.println(palette.bold(text));
    }

    private void more(int rows) {
        if (rows > MOST_ROWS) {
            out.println(palette.dim("  and " + (rows - MOST_ROWS) + " more; use -o json to list them all"));
        }
    }
}
