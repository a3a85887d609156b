package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.InvalidFieldException;
import io.schedlint.document.json.Json;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.policy.DisruptionBudget;
import io.schedlint.model.policy.IdRanges;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.policy.PriorityClass;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.policy.RuntimeClass;
import io.schedlint.model.policy.SccGrant;
import io.schedlint.model.policy.ServiceAccount;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the objects that change or refuse pods at admission, and PodDisruptionBudgets. */
final class Policies {
    private Policies() {}

    static final WatchedKind NAMESPACE = WatchedKind.global(Kind.NAMESPACE, "namespaces")
            .required()
            .keeps(Metadata.SWITCHES + """
                    metadata{labels deletionTimestamp
                    annotations{scheduler.alpha.kubernetes.io/node-selector openshift.io/node-selector
                    scheduler.alpha.kubernetes.io/defaultTolerations openshift.io/sa.scc.uid-range
                    openshift.io/sa.scc.supplemental-groups}}""")
            .unknownWithout("which selectors and tolerations a namespace adds")
            .readBy((key, object, interner) -> namespace(key, object));

    private static Namespace namespace(ObjectKey key, Field namespace) {
        Map<String, String> labels = new HashMap<>(Metadata.labels(namespace));
        labels.put("kubernetes.io/metadata.name", key.name());
        Field upstream = Metadata.annotation(namespace, "scheduler.alpha.kubernetes.io/node-selector");
        Field openShift = Metadata.annotation(namespace, "openshift.io/node-selector");
        return new Namespace(
                key.name(),
                Map.copyOf(labels),
                Collections.unmodifiableMap(
                        Metadata.pairs(upstream.or(openShift).text())),
                !upstream.isPresent() && openShift.isPresent(),
                defaultTolerations(Metadata.annotation(namespace, "scheduler.alpha.kubernetes.io/defaultTolerations")
                        .text()),
                Metadata.switches(namespace),
                IdRanges.parse(Metadata.annotation(namespace, "openshift.io/sa.scc.uid-range")
                        .text()),
                IdRanges.parse(Metadata.annotation(namespace, "openshift.io/sa.scc.supplemental-groups")
                        .text()),
                Metadata.isDeleting(namespace));
    }

    /** Nothing validates the annotation, and a broken one adds no tolerations. */
    private static List<Toleration> defaultTolerations(String json) {
        try {
            return json.isEmpty()
                    ? List.of()
                    : Field.strict(Json.read(json.getBytes(StandardCharsets.UTF_8)))
                            .list(Selectors::toleration);
        } catch (IOException | InvalidFieldException e) {
            return List.of();
        }
    }

    /** Null unless the manifest defines a security context constraint, or gives the right to use one. */
    static @Nullable SccGrant sccGrant(Kind kind, JsonNode document, String namespace) {
        boolean grants = SccGrant.KINDS.contains(kind)
                && (document.has("runAsUser")
                        || document.at("/roleRef/name").asText().startsWith("system:openshift:scc:")
                        || document.path("rules").findValues("resources").stream()
                                .flatMap(JsonNode::valueStream)
                                .anyMatch(resource -> resource.asText().equals("securitycontextconstraints")));
        String scope = kind.title().startsWith("Role")
                ? document.at("/metadata/namespace").asText(namespace)
                : "";
        return grants
                ? new SccGrant(
                        new ObjectKey(kind, scope, document.at("/metadata/name").asText()))
                : null;
    }

    static final WatchedKind SERVICE_ACCOUNT = WatchedKind.namespaced(Kind.SERVICE_ACCOUNT, "serviceaccounts")
            .unknownWithout("whether a pod's ServiceAccount exists")
            .readBy((key, object, interner) -> new ServiceAccount(key));

    static final WatchedKind QUOTA = WatchedKind.namespaced(Kind.RESOURCE_QUOTA, "resourcequotas")
            .keeps("spec{hard scopes scopeSelector} status{hard used}")
            .unknownWithout("whether a quota admits the pods")
            .readBy((key, object, interner) -> quota(key, object));

