package io.schedlint.advice.creation;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.RequestShare;
import io.schedlint.advice.text.Prose;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.NearMiss;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.policy.PriorityClass;
import io.schedlint.model.policy.RuntimeClass;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.PatchBuilder;
import io.schedlint.model.workload.PatchOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Explains why admission would reject the pods over a PriorityClass, RuntimeClass, node selector or LimitRange. */
public final class AdmissionCauses {
    static final int MOST_REPORTED = 6;
    private static final String LIMITS = "limits";
    private static final String REQUESTS = "requests";

    private AdmissionCauses() {}

    public static List<Cause> explain(Evidence evidence) {
        List<Cause> causes = new ArrayList<>();
        evidence.assessment().admitted().refusals().stream()
                .limit(MOST_REPORTED)
                .forEach(refusal -> {
                    if (refusal instanceof Refusal.Missing missing
                            && !missing.kind().equals(Kind.SERVICE_ACCOUNT)) {
                        causes.add(of(evidence, missing));
                    } else if (refusal instanceof Refusal.PriorityClash clash) {
                        causes.add(of(evidence, clash).about(Bound.REFUSAL));
                    } else if (refusal instanceof Refusal.SelectorClash clash) {
                        causes.add(of(evidence, clash).about(Bound.REFUSAL));
                    } else if (refusal instanceof Refusal.OutOfRange range) {
                        causes.add(of(evidence, range).about(Bound.REFUSAL));
                    }
                });
        if (evidence.attempt().progress().pending() == null) {
            evidence.assessment()
                    .admitted()
                    .ofNewClaims()
                    .forEach(refusal -> causes.add(of(evidence, (Refusal.OutOfRange) refusal)));
        }
        return causes;
    }

    private static Cause of(Evidence evidence, Refusal.Missing missing) {
        boolean isRuntime = missing.kind().equals(Kind.RUNTIME_CLASS);
        String title = missing.kind().title();
        String name = missing.name();
        List<ClusterObject> classes = evidence.view().list(missing.kind(), "", ClusterObject.class);
        List<String> names = classes.stream()
                .map(found -> found.key().name())
                .filter(other -> isRuntime || !other.startsWith("system-"))
                .toList();
        String byHandler = classes.stream()
                .filter(found -> found instanceof RuntimeClass runtime
                        && runtime.handler().equals(name))
                .map(found -> found.key().name())
                .findFirst()
                .orElse(null);
        String meant = byHandler != null ? byHandler : NearMiss.misspelt(name, names);
        String field = evidence.field(isRuntime ? "runtimeClassName" : "priorityClassName");
        String create =
                "create the " + title + (names.isEmpty() ? "" : ", or use one that exists: " + Prose.list(names));
        Cause cause = Cause.of(isRuntime ? Code.RUNTIME_CLASS : Code.PRIORITY_CLASS, field)
                .involving(name)
                .saying("no pod is created until the %s %s exists".formatted(title, name))
                .hint(Prose.didYouMean(byHandler == null ? meant : meant + ", whose handler is " + name, create));
        return cause.curedBy(fix -> {
            if (meant != null) {
                fix.repair(
                        "use the %s %s instead of %s".formatted(title, meant, name),
                        fix.patch().set(field, meant));
            } else if (!isRuntime) {
                fix.concede(
                        "remove priorityClassName",
                        "the pods get the default priority",
                        fix.patch().remove(field));
                fix.store(
                        "create the PriorityClass " + name,
                        view -> new PriorityClass(name, 0, false, PriorityClass.PREEMPTS));
            }
        });
    }

    private static Cause of(Evidence evidence, Refusal.PriorityClash clash) {
        String field = evidence.field(clash.field());
        String source = clash.className().isEmpty()
                ? "a pod without a PriorityClass gets"
                : "PriorityClass " + clash.className() + " sets it to";
        return Cause.of(Code.PRIORITY_CLASS, field)
                .involving(clash.className(), clash.field(), clash.stated())
                .saying("the API server refuses the pod: it sets %s to %s, but %s %s"
                        .formatted(clash.field(), clash.stated(), source, clash.expected()))
                .hint("remove the field and let the PriorityClass set it", "")
                .curedBy(fix -> fix.concede(
                        "remove " + clash.field(),
                        "its value becomes " + clash.expected(),
                        fix.patch().remove(field)));
    }

