package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.Patching;
import io.schedlint.advice.cause.Remedy;
import io.schedlint.advice.size.Part;
import io.schedlint.advice.words.NearMiss;
import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.engine.admission.Refusal;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.policy.PriorityClass;
import io.schedlint.model.policy.RuntimeClass;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.PatchOperation;
import java.util.List;
import java.util.function.UnaryOperator;

/** Explains why the API server would refuse to create the pods, quotas aside. */
final class AdmissionCauses {
    private static final int MOST_REPORTED = 6;
    private static final String LIMITS = "limits";
    private static final String REQUESTS = "requests";

    private final Inquiry inquiry;

    private AdmissionCauses(Inquiry inquiry) {
        this.inquiry = inquiry;
    }

    static void explain(Inquiry inquiry) {
        AdmissionCauses causes = new AdmissionCauses(inquiry);
        List<Refusal> refusals = inquiry.assessment().admitted().refusals();
        for (Refusal refusal : refusals.subList(0, Math.min(MOST_REPORTED, refusals.size()))) {
            if (refusal instanceof Refusal.MissingClass missing) {
                causes.report(missing);
            } else if (refusal instanceof Refusal.PriorityClash clash) {
                causes.report(clash);
            } else if (refusal instanceof Refusal.SelectorClash clash) {
                causes.report(clash);
            } else if (refusal instanceof Refusal.OutOfRange range) {
                causes.report(range);
            }
        }
    }

    private void report(Refusal.MissingClass missing) {
        boolean isRuntime = missing.kind().equals(Kind.RUNTIME_CLASS);
        List<String> names = inquiry.view().list(missing.kind(), "", ClusterObject.class).stream()
                .map(found -> found.key().name())
                .filter(name -> isRuntime || !name.startsWith("system-"))
                .toList();
        String byHandler = inquiry.view().list(Kind.RUNTIME_CLASS, "", RuntimeClass.class).stream()
                .filter(runtime -> isRuntime && runtime.handler().equals(missing.name()))
                .map(RuntimeClass::name)
                .findFirst()
                .orElse(null);
        String meant = byHandler != null ? byHandler : NearMiss.misspelt(missing.name(), names);
        String field = inquiry.field(isRuntime ? "runtimeClassName" : "priorityClassName");
        String hint = "create it" + (names.isEmpty() ? "" : ", or use one that exists: " + Prose.list(names));
        inquiry.add(new Cause(
                isRuntime ? Code.RUNTIME_CLASS : Code.PRIORITY_CLASS,
                Weight.PASSING,
                field,
                "no pod is created until the " + missing.kind().title() + " " + missing.name() + " exists",
                meant == null
                        ? hint
                        : "did you mean " + meant + (byHandler == null ? "?" : ", whose handler has that name?"),
                remedies -> {
                    if (meant != null) {
                        remedies.add(Remedy.repair(
                                "use the " + missing.kind().title() + " " + meant + " instead of " + missing.name(),
                                inquiry.patching().set(field, meant).patch()));
                    } else if (!isRuntime) {
                        remedies.add(Remedy.concede(
                                "remove priorityClassName, so the pods get the default priority",
                                inquiry.patching().remove(field).patch()));
                        remedies.add(Remedy.inCluster(
                                "create the PriorityClass " + missing.name(),
                                (view, editor) -> editor.put(
                                        new PriorityClass(missing.name(), 0, false, "PreemptLowerPriority"))));
                    }
                }));
    }

    private void report(Refusal.PriorityClash clash) {
        String field = inquiry.field(clash.field());
        String source = clash.className().isEmpty()
                ? "a pod without a class has "
                : "PriorityClass " + clash.className() + " gives ";
        inquiry.add(new Cause(
                Code.PRIORITY_CLASS,
                Weight.LASTING,
                field,
                "the pod is refused: it states " + clash.field() + " " + clash.stated() + ", but " + source
                        + clash.expected(),
                "remove " + clash.field() + ": it comes from the class",
                remedies -> remedies.add(Remedy.concede(
                        "remove " + clash.field() + ", so it becomes " + clash.expected(),
                        inquiry.patching().remove(field).patch()))));
    }

    private void report(Refusal.SelectorClash clash) {
        String field = inquiry.field("nodeSelector");
        String source = clash.source().kind().title() + " " + clash.source().name();
        inquiry.add(new Cause(
                clash.source().kind().equals(Kind.RUNTIME_CLASS) ? Code.RUNTIME_CLASS : Code.NAMESPACE_SELECTOR,
                Weight.LASTING,
                field,
                "the pod is refused: it selects " + clash.key() + "=" + clash.stated() + ", but " + source + " imposes "
                        + clash.key() + "=" + clash.expected(),
                "drop the pod's own condition, or change " + source,
                remedies -> remedies.add(Remedy.concede(
                        "drop " + clash.key() + "=" + clash.stated() + ", so the pods go to " + clash.key() + "="
                                + clash.expected(),
                        inquiry.patching()
                                .removeEntry(field + PatchOperation.step(clash.key()))
                                .patch()))));
    }

