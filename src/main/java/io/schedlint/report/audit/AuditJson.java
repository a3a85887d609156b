package io.schedlint.report.audit;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.audit.Audit;
import io.schedlint.audit.EnforcementPreview;
import io.schedlint.audit.FaultGroup;
import io.schedlint.capacity.DeviceCapacity;
import io.schedlint.capacity.PoolCapacity;
import io.schedlint.capacity.QueueUsage;
import io.schedlint.capacity.QuotaHeadroom;
import io.schedlint.capacity.Usage;
import io.schedlint.document.json.Json;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Quantity;
import io.schedlint.model.result.Verdict;
import io.schedlint.prediction.Misprediction;
import io.schedlint.prediction.Prediction;
import io.schedlint.prediction.PredictionCounts;
import io.schedlint.prediction.PredictionHistory;
import io.schedlint.prediction.PredictionOutcome;
import io.schedlint.prediction.ResolvedPrediction;
import io.schedlint.report.JudgementJson;
import io.schedlint.whatif.SinglePointOfFailure;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.FaultState;
import io.schedlint.workloads.WorkloadName;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code audit -o json}: the faults as {@code workloads}, and the other sections beside them. */
public final class AuditJson {

    private AuditJson() {}

    public static ObjectNode of(Audit audit) {
        return document(audit, Integer.MAX_VALUE);
    }

    private static ObjectNode document(Audit audit, int mostRows) {
        List<Fault> faults = audit.faults().stream().limit(mostRows).toList();
        ObjectNode document = Json.NODES.objectNode().put("time", Phrases.time(audit.time()));
        summary(audit, document.putObject("summary"));
        ArrayNode workloads = document.putArray("workloads");
        faults.forEach(fault -> workloads.add(fault(fault)));
        ArrayNode causes = document.putArray("causes");
        for (FaultGroup cause : FaultGroup.group(
                audit.needingAttention().stream().limit(mostRows).toList())) {
            causes.addObject()
                    .put("code", cause.code().title())
                    .put("summary", cause.summary())
                    .set(
                            "workloads",
                            names(cause.faults().stream().map(Fault::name).toList()));
        }
        document.set("unjudged", names(audit.unjudged().stream().limit(mostRows).toList()));
        document.set(
                "waived",
                names(audit.waived().stream().limit(mostRows).map(Fault::name).toList()));
        Set<WorkloadName> listed = faults.stream().map(Fault::name).collect(Collectors.toSet());
        ArrayNode namespaces = document.putArray("namespaces");
        for (EnforcementPreview namespace : audit.namespaces()) {
            ObjectNode entry = namespaces
                    .addObject()
                    .put("name", namespace.namespace())
                    .put("mode", namespace.mode().title())
                    .put("exempt", namespace.exempt())
                    .put("workloadCount", namespace.workloads());
            entry.set(
                    "enforceWouldDeny",
                    names(namespace.enforceWouldDeny().stream()
                            .filter(listed::contains)
                            .toList()));
            entry.set(
                    "strictWouldDeny",
                    names(namespace.strictWouldDeny().stream()
                            .filter(listed::contains)
                            .toList()));
        }
        ArrayNode losses = document.putArray("strandedByOneLoss");
        for (SinglePointOfFailure exposure : audit.exposures()) {
            ObjectNode entry = name(exposure.name(), losses.addObject());
            entry.set("nodes", Json.tree(exposure.nodes()));
            entry.set("zones", Json.tree(exposure.zones()));
        }
        capacity(audit, document);
        document.set(
                "unreadable",
                Json.tree(audit.unreadable().stream()
                        .map(WatchedKinds::distinctTitle)
                        .toList()));
        ArrayNode unreadable = document.putArray("unreadableObjects");
        audit.unreadableObjects().stream()
                .limit(mostRows)
                .forEach(object -> name(WorkloadName.of(object.key()), unreadable.addObject())
                        .put(
                                "reason",
                                object.reason().name().toLowerCase(Locale.ROOT).replace('_', '-')));
        ArrayNode signs = document.putArray("autoscalerSigns");
        audit.autoscalerSigns().stream()
                .limit(mostRows)
                .forEach(sign ->
                        name(WorkloadName.of(sign.object()), signs.addObject()).put("source", sign.source()));
        return document;
    }

    /** The server's version of the document, which adds its predictions and its recent admissions, newest first. */
    public static ObjectNode of(Audit audit, AuditSource origin, ServerState served) {
        ObjectNode document = document(audit, ServerState.MOST_FAULTS)
                .put("source", origin.title())
                .put("stale", !served.lost().isEmpty())
                .put("viewAgeSeconds", served.viewAge().toSeconds());
        PredictionHistory record = served.record();
        if (record != null) {
            predictions(record, document.putObject("predictions").put("replica", served.replica()));
        }
        ArrayNode list = document.putArray("admissions");
        for (RecentAdmission admission : served.admissions()) {
            list.addObject()
                    .put("time", Phrases.time(admission.time()))
                    .put("user", admission.user())
                    .put("operation", admission.operation())
                    .put("dryRun", admission.dryRun())
                    .put("mode", admission.mode().title())
                    .put("decision", admission.decision())
                    .put("enforceWouldDeny", admission.enforceWouldDeny())
                    .setAll(JudgementJson.of(admission.judgement()));
        }
        return document;
    }

