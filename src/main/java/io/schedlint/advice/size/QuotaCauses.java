package io.schedlint.advice.size;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.RequestShare;
import io.schedlint.advice.text.Prose;
import io.schedlint.engine.admission.QuotaRules;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.engine.simulation.QuotaLedger;
import io.schedlint.filter.devices.PodDeviceClaim;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.device.DeviceNeeds;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.PatchBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Explains a ResourceQuota that has too little left, or that requires a request or limit that a container omits. */
public final class QuotaCauses {
    private static final Resources MODEST =
            Resources.of(Map.of(Resources.CPU, Quantity.parse("100m"), Resources.MEMORY, Quantity.parse("128Mi")));

    private QuotaCauses() {}

    public static List<Cause> explain(Evidence evidence) {
        Map<String, List<Refusal.Unspecified>> byQuota = new TreeMap<>();
        for (Refusal refusal : evidence.assessment().admitted().refusals()) {
            if (refusal instanceof Refusal.Unspecified demand) {
                byQuota.computeIfAbsent(demand.quota(), unused -> new ArrayList<>())
                        .add(demand);
            }
        }
        List<Cause> causes = new ArrayList<>();
        byQuota.forEach((quota, demands) ->
                causes.add(unspecified(evidence, quota, demands).about(Bound.REFUSAL)));
        for (QuotaLedger.Line line : evidence.attempt().placement().quota().lines()) {
            Quantity total = line.usedByOthers().plus(line.perReplica().times(evidence.wanted()));
            boolean isShort = total.exceeds(line.hard()) && (line.isExhausted() || !line.isAboutClaims());
            if (isShort || (line.isExhausted() && evidence.attempt().isOutOfQuota())) {
                causes.add(exceeded(evidence, line, total).about(line.bound()));
            }
        }
        return causes;
    }

    public static String raising(String quota, String name, Quantity hard) {
        return "raise %s of ResourceQuota %s to %s".formatted(name, quota, Prose.amount(name, hard));
    }

    /** Offers to raise the quota's hard limit to this amount. */
    public static void raise(Quota quota, String name, Quantity hard, Remedies fix) {
        fix.store(
                raising(quota.name(), name, hard),
                view -> Objects.requireNonNullElse(view.find(quota.key(), Quota.class), quota)
                        .withHard(name, hard));
    }

    private static Cause exceeded(Evidence evidence, QuotaLedger.Line line, Quantity total) {
        String name = line.name();
        String resource = QuotaRules.resourceOf(name);
        int wanted = evidence.wanted();
        Quantity each = line.perReplica();
        Quantity left = line.hard().minus(line.usedByOthers());
        long fitting = Math.min(wanted - 1, left.millis() / each.millis());
        boolean isRequest =
                evidence.request().has(resource) && QuotaRules.sideOf(name).equals("requests");
        List<String> scopes =
                line.quota().scopes().stream().map(Requirement::toString).toList();
        String quota = line.quota().name() + (scopes.isEmpty() ? "" : " (scope " + Prose.list(scopes) + ")");
        String allows = name + " " + Prose.amount(name, line.hard())
                + (line.usedByOthers().isZero()
                        ? ""
                        : " and other workloads use " + Prose.sum(name, line.usedByOthers()));
        String need = name.endsWith(Resources.PODS)
                ? "this workload needs " + wanted
                : wanted == 1
                        ? "the pod needs " + Prose.sum(name, each)
                        : "%s pods of %s each need %s"
                                .formatted(wanted, Prose.sum(name, each), Prose.sum(name, each.times(wanted)));
        String created = fitting == 0
                ? ""
                : ", so only " + fitting
                        + (QuotaRules.isOfDevices(name)
                                ? Prose.agreeing(fitting, " gets its ResourceClaims", " get their ResourceClaims")
                                : " " + Prose.is(fitting) + " created");
        String field = fitting == 0 && isRequest ? RequestShare.field(evidence, resource) : evidence.countField();
        return Cause.of(Code.QUOTA_EXCEEDED, field)
                .saying("ResourceQuota %s allows %s, but %s%s".formatted(quota, allows, need, created))
                .hint("ask for less" + hiddenShare(evidence, name) + ", or raise the quota to "
                        + Prose.amount(name, total))
                .curedBy(fix -> {
                    if (isRequest && left.times(2).exceeds(each.times(wanted))) {
                        SmallerRequests.to(
                                evidence, Map.of(resource, new Quantity(left.millis() / wanted, each.binary())), fix);
                    }
                    raise(line.quota(), name, total, fix);
                });
    }

