package io.schedlint.report.audit;

import io.schedlint.advice.words.Prose;
import io.schedlint.audit.Audit;
import io.schedlint.audit.Enforcement;
import io.schedlint.audit.Fault;
import io.schedlint.audit.FaultGroup;
import io.schedlint.audit.State;
import io.schedlint.audit.WorkloadName;
import io.schedlint.audit.capacity.Usage;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.report.Gaps;
import io.schedlint.report.JudgementText;
import io.schedlint.report.SafeText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An audit as the maps, lists and finished phrases that page.html reads. */
final class PageModel {
    /** Of any one table. A browser copes with this many; JSON has no limit. */
    private static final int MOST_ROWS = 5000;

    private static final int MOST_CAUSES = 8;
    private static final int MOST_NAMES = 6;

    private PageModel() {}

    /** @param admissions null outside the server */
    static Map<String, Object> of(Audit audit, Kubectl kubectl, @Nullable List<RecentAdmission> admissions) {
        List<Fault> faults = audit.faults().stream()
                .limit(admissions == null ? MOST_ROWS : AuditJson.MOST_SERVED_ROWS)
                .toList();
        List<FaultGroup> causes = FaultGroup.group(faults);
        Map<WorkloadName, Integer> causeOf = new HashMap<>();
        List<Object> causeRows = new ArrayList<>();
        for (FaultGroup cause : causes) {
            int number = causeRows.size();
            cause.faults().forEach(fault -> causeOf.put(fault.name(), number));
            causeRows.add(fields(
                    "number",
                    number,
                    "code",
                    cause.code().title(),
                    "summary",
                    cause.summary(),
                    "count",
                    cause.faults().size(),
                    "verdict",
                    cause.faults().get(0).verdict().title()));
        }
        return fields(
                "time",
                Words.time(audit.time()),
                "scope",
                Prose.count(audit.workloads(), "workload")
                        + (audit.namespace() == null ? "" : " of namespace " + audit.namespace()) + " on "
                        + Prose.count(audit.nodes(), "node"),
                "gaps",
                audit.unreadable().stream()
                        .map(kind -> kind.title() + " could not be read, so it is not known " + Gaps.consequence(kind))
                        .toList(),
                "unjudged",
                Words.some(audit.unjudged(), MOST_NAMES),
                "healthy",
                audit.count(Verdict.SCHEDULABLE),
                "states",
                Stream.of(State.values())
                        .map(state ->
                                fields("title", state.title(), "label", state.label(), "count", audit.count(state)))
                        .toList(),
                "causes",
                causeRows.subList(0, Math.min(causes.size(), MOST_CAUSES)),
                "otherCauses",
                causeRows.subList(Math.min(causes.size(), MOST_CAUSES), causes.size()),
                "omittedFaults",
                audit.faults().size() - faults.size(),
                "faults",
                table(faults, fault -> fault(fault, audit, kubectl, causeOf.getOrDefault(fault.name(), 0))),
                "namespaces",
                table(
                        audit.namespaces().stream()
                                .sorted(Comparator.comparingInt(namespace ->
                                        -namespace.enforceWouldDeny().size()))
                                .toList(),
                        PageModel::namespace),
                "exposures",
                table(
                        audit.exposures(),
                        exposure -> fields(
                                "name",
                                exposure.name(),
                                "nodes",
                                Words.some(exposure.nodes(), MOST_NAMES),
                                "zones",
                                Words.some(exposure.zones(), MOST_NAMES))),
                "pools",
                table(
                        audit.pools(),
                        pool -> fields(
                                "name",
                                Words.pool(pool),
                                "nodes",
                                Words.size(pool),
                                "largest",
                                Words.largestPod(pool),
                                "bars",
                                bars(pool.resources(), Words::resource))),
                "quotas",
                table(
                        audit.quotas(),
                        quota -> fields(
                                "name",
                                quota.namespace() + "/" + quota.name(),
                                "bars",
                                bars(quota.resources(), Usage::resource))),
                "commonLabels",
                audit.nodeGroups().commonLabels(),
                "groups",
                table(
                        audit.nodeGroups().groups(),
                        group -> fields(
                                "count",
                                group.nodes().size(),
                                "nodes",
                                Words.some(group.nodes(), 3),
                                "labels",
                                group.labels(),
                                "taints",
                                group.taints(),
                                "cordoned",
                                group.cordoned())),
                "served",
                admissions != null,
                "admissions",
                table(Objects.requireNonNullElse(admissions, List.of()), PageModel::admission));
    }