    private static Cause of(Evidence evidence, Refusal.SelectorClash clash) {
        String field = evidence.field("nodeSelector");
        String source = clash.source().kind().title() + " " + clash.source().name();
        String stated = clash.key() + "=" + clash.stated();
        String imposed = clash.key() + "=" + clash.expected();
        Code code = clash.source().kind().equals(Kind.RUNTIME_CLASS) ? Code.RUNTIME_CLASS : Code.NAMESPACE_SELECTOR;
        return Cause.of(code, field)
                .involving(clash.source().name(), stated, imposed)
                .saying("the API server refuses the pod: it selects %s, but %s requires %s"
                        .formatted(stated, source, imposed))
                .hint("remove the conflicting selector", "change " + source)
                .curedBy(fix -> fix.concede(
                        "remove the selector " + stated,
                        "the pods run on nodes with " + imposed,
                        fix.patch().removeEntry(field + PatchOperation.step(clash.key()))));
    }

    private static Cause of(Evidence evidence, Refusal.OutOfRange range) {
        String resource = range.resource();
        boolean isClaim = resource.equals("storage");
        List<RequestShare> parts = RequestShare.containers(evidence);
        RequestShare part = parts.stream()
                .filter(each -> !isClaim && (each.written().name().equals(range.subject()) || parts.size() == 1))
                .findFirst()
                .orElse(null);
        String subject = range.subject().isEmpty()
                ? "the pod"
                : part != null ? part.title() : "volume claim template " + range.subject();
        String allowed = Prose.amount(resource, range.allowed());
        String noun = resource + (range.side().equals(LIMITS) && !isClaim ? " limit" : " request");
        String has =
                range.actual() == null ? "no " + noun : "a " + noun + " of " + Prose.amount(resource, range.actual());
        String rule = switch (range.edge()) {
            case MIN -> "requires at least " + allowed;
            case MAX -> "allows at most " + allowed;
            case RATIO -> "allows a limit of at most " + (range.allowed().millis() / 1000.0) + " times the request";
            case DEFAULT_LIMIT -> "gives it a lower default limit of " + allowed;
        };
        String field = part != null
                ? part.pointer()
                : !isClaim
                        ? evidence.field("containers")
                        : evidence.workload().template().claims().stream()
                                        .anyMatch(claim -> claim.name().equals(range.subject()))
                                ? evidence.workload().source().claims()
                                : evidence.field("volumes");
        ObjectKey key = new ObjectKey(Kind.LIMIT_RANGE, evidence.workload().namespace(), range.range());
        return Cause.of(Code.LIMIT_RANGE, field)
                .saying("%s: %s has %s, but LimitRange %s %s"
                        .formatted(
                                isClaim ? "the pod's PersistentVolumeClaim is not created" : "no pod is created",
                                subject,
                                has,
                                range.range(),
                                rule))
                .hint("set a value that the LimitRange allows", "change the LimitRange")
                .curedBy(fix -> {
                    if (part != null && !part.isInjected()) {
                        bringWithin(range, part, fix);
                    }
                    fix.store(
                            "remove the " + resource + " rule from LimitRange " + range.range(),
                            view -> Objects.requireNonNull(view.find(key, LimitRange.class))
                                    .without(resource));
                });
    }

    private static void bringWithin(Refusal.OutOfRange range, RequestShare part, Remedies fix) {
        String resource = range.resource();
        long request = part.admitted().requests().count(resource);
        Quantity amount = switch (range.edge()) {
            case MIN, MAX -> range.allowed();
            case RATIO ->
                Prose.tidy(
                        resource, Saturating.multiply(request, range.allowed().millis()) / 1000);
            case DEFAULT_LIMIT -> part.amount(resource);
        };
        if (amount.isZero()) {
            return;
        }
        String side = range.edge() == Refusal.Edge.DEFAULT_LIMIT ? LIMITS : range.side();
        String text = Prose.amount(resource, amount);
        PatchBuilder patch = fix.patch().set(part.field(side, resource), text);
        Resources limits = part.written().limits();
        if (side.equals(LIMITS) && part.written().requests().get(resource).exceeds(amount)) {
            patch.set(part.field(REQUESTS, resource), text);
        } else if (side.equals(REQUESTS) && limits.has(resource) && amount.exceeds(limits.get(resource))) {
            patch.set(part.field(LIMITS, resource), text);
        }
        String action = "set %s.%s to %s for %s".formatted(side, resource, text, part.title());
        if (range.actual() == null ? side.equals(LIMITS) : range.actual().exceeds(amount)) {
            fix.concede(action, "the container may get less " + resource, patch);
        } else {
            fix.supply(action, "", patch);
        }
    }
}
