package io.schedlint.advice.size;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.Patching;
import io.schedlint.advice.cause.Remedy;
import io.schedlint.advice.words.Prose;
import io.schedlint.engine.admission.QuotaRules;
import io.schedlint.engine.admission.Refusal;
import io.schedlint.engine.placement.QuotaLedger;
import io.schedlint.model.Kind;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.result.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Explains a ResourceQuota that has too little left, or that demands what a container does not state. */
public final class QuotaCauses {
    private static final Resources MODEST =
            Resources.of(Map.of(Resources.CPU, Quantity.parse("100m"), Resources.MEMORY, Quantity.parse("128Mi")));

    private QuotaCauses() {}

    public static void explain(Inquiry inquiry) {
        inquiry.assessment().admitted().refusals().stream()
                .filter(Refusal.Unspecified.class::isInstance)
                .map(Refusal.Unspecified.class::cast)
                .collect(Collectors.groupingBy(Refusal.Unspecified::quota, TreeMap::new, Collectors.toList()))
                .forEach((quota, demands) -> reportUnspecified(inquiry, quota, demands));
        for (QuotaLedger.Line line : inquiry.attempt().simulation().quota().lines()) {
            Quantity total = line.usedByOthers().plus(line.perReplica().times(inquiry.wanted()));
            boolean isShort = total.exceeds(line.hard()) && (line.isExhausted() || !line.isAboutClaims());
            if (isShort || (line.isExhausted() && inquiry.attempt().isOutOfQuota())) {
                reportExceeded(inquiry, line, total);
            }
        }
    }

    /** Lets the quota hold that much. */
    public static Remedy raise(QuotaLedger.Line line, Quantity hard) {
        return Remedy.inCluster(
                "raise " + line.name() + " of ResourceQuota " + line.quota().name() + " to "
                        + Prose.amount(line.name(), hard),
                (view, editor) -> {
                    Quota quota =
                            Objects.requireNonNullElse(view.find(line.quota().key(), Quota.class), line.quota());
                    editor.put(new Quota(
                            quota.namespace(),
                            quota.name(),
                            quota.hard().with(line.name(), hard),
                            quota.used(),
                            quota.scopes()));
                });
    }

    private static void reportExceeded(Inquiry inquiry, QuotaLedger.Line line, Quantity total) {
        String name = line.name();
        String resource = QuotaRules.resourceOf(name);
        Quantity left = line.hard().minus(line.usedByOthers());
        long fitting =
                Math.min(inquiry.wanted() - 1, left.millis() / line.perReplica().millis());
        boolean isRequest = inquiry.pod().spec().sizing().request().has(resource)
                && QuotaRules.sideOf(name).equals("requests");
        String each = Prose.sum(name, line.perReplica());
        String need = name.endsWith(Resources.PODS)
                ? "this needs " + inquiry.wanted()
                : inquiry.wanted() == 1
                        ? "the pod needs " + each
                        : inquiry.wanted() + " pods of " + each + " each need "
                                + Prose.sum(name, line.perReplica().times(inquiry.wanted()));
        inquiry.add(new Cause(
                Code.QUOTA_EXCEEDED,
                Weight.lastingIf(line.perReplica().times(inquiry.needed()).exceeds(line.hard())),
                fitting == 0 && isRequest ? Part.field(inquiry, resource) : inquiry.replicasField(),
                "ResourceQuota " + line.quota().name() + scopes(line.quota()) + " allows " + name + " "
                        + Prose.amount(name, line.hard())
                        + (line.usedByOthers().isZero()
                                ? ""
                                : " and others use " + Prose.sum(name, line.usedByOthers()))
                        + ", but " + need
                        + (fitting == 0
                                ? ""
                                : ", so only " + fitting + Prose.agreeing(fitting, " is", " are") + " created"),
                "ask for less" + hiddenShare(inquiry, name) + ", or have the quota raised to "
                        + Prose.amount(name, total),
                remedies -> {
                    if (isRequest && left.times(2).exceeds(line.perReplica().times(inquiry.wanted()))) {
                        long millis = left.millis() / inquiry.wanted();
                        Shrinking.to(
                                inquiry,
                                Map.of(
                                        resource,
                                        new Quantity(millis, line.perReplica().binary())),
                                remedies);
                    }
                    remedies.add(raise(line, total));
                }));
    }

    private static String scopes(Quota quota) {
        List<String> scopes = quota.scopes().stream().map(Requirement::toString).toList();
        return scopes.isEmpty() ? "" : " (scope " + Prose.list(scopes) + ")";
    }

    /** Where the amount is not simply what one container states, says how it comes about. */
    private static String hiddenShare(Inquiry inquiry, String name) {
        String resource = QuotaRules.resourceOf(name);
        Sizing sizing = inquiry.pod().spec().sizing();
        if (QuotaRules.sideOf(name).equals("limits")) {
            boolean isDefaulted = Part.containers(inquiry).stream()
                    .anyMatch(part -> !part.written().limits().has(resource)
                            && part.admitted().limits().has(resource));
            List<String> ranges =
                    inquiry.view().list(Kind.LIMIT_RANGE, inquiry.workload().namespace(), LimitRange.class).stream()
                            .map(LimitRange::name)
                            .toList();
            return isDefaulted ? " than the default limit of LimitRange " + Prose.list(ranges) : "";
        }
        boolean isPlain = !sizing.request().has(resource)
                || inquiry.written().sizing().containers().stream()
                        .anyMatch(container -> container
                                .requests()
                                .get(resource)
                                .equals(sizing.request().get(resource)));
        return isPlain ? "" : " than " + Part.request(inquiry, resource);
    }

    private static void reportUnspecified(Inquiry inquiry, String quota, List<Refusal.Unspecified> demands) {
        List<Part> silent = Part.containers(inquiry).stream()
                .filter(part -> demands.stream()
                        .anyMatch(demand ->
                                demand.containers().contains(part.written().name())))
                .toList();
        List<String> names = demands.stream()
                .map(demand -> demand.side() + "." + demand.resource())
                .toList();
        inquiry.add(new Cause(
                Code.QUOTA_UNSPECIFIED,
                Weight.LASTING,
                silent.get(0).pointer(),
                "no pod is created: ResourceQuota " + quota + " demands that every container specify "
                        + Prose.list(names) + ", and "
                        + Prose.list(silent.stream().map(Part::title).toList())
                        + Prose.agreeing(silent.size(), " does", " do") + " not",
                "state " + Prose.agreeing(names.size(), "it", "them")
                        + " there, or give the namespace a LimitRange with defaults",
                remedies -> remedies.add(supply(inquiry, silent, demands))));
    }

    /** A missing limit is set to the request; where there is none to go by, to a modest amount that the fix names. */
    private static Remedy supply(Inquiry inquiry, List<Part> parts, List<Refusal.Unspecified> demands) {
        Patching patching = inquiry.patching();
        List<String> changes = new ArrayList<>();
        for (Part part : parts) {
            List<String> amounts = new ArrayList<>();
            for (Refusal.Unspecified demand : demands) {
                if (demand.containers().contains(part.written().name())) {
                    String resource = demand.resource();
                    Quantity stated = part.amount(resource);
                    String amount = Prose.amount(resource, stated.isZero() ? MODEST.get(resource) : stated);
                    patching.set(part.field(demand.side(), resource), amount);
                    amounts.add(demand.side() + "." + resource + " " + amount);
                }
            }
            changes.add(Prose.list(amounts) + " for " + part.title());
        }
        return Remedy.supply("set " + String.join("; ", changes), patching.patch());
    }
}
