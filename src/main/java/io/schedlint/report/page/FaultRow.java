package io.schedlint.report.page;

import io.schedlint.audit.Audit;
import io.schedlint.audit.FaultGroup;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.workload.StatusProblem;
import io.schedlint.report.audit.AuditSource;
import io.schedlint.report.audit.Phrases;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.WorkloadName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One workload's row in the table of faults, and the details under it. */
public record FaultRow(Fault fault, FaultGroup cause, boolean wasFixSought, Audit audit, AuditSource origin) {
    private static final int MOST_NAMED_PODS = 5;

    /** The causes for which the API server refuses a pod, so that the scheduler never sees it. */
    private static final Set<Code> REFUSALS = EnumSet.of(
            Code.QUOTA_EXCEEDED,
            Code.QUOTA_UNSPECIFIED,
            Code.LIMIT_RANGE,
            Code.PRIORITY_CLASS,
            Code.RUNTIME_CLASS,
            Code.SERVICE_ACCOUNT,
            Code.POD_SECURITY,
            Code.CRITICAL_PRIORITY,
            Code.INVALID_POD,
            Code.DRY_RUN_REFUSED,
            Code.ID_RANGE,
            Code.NAMESPACE_DELETED,
            Code.NAMESPACE_SELECTOR);

    public record Change(String description, String command) {}

    /** A bar for one filter: the nodes that remain after it, and the nodes that it rejected, as percentages. */
    public record Step(Judgement.Dropout dropout, int left, double leftShare, double droppedShare) {}

    public WorkloadName name() {
        return fault.name();
    }

    public Judgement judgement() {
        return fault.judgement();
    }

    public String since() {
        return fault.since() == null ? "" : Phrases.time(fault.since());
    }

    public String age() {
        return fault.since() == null ? "" : Phrases.age(fault.since(), audit.time());
    }

    public String seconds() {
        return fault.since() == null
                ? ""
                : Long.toString(Duration.between(fault.since(), audit.time()).toSeconds());
    }

    public int shortfall() {
        return judgement().wanted() - judgement().placed();
    }

    /** Counts the running pods. Pods that have a node but have not started do not count. */
    public long running() {
        return fault.pods().stream().filter(FaultRow::runs).count();
    }

    /** The names of all pods, so that the page's search finds the row by any of them. */
    public String podNames() {
        return podNames(fault);
    }

    static String podNames(Fault fault) {
        return fault.pods().stream().map(Pod::name).collect(Collectors.joining(" "));
    }

    public String pendingPods() {
        return Phrases.some(
                fault.pods().stream()
                        .filter(pod -> !runs(pod))
                        .map(Pod::name)
                        .sorted()
                        .toList(),
                MOST_NAMED_PODS);
    }

    /** The row shows every cause, because its fix and the cluster's message may be about any of them. */
    public List<Finding> causes() {
        return causes(judgement().findings());
    }

    /** Leaves out the notes, unless a note is all that there is, as for a routine scale-up. */
    static List<Finding> causes(List<Finding> findings) {
        List<Finding> causes = findings.stream()
                .filter(finding -> finding.severity() != Severity.NOTE)
                .toList();
        return causes.isEmpty() ? findings.stream().limit(1).toList() : causes;
    }

    public boolean isToldByItsCause(Finding finding) {
        return finding.message().equals(cause.summary());
    }

    public String hint() {
        Finding main = fault.mainFinding();
        return main == null ? "" : main.hint();
    }

    /** The message that the cluster recorded; empty if it only repeats schedlint's. */
    public String recorded() {
        String ours = judgement().schedulerMessage();
        return ours != null && fault.recorded().startsWith(ours) ? "" : fault.recorded();
    }

    /** The scheduler's message as the cluster recorded it and as schedlint predicts it, or the controller's. */
    public List<String> messages() {
        return Stream.of(fault.recorded(), judgement().schedulerMessage())
                .filter(message -> message != null && !message.isEmpty())
                .toList();
    }

    /** Whether the cluster's message says something that none of the causes does. */
    public boolean isRecordedUnexplained() {
        return !recorded().isEmpty()
                && (cause.code() == Code.VIEW_INCOMPLETE
                        || (isRefused() && causes().stream().map(Finding::code).noneMatch(REFUSALS::contains)));
    }

    /** Whether the cluster's message is about a refusal, and other causes would show once that is lifted. */
    public boolean hasCausesBehindRefusal() {
        return isRefused() && !causes().stream().map(Finding::code).allMatch(REFUSALS::contains);
    }

    private boolean isRefused() {
        StatusProblem problem = fault.submission().workload().trouble();
        return problem != null
                && problem.sign() == StatusProblem.Sign.REFUSED
                && problem.message().equals(fault.recorded());
    }

    public List<Change> fixes() {
        return judgement().fixes().stream()
                .map(fix -> new Change(
                        fix.description(),
                        origin.kubectl().instruction(judgement().workload(), fix)))
                .toList();
    }

    /** The best fix. If it gives something up, a fix to the cluster follows it, if there is one. */
    public List<Fix> bestFixes() {
        List<Fix> fixes = judgement().fixes();
        boolean concedes = !fixes.isEmpty() && fixes.get(0).rank() == Fix.Rank.CONCESSION;
        return Stream.concat(
                        fixes.stream().limit(1),
                        fixes.stream()
                                .filter(fix -> concedes && fix.rank() == Fix.Rank.CLUSTER)
                                .limit(1))
                .toList();
    }

    public String explain() {
        return origin.explainCommand(name());
    }

    public List<Step> funnel() {
        List<Step> steps = new ArrayList<>();
        int left = audit.nodes();
        for (Judgement.Dropout dropout : judgement().dropouts()) {
            left = Math.max(0, left - dropout.nodes());
            steps.add(new Step(dropout, left, share(left), share(dropout.nodes())));
        }
        return steps;
    }

    private double share(int nodes) {
        return Math.round(1000.0 * nodes / Math.max(1, audit.nodes())) / 10.0;
    }

    private static boolean runs(Pod pod) {
        return pod.isPlaced() && pod.waiting() == null;
    }
}
