package io.schedlint.advice.creation;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.size.QuotaCauses;
import io.schedlint.advice.text.Prose;
import io.schedlint.engine.admission.security.PodSecurity;
import io.schedlint.engine.refusal.PodSecurityViolation;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.Kind;
import io.schedlint.model.NearMiss;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.policy.ServiceAccount;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.DryRunResult;
import io.schedlint.model.workload.PatchBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Explains rejections over ServiceAccounts, Pod Security, object count quotas and validation. */
public final class CreationCauses {
    private static final int MOST_SUBJECTS = 3;

    private final Evidence evidence;
    private final String namespace;

    private CreationCauses(Evidence evidence) {
        this.evidence = evidence;
        namespace = evidence.workload().namespace();
    }

    public static List<Cause> explain(Evidence evidence) {
        CreationCauses causes = new CreationCauses(evidence);
        List<Cause> found = new ArrayList<>();
        for (Refusal refusal : evidence.assessment().admitted().refusals()) {
            Cause cause = found.size() < AdmissionCauses.MOST_REPORTED ? causes.of(refusal) : null;
            if (cause != null) {
                found.add(refusal.weight() == Refusal.Weight.LASTING ? cause.about(Bound.REFUSAL) : cause);
            }
        }
        return found;
    }

    /** The Pod Security cause, with the field and the remedies if the template shows what is wrong. */
    static Cause podSecurity(Evidence evidence) {
        return evidence.assessment().admitted().refusals().stream()
                .filter(Refusal.Insecure.class::isInstance)
                .findFirst()
                .map(refusal -> new CreationCauses(evidence).of((Refusal.Insecure) refusal))
                .orElse(Cause.of(Code.POD_SECURITY, evidence.specField()));
    }

    private @Nullable Cause of(Refusal refusal) {
        if (refusal instanceof Refusal.Missing missing && missing.kind().equals(Kind.SERVICE_ACCOUNT)) {
            return account(missing.name());
        }
        if (refusal instanceof Refusal.Insecure insecure) {
            // If a dry run reported this, ProbeCauses quotes the API server and adds these remedies.
            return evidence.workload().template().probe() instanceof DryRunResult.Refused refused
                            && refused.ground() == DryRunResult.Ground.POD_SECURITY
                    ? null
                    : of(insecure);
        }
        if (refusal instanceof Refusal.Critical critical) {
            return critical(critical.className());
        }
        if (refusal instanceof Refusal.Counted counted) {
            return of(counted);
        }
        if (refusal instanceof Refusal.NamespaceDeleted) {
            return Cause.of(Code.NAMESPACE_DELETED, "/metadata/namespace")
                    .saying("namespace %s is being deleted, with everything in it, and admits no new pods"
                            .formatted(namespace))
                    .hint("do not delete the namespace, or create it again once it is gone");
        }
        if (refusal instanceof Refusal.IdsOutOfRange ids) {
            return OpenShiftCauses.of(evidence, ids);
        }
        Cause atKubelet = KubeletCauses.of(evidence, refusal);
        return atKubelet != null ? atKubelet : InvalidPodCauses.of(evidence, refusal);
    }

    private Cause account(String name) {
        String meant = NearMiss.among(
                name,
                evidence.view().list(Kind.SERVICE_ACCOUNT, namespace, ServiceAccount.class).stream()
                        .map(account -> account.key().name())
                        .toList());
        String field = evidence.field("serviceAccountName");
        return Cause.of(Code.SERVICE_ACCOUNT, field)
                .saying("no pod is created until namespace %s has the ServiceAccount %s".formatted(namespace, name))
                .hint(Prose.didYouMean(meant, "create the ServiceAccount first, or add it to these manifests"))
                .curedBy(fix -> {
                    if (meant != null) {
                        fix.repair(
                                "use the ServiceAccount %s instead of %s".formatted(meant, name),
                                fix.patch().set(field, meant).remove(evidence.field("serviceAccount")));
                    }
                    fix.store(
                            "create the ServiceAccount " + name,
                            view -> new ServiceAccount(new ObjectKey(Kind.SERVICE_ACCOUNT, namespace, name)));
                });
    }