    /** Where the amount is not simply what one container states, says how it comes about. */
    private static String hiddenShare(Evidence evidence, String name) {
        if (name.endsWith("/devices")
                && evidence.chain().devices().needs().all().stream()
                        .flatMap(PodDeviceClaim::choices)
                        .anyMatch(choice -> choice.request().wantsAll())) {
            return " than allocationMode All, which counts as " + DeviceNeeds.MOST_DEVICES;
        }
        String resource = QuotaRules.resourceOf(name);
        if (QuotaRules.sideOf(name).equals("limits")) {
            boolean isDefaulted = RequestShare.containers(evidence).stream()
                    .anyMatch(part -> !part.written().limits().has(resource)
                            && part.admitted().limits().has(resource));
            List<String> ranges =
                    evidence.limitRanges().stream().map(LimitRange::name).toList();
            return isDefaulted ? " than the default limit of LimitRange " + Prose.list(ranges) : "";
        }
        Quantity request = evidence.request().get(resource);
        boolean isPlain = !evidence.request().has(resource)
                || evidence.written().sizing().containers().stream()
                        .anyMatch(
                                container -> container.requests().get(resource).equals(request));
        return isPlain ? "" : " than the current " + RequestShare.request(evidence, resource);
    }

    private static Cause unspecified(Evidence evidence, String quota, List<Refusal.Unspecified> demands) {
        List<RequestShare> silent = RequestShare.containers(evidence).stream()
                .filter(part -> demands.stream().anyMatch(demand -> isOn(demand, part)))
                .toList();
        List<String> names = demands.stream()
                .map(demand -> demand.side() + "." + demand.resource())
                .toList();
        String who = Prose.list(silent.stream().map(RequestShare::title).toList())
                + Prose.agreeing(silent.size(), " does", " do");
        return Cause.of(Code.QUOTA_UNSPECIFIED, silent.get(0).pointer())
                .saying("no pod is created: ResourceQuota %s requires every container to set %s, and %s not"
                        .formatted(quota, Prose.list(names), who))
                .hint("set " + Prose.list(names) + ", or give the namespace a LimitRange with defaults")
                .curedBy(fix -> supply(
                        silent.stream().filter(part -> !part.isInjected()).toList(), demands, fix))
                .curedBy(fix -> fix.store(
                        "remove %s from ResourceQuota %s".formatted(Prose.list(names), quota),
                        view -> Objects.requireNonNull(view.find(
                                        new ObjectKey(
                                                Kind.RESOURCE_QUOTA,
                                                evidence.workload().namespace(),
                                                quota),
                                        Quota.class))
                                .without(name ->
                                        names.contains(QuotaRules.sideOf(name) + "." + QuotaRules.resourceOf(name)))));
    }

    /** Sets a missing limit to the request or, if there is none, to a modest amount that the fix states. */
    private static void supply(List<RequestShare> parts, List<Refusal.Unspecified> demands, Remedies fix) {
        PatchBuilder patch = fix.patch();
        StringJoiner changes = new StringJoiner("; ", "set ", "");
        for (RequestShare part : parts) {
            List<String> amounts = new ArrayList<>();
            demands.stream().filter(demand -> isOn(demand, part)).forEach(demand -> {
                String resource = demand.resource();
                Quantity stated = part.amount(resource);
                String amount = Prose.amount(resource, stated.isZero() ? MODEST.get(resource) : stated);
                patch.set(part.field(demand.side(), resource), amount);
                amounts.add(demand.side() + "." + resource + " " + amount);
            });
            changes.add(Prose.list(amounts) + " for " + part.title());
        }
        fix.concede(changes + "; these values are guesses, so adjust them to what the container needs", "", patch);
    }

    private static boolean isOn(Refusal.Unspecified demand, RequestShare part) {
        return demand.containers().contains(part.written().name());
    }
}
