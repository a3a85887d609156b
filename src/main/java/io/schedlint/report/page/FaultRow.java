package io.schedlint.report.page;

import io.schedlint.audit.Audit;
import io.schedlint.audit.FaultGroup;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.report.audit.AuditSource;
import io.schedlint.report.audit.Phrases;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.WorkloadName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** One workload's row in the table of faults, and the details under it. */
public record FaultRow(Fault fault, FaultGroup cause, boolean wasFixSought, Audit audit, AuditSource origin) {
    private static final int MOST_NAMED_PODS = 5;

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

    public String why() {
        Finding main = fault.mainFinding();
        return main == null ? "" : main.message();
    }

    public boolean isToldByItsCause() {
        return why().equals(cause.summary());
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

    /** Whether the cluster's own message is all that there is to go by. */
    public boolean isOnlyRecorded() {
        return cause.code() == Code.VIEW_INCOMPLETE && !recorded().isEmpty();
    }

    public List<Change> fixes() {
        return judgement().fixes().stream()
                .map(fix -> new Change(
                        fix.description(),
                        origin.kubectl().instruction(judgement().workload(), fix)))
                .toList();
    }

    /** The best fix in one line. If it gives something up, a fix to the cluster is offered too, if there is one. */
    public String firstFix() {
        List<Fix> fixes = judgement().fixes();
        if (fixes.isEmpty()) {
            return "";
        }
        boolean concedes = fixes.get(0).rank() == Fix.Rank.CONCESSION;
        return fixes.get(0).description()
                + fixes.stream()
                        .filter(fix -> concedes && fix.rank() == Fix.Rank.CLUSTER)
                        .findFirst()
                        .map(fix -> ", or " + fix.description())
                        .orElse("");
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