    private Cause of(Refusal.Insecure insecure) {
        List<PodSecurityViolation> breaches = insecure.breaches();
        Map<PodSecurityViolation.Rule, List<String>> byRule = new LinkedHashMap<>();
        breaches.forEach(breach -> byRule.computeIfAbsent(breach.rule(), unused -> new ArrayList<>())
                .add(breach.container()));
        Map<String, List<String>> bySubject = new LinkedHashMap<>();
        byRule.forEach((rule, containers) -> bySubject
                .computeIfAbsent(
                        containers.contains("") ? "the pod" : Prose.named("container", containers),
                        unused -> new ArrayList<>())
                .add(describe(rule)));
        String rules = bySubject.entrySet().stream()
                .limit(MOST_SUBJECTS)
                .map(subject -> subject.getKey() + " " + Prose.list(subject.getValue()))
                .collect(Collectors.joining("; "));
        String more = bySubject.size() > MOST_SUBJECTS ? "; and more" : "";
        String enforces = insecure.isTalosDefault()
                ? "namespace %s has no Pod Security label, and Talos enforces the level %s by default"
                : "namespace %s enforces the Pod Security level %s";
        return Cause.of(Code.POD_SECURITY, breaches.get(0).pointer())
                .saying("no pod is created: " + enforces.formatted(namespace, insecure.level()) + ", so " + rules
                        + more)
                .hint(
                        insecure.isTalosDefault()
                                ? "make the pod comply, or label the namespace " + PodSecurity.LABEL
                                        + "=privileged; schedlint cannot see whether Talos's default has been changed"
                                : "make the pod comply, or use a less restricted namespace; schedlint cannot see the API server's exemptions")
                .curedBy(fix -> {
                    PatchBuilder patch = fix.patch();
                    breaches.stream()
                            .filter(breach -> breach.rule().type() == PodSecurityViolation.Type.DEMANDED_VALUE)
                            .forEach(breach ->
                                    patch.set(breach.pointer(), breach.rule().value()));
                    fix.concede(
                            "add the securityContext that the level " + insecure.level() + " requires",
                            "the image must work as a non-root user and without capabilities",
                            patch);
                    String lower = insecure.level().equals(PodSecurity.RESTRICTED)
                                    && PodSecurity.breaches(
                                                    evidence.workload(),
                                                    evidence.view()
                                                            .namespace(namespace)
                                                            .withLabel(PodSecurity.LABEL, PodSecurity.BASELINE),
                                                    evidence.view().version())
                                            .isEmpty()
                            ? PodSecurity.BASELINE
                            : "privileged";
                    fix.store(
                            "run the workload in a namespace labelled %s=%s".formatted(PodSecurity.LABEL, lower),
                            view -> view.namespace(namespace).withLabel(PodSecurity.LABEL, lower));
                });
    }

    private static String describe(PodSecurityViolation.Rule rule) {
        String field = rule.field().replace('/', '.');
        return switch (rule.type()) {
            case DEMANDED_VALUE -> "must set " + field + ": " + rule.value();
            case FORBIDDEN_VALUE -> "must not set " + field + ": " + rule.value();
            case VOLUME -> "must not have the " + field + " volume " + rule.value();
            case SYSCTL -> "must not set the sysctl " + rule.value();
            case APP_ARMOR_ANNOTATION -> "must not have the AppArmor annotation " + rule.value();
            case CAPABILITY -> "must not add the capability " + rule.value();
            case HOST_PORT -> "must not use the hostPort " + rule.value();
        };
    }

    private Cause critical(String name) {
        String field = evidence.field("priorityClassName");
        Quota quota = new Quota(
                namespace,
                "critical-pods",
                Resources.of(Map.of(Resources.PODS, Quantity.of(2L * evidence.wanted()))),
                Resources.NONE,
                List.of(Requirement.equal("PriorityClass", name)));
        return Cause.of(Code.CRITICAL_PRIORITY, field)
                .saying(
                        "GKE admits pods with PriorityClass %s only under a ResourceQuota scoped to that class, and namespace %s has none"
                                .formatted(name, namespace))
                .hint("use a PriorityClass of your own", "add such a quota")
                .curedBy(fix -> {
                    fix.concede(
                            "remove priorityClassName",
                            "the pods get the default priority",
                            fix.patch().remove(field));
                    fix.store(
                            "create a ResourceQuota for %s pods with a scopeSelector for the PriorityClass %s"
                                    .formatted(quota.hard().count(Resources.PODS), name),
                            view -> quota);
                });
    }

    private Cause of(Refusal.Counted counted) {
        Quota quota = counted.quota();
        String objects = counted.name().replaceAll("count/|\\..*", "");
        return Cause.of(Code.QUOTA_EXCEEDED, evidence.specField())
                .saying(
                        "no pod is created: ResourceQuota %s allows %s %s and %s %s in use, but the workload needs one more before it can create pods"
                                .formatted(
                                        quota.name(),
                                        counted.name(),
                                        quota.hard().count(counted.name()),
                                        counted.used(),
                                        Prose.is(counted.used())))
                .hint((counted.used() == 0 ? "" : "delete " + objects + " that are no longer needed, or ")
                        + "raise the quota")
                .curedBy(fix -> QuotaCauses.raise(quota, counted.name(), Quantity.of(counted.used() + 1), fix));
    }
}