    private void report(Refusal.OutOfRange range) {
        String resource = range.resource();
        List<Part> parts = Part.containers(inquiry);
        Part part = resource.equals("storage")
                ? null
                : parts.stream()
                        .filter(each -> each.written().name().equals(range.subject()) || parts.size() == 1)
                        .findFirst()
                        .orElse(null);
        String subject = range.subject().isEmpty()
                ? "the pod"
                : part != null ? part.title() : "claim template " + range.subject();
        String allowed = Prose.amount(resource, range.allowed());
        String noun = resource + (range.side().equals(LIMITS) && !resource.equals("storage") ? " limit" : " request");
        String has = subject
                + (range.actual() == null
                        ? " has no " + noun
                        : " has the " + noun + " " + Prose.amount(resource, range.actual()));
        String rule = switch (range.bound()) {
            case MIN -> "demands at least " + allowed;
            case MAX -> "allows at most " + allowed;
            case RATIO -> "allows a limit of at most " + (range.allowed().millis() / 1000.0) + " times the request";
            case DEFAULT_LIMIT -> "gives it the default limit " + allowed + ", which is lower";
        };
        inquiry.add(new Cause(
                Code.LIMIT_RANGE,
                Weight.LASTING,
                part != null
                        ? part.pointer()
                        : resource.equals("storage") ? "/spec/volumeClaimTemplates" : inquiry.field("containers"),
                "no pod is created: " + has + ", but LimitRange " + range.range() + " " + rule,
                range.bound() == Refusal.Bound.DEFAULT_LIMIT
                        ? "state a " + resource + " limit of at least the request"
                        : "bring it within the range, or have the LimitRange changed",
                remedies -> {
                    if (part != null) {
                        bringWithin(range, part, remedies);
                    }
                    remedies.add(Remedy.inCluster(
                            "lift the " + resource + " rule of LimitRange " + range.range(),
                            (view, editor) -> lift(view, editor, range)));
                }));
    }

    private void bringWithin(Refusal.OutOfRange range, Part part, List<Remedy> remedies) {
        String resource = range.resource();
        Quantity request = part.amount(resource);
        Quantity amount = switch (range.bound()) {
            case MIN, MAX -> range.allowed();
            case RATIO ->
                Prose.tidy(
                        resource,
                        Saturating.multiply(
                                        part.admitted().requests().count(resource),
                                        range.allowed().millis())
                                / 1000);
            case DEFAULT_LIMIT -> request;
        };
        if (amount.isZero()) {
            return;
        }
        String side = range.bound() == Refusal.Bound.DEFAULT_LIMIT ? LIMITS : range.side();
        String text = Prose.amount(resource, amount);
        Patching patching = inquiry.patching().set(part.field(side, resource), text);
        if (side.equals(LIMITS) && part.written().requests().get(resource).exceeds(amount)) {
            patching.set(part.field(REQUESTS, resource), text);
        } else if (side.equals(REQUESTS)
                && part.written().limits().has(resource)
                && amount.exceeds(part.written().limits().get(resource))) {
            patching.set(part.field(LIMITS, resource), text);
        }
        String description = "set " + side + "." + resource + " to " + text + " for " + part.title();
        boolean takesAway = range.actual() != null && range.actual().exceeds(amount);
        remedies.add(
                takesAway
                        ? Remedy.concede(description + ", so it may use less", patching.patch())
                        : Remedy.supply(description, patching.patch()));
    }

    private void lift(ClusterView view, Editor editor, Refusal.OutOfRange refusal) {
        LimitRange range = view.find(
                new ObjectKey(Kind.LIMIT_RANGE, inquiry.workload().namespace(), refusal.range()), LimitRange.class);
        if (range != null) {
            UnaryOperator<Resources> lifted = amounts -> amounts.without(refusal.resource());
            editor.put(new LimitRange(
                    range.namespace(),
                    range.name(),
                    range.items().stream()
                            .map(item -> new LimitRange.Item(
                                    item.type(),
                                    lifted.apply(item.min()),
                                    lifted.apply(item.max()),
                                    lifted.apply(item.defaultLimit()),
                                    lifted.apply(item.defaultRequest()),
                                    lifted.apply(item.maxRatio())))
                            .toList()));
        }
    }
}