    private static Quota quota(ObjectKey key, Field quota) {
        Field spec = quota.get("spec");
        Field status = quota.get("status");
        List<Requirement> scopes = new ArrayList<>();
        for (String scope : spec.get("scopes").words()) {
            scopes.add(new Requirement(scope, Requirement.Operator.EXISTS, List.of()));
        }
        scopes.addAll(spec.get("scopeSelector")
                .get("matchExpressions")
                .list(entry -> Selectors.requirement(entry, "scopeName")));
        return new Quota(
                key.namespace(),
                key.name(),
                spec.or(status).get("hard").resources(),
                status.get("used").resources(),
                List.copyOf(scopes));
    }

    static final WatchedKind LIMIT_RANGE = WatchedKind.namespaced(Kind.LIMIT_RANGE, "limitranges")
            .keeps("spec{limits}")
            .unknownWithout("which default, minimum and maximum requests and limits apply")
            .readBy((key, object, interner) -> limitRange(key, object));

    private static LimitRange limitRange(ObjectKey key, Field range) {
        List<LimitRange.Item> items = range.get("spec")
                .get("limits")
                .list(item -> new LimitRange.Item(
                        item.get("type").word(),
                        item.get("min").resources(),
                        item.get("max").resources(),
                        item.get("default").resources(),
                        item.get("defaultRequest").resources(),
                        item.get("maxLimitRequestRatio").resources()));
        return new LimitRange(key.namespace(), key.name(), items);
    }

    static final WatchedKind PRIORITY_CLASS = WatchedKind.global(Kind.PRIORITY_CLASS, "priorityclasses")
            .keeps("value globalDefault preemptionPolicy")
            .unknownWithout("which pods may preempt others")
            .readBy((key, object, interner) -> priorityClass(key, object));

    private static PriorityClass priorityClass(ObjectKey key, Field priority) {
        return new PriorityClass(
                key.name(),
                Objects.requireNonNullElse(priority.get("value").integer(), 0),
                priority.get("globalDefault").flag(),
                priority.get("preemptionPolicy").oneOf("PreemptLowerPriority", "Never"));
    }

    static final WatchedKind RUNTIME_CLASS = WatchedKind.global(Kind.RUNTIME_CLASS, "runtimeclasses")
            .keeps("handler overhead scheduling")
            .unknownWithout("what a RuntimeClass adds to a pod")
            .readBy((key, object, interner) -> runtimeClass(key, object));

    private static RuntimeClass runtimeClass(ObjectKey key, Field runtime) {
        Field scheduling = runtime.get("scheduling");
        return new RuntimeClass(
                key.name(),
                runtime.get("handler").word(),
                runtime.get("overhead").get("podFixed").resources(),
                scheduling.get("nodeSelector").textMap(),
                scheduling.get("tolerations").list(Selectors::toleration));
    }

    static final WatchedKind DISRUPTION_BUDGET = WatchedKind.namespaced(
                    Kind.POD_DISRUPTION_BUDGET, "poddisruptionbudgets")
            .keeps("spec{selector minAvailable maxUnavailable unhealthyPodEvictionPolicy}")
            .unknownWithout("whether a PodDisruptionBudget blocks a drain")
            .readBy((key, object, interner) -> disruptionBudget(key, object));

    private static DisruptionBudget disruptionBudget(ObjectKey key, Field budget) {
        Field spec = budget.get("spec");
        return new DisruptionBudget(
                key.namespace(),
                key.name(),
                Selectors.labelSelector(spec.get("selector")),
                Workloads.intOrPercent(spec.get("minAvailable")),
                Workloads.intOrPercent(spec.get("maxUnavailable")),
                spec.get("unhealthyPodEvictionPolicy").text().equals("AlwaysAllow"));
    }
}