    private static void predictions(PredictionHistory record, ObjectNode entry) {
        entry.put("since", Phrases.time(record.since()))
                .put("open", record.open())
                .put("unfollowed", record.unfollowed());
        outcomes(record.score(), entry);
        ArrayNode namespaces = entry.putArray("namespaces");
        record.namespaces()
                .forEach((name, counts) ->
                        outcomes(counts, namespaces.addObject().put("name", name)));
        ArrayNode contradictions = entry.putArray("contradictions");
        for (ResolvedPrediction settled : record.contradictions()) {
            Misprediction found = Objects.requireNonNull(settled.contradiction());
            name(WorkloadName.of(settled.workload()), contradictions.addObject())
                    .put("time", Phrases.time(settled.time()))
                    .put("verdict", settled.verdict().title())
                    .put("difference", found.difference())
                    .put("remedy", found.remedy())
                    .put("setting", found.setting())
                    .put("excused", found.isExcused());
        }
    }

    private static void outcomes(PredictionCounts counts, ObjectNode entry) {
        for (Verdict verdict : Prediction.VERDICTS) {
            ObjectNode outcomes = entry.withObjectProperty("outcomes").putObject(verdict.title());
            for (PredictionOutcome outcome : PredictionOutcome.values()) {
                outcomes.put(outcome.title(), counts.count(verdict, outcome));
            }
        }
    }

    static ObjectNode fault(Fault fault) {
        return standing(fault, name(fault.name(), JudgementJson.of(fault.judgement())));
    }

    static ObjectNode standing(Fault fault, ObjectNode entry) {
        return entry.put("state", fault.state().title())
                .put("since", fault.since() == null ? null : Phrases.time(fault.since()))
                .put("running", fault.running())
                .put("recordedMessage", fault.recorded().isEmpty() ? null : fault.recorded());
    }

    static ArrayNode names(List<WorkloadName> names) {
        ArrayNode list = Json.NODES.arrayNode();
        names.forEach(name -> name(name, list.addObject()));
        return list;
    }

    static ObjectNode name(WorkloadName name, ObjectNode entry) {
        return entry.put("kind", name.kind()).put("namespace", name.namespace()).put("name", name.name());
    }

    private static void summary(Audit audit, ObjectNode summary) {
        summary.put("nodes", audit.nodes())
                .put("workloads", audit.workloads())
                .put("faults", audit.needingAttention().size())
                .put("waived", audit.waived().size());
        ObjectNode verdicts = summary.putObject("verdicts");
        for (Verdict verdict : Verdict.values()) {
            verdicts.put(verdict.title(), audit.count(verdict));
        }
        ObjectNode states = summary.putObject("states");
        for (FaultState state : FaultState.values()) {
            states.put(state.title(), audit.count(state));
        }
    }

    private static void capacity(Audit audit, ObjectNode document) {
        ArrayNode pools = document.putArray("pools");
        for (PoolCapacity pool : audit.pools()) {
            ObjectNode entry = pools.addObject()
                    .put("name", pool.name())
                    .put("nodes", pool.nodes())
                    .put("unavailableNodes", pool.unavailable());
            ArrayNode taints = entry.putArray("taints");
            pool.taints().forEach(taint -> taints.add(taint.toString()));
            ObjectNode tainted = entry.putObject("taintedNodes");
            pool.tainted().forEach(some -> tainted.put(some.taint().toString(), some.nodes()));
            usage(pool.resources(), "allocatable", "requested", entry);
            entry.put("unmeasuredPods", pool.unmeasured());
            ArrayNode largest = entry.putArray("largestPods");
            pool.largestPods()
                    .forEach(gap -> largest.addObject()
                            .put("node", gap.node())
                            .put("cpu", gap.cpu().toString())
                            .put("memory", gap.memory().toString()));
        }
        ArrayNode devices = document.putArray("devices");
        for (DeviceCapacity some : audit.devices()) {
            devices.addObject()
                    .put("class", some.deviceClass())
                    .put("total", some.total())
                    .put("nodes", some.nodes())
                    .put("taken", some.taken())
                    .put("free", some.free())
                    .put("mostFreeOnOneNode", some.mostFreeOnOneNode())
                    .put("exact", some.isExact());
        }
        ArrayNode quotas = document.putArray("quotas");
        for (QuotaHeadroom quota : audit.quotas()) {
            usage(
                    quota.resources(),
                    "hard",
                    "used",
                    quotas.addObject().put("namespace", quota.namespace()).put("name", quota.name()));
        }
        audit.queues()
                .forEach(queue ->
                        queue(queue, document.withArrayProperty("queues").addObject()));
    }

    private static void queue(QueueUsage queue, ObjectNode entry) {
        entry.put("name", queue.name())
                .put("cohort", queue.cohort().isEmpty() ? null : queue.cohort())
                .put("stopped", queue.isStopped())
                .put("admitted", queue.admitted())
                .put("pending", queue.pending());
        ArrayNode flavors = entry.putArray("flavors");
        for (QueueUsage.FlavorUsage flavor : queue.flavors()) {
            usage(
                    flavor.resources(),
                    "nominalQuota",
                    "reserved",
                    flavors.addObject().put("name", flavor.name()));
        }
    }

    static void usage(List<Usage> resources, String total, String taken, ObjectNode entry) {
        for (Usage usage : resources) {
            entry.withObjectProperty(total).put(usage.resource(), usage.total().toString());
            entry.withObjectProperty(taken).put(usage.resource(), usage.taken().toString());
            entry.withObjectProperty("free").put(usage.resource(), usage.free().toString());
            Quantity used = usage.used();
            if (used != null) {
                entry.withObjectProperty("used").put(usage.resource(), used.toString());
            }
        }
    }
}