    private static Map<String, Object> fault(Fault fault, Audit audit, Kubectl kubectl, int cause) {
        Judgement judgement = fault.judgement();
        Finding main = fault.mainFinding();
        String ours = Objects.requireNonNullElse(judgement.schedulerMessage(), "");
        return fields(
                "kind",
                fault.name().kind(),
                "namespace",
                fault.name().namespace(),
                "name",
                fault.name().name(),
                "verdict",
                fault.verdict().title(),
                "rank",
                -fault.verdict().ordinal(),
                "state",
                fault.state().title(),
                "stateLabel",
                fault.state().label(),
                "stateRank",
                fault.state().ordinal(),
                "since",
                fault.since() == null ? "" : Words.time(fault.since()),
                "age",
                fault.since() == null ? "" : Words.age(fault.since(), audit.time()),
                "seconds",
                fault.since() == null
                        ? 0
                        : Duration.between(audit.time(), fault.since()).toSeconds(),
                "placed",
                judgement.placed(),
                "wanted",
                judgement.wanted(),
                "shortfall",
                judgement.placed() - judgement.wanted(),
                "cause",
                cause,
                "code",
                main == null ? "" : main.code().title(),
                "message",
                main == null ? "" : main.message(),
                "schedulerMessage",
                ours,
                "recorded",
                !ours.isEmpty() && fault.recorded().startsWith(ours) ? "" : fault.recorded(),
                "funnel",
                funnel(judgement, audit.nodes()),
                "findings",
                judgement.findings().stream()
                        .map(finding -> fields(
                                "severity",
                                finding.severity().title(),
                                "message",
                                finding.message(),
                                "code",
                                finding.code().title(),
                                "field",
                                finding.field(),
                                "hint",
                                finding.hint()))
                        .toList(),
                "fixes",
                judgement.fixes().stream()
                        .map(fix -> fields(
                                "description",
                                fix.description(),
                                "command",
                                kubectl.instruction(judgement.workload(), fix)))
                        .toList());
    }

    /** A bar for each filter: the nodes that are left after it, and beside them those that it took out. */
    private static List<Object> funnel(Judgement judgement, int nodes) {
        List<Object> steps = new ArrayList<>();
        int left = nodes;
        for (Judgement.Dropout dropout : judgement.dropouts()) {
            left = Math.max(0, left - dropout.nodes());
            steps.add(fields(
                    "filter",
                    dropout.filter(),
                    "reason",
                    dropout.reason(),
                    "dropped",
                    dropout.nodes(),
                    "left",
                    left,
                    "leftShare",
                    percent(left, nodes),
                    "droppedShare",
                    percent(dropout.nodes(), nodes)));
        }
        return steps;
    }

    private static Map<String, Object> namespace(Enforcement namespace) {
        return fields(
                "name",
                namespace.namespace(),
                "mode",
                Words.mode(namespace),
                "workloads",
                namespace.workloads(),
                "denies",
                !namespace.enforceWouldDeny().isEmpty(),
                "enforce",
                Words.denied(namespace.enforceWouldDeny(), MOST_NAMES),
                "strict",
                namespace.strictWouldDeny().size());
    }

    private static Map<String, Object> admission(RecentAdmission admission) {
        Judgement judgement = admission.judgement();
        boolean spared = admission.enforceWouldDeny() && !admission.decision().equals("denied");
        return fields(
                "time",
                Words.time(admission.time()),
                "user",
                admission.user(),
                "name",
                JudgementText.name(judgement.workload()),
                "verdict",
                judgement.verdict().title(),
                "decision",
                admission.decision()
                        + (spared ? "; enforce would deny" : "")
                        + (admission.dryRun() ? " (dry run)" : ""),
                "message",
                judgement.findings().isEmpty()
                        ? ""
                        : judgement.findings().get(0).message());
    }

    private static List<Map<String, Object>> bars(List<Usage> resources, Function<Usage, String> name) {
        return resources.stream()
                .map(usage -> fields(
                        "name",
                        name.apply(usage),
                        "percent",
                        usage.percent(),
                        "total",
                        Words.amount(usage.resource(), usage.total()),
                        "taken",
                        Words.amount(usage.resource(), usage.taken()),
                        "free",
                        Words.amount(usage.resource(), usage.free())))
                .toList();
    }

    private static <T> Map<String, Object> table(List<T> items, Function<T, Map<String, Object>> row) {
        return fields(
                "rows",
                items.stream().limit(MOST_ROWS).map(row).toList(),
                "omitted",
                Math.max(0, items.size() - MOST_ROWS));
    }

    private static double percent(int part, int whole) {
        return Math.round(1000.0 * part / Math.max(1, whole)) / 10.0;
    }

    /** From names and values in turn. The template escapes markup; this spells out invisible and reordering characters. */
    private static Map<String, Object> fields(Object... pairs) {
        Map<String, Object> fields = new HashMap<>();
        for (int index = 0; index + 1 < pairs.length; index += 2) {
            fields.put(pairs[index].toString(), shown(pairs[index + 1]));
        }
        return fields;
    }

    private static Object shown(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(PageModel::shown).toList();
        }
        return value instanceof String || value instanceof WorkloadName ? SafeText.line(value.toString()) : value;
    }
}
