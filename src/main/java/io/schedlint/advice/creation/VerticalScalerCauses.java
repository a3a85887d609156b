package io.schedlint.advice.creation;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.RequestShare;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.nodes.ResourceColumn;
import io.schedlint.engine.admission.VerticalScaling;
import io.schedlint.filter.FitError;
import io.schedlint.filter.framework.Reason;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Fix;
import io.schedlint.model.workload.VerticalScaler;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Explains requests that a VerticalPodAutoscaler has raised, where they keep the pods from running. */
public final class VerticalScalerCauses {
    private VerticalScalerCauses() {}

    public static List<Cause> explain(Evidence evidence) {
        VerticalScaler scaler = VerticalScaling.scalerOf(evidence.view(), evidence.workload());
        if (scaler == null || evidence.assessment().autoscalerWillHelp()) {
            return List.of();
        }
        List<Cause> causes = new ArrayList<>();
        for (String resource : List.of(Resources.CPU, Resources.MEMORY)) {
            RequestShare raised = RequestShare.shares(evidence, resource).stream()
                    .filter(share -> scaler.requestsFor(share.admitted().name()).has(resource)
                            && share.amount(resource).exceeds(written(share, resource)))
                    .findFirst()
                    .orElse(null);
            if (raised != null && isShort(evidence, resource)) {
                causes.add(of(evidence, scaler, raised, resource));
            }
        }
        return causes;
    }

    private static boolean isShort(Evidence evidence, String resource) {
        FitError pending = evidence.attempt().progress().pending();
        return pending == null
                ? evidence.attempt().isOutOfQuota()
                : pending.rejections().stream()
                        .anyMatch(found -> found.reason() == Reason.INSUFFICIENT
                                && found.subject().equals(resource));
    }

    private static Quantity written(RequestShare share, String resource) {
        return share.written().requests().orElse(share.written().limits()).get(resource);
    }

    private static Cause of(Evidence evidence, VerticalScaler scaler, RequestShare share, String resource) {
        Quantity written = written(share, resource);
        return Cause.of(Code.VERTICAL_AUTOSCALER, share.pointer())
                .involving(scaler.key().name(), resource)
                .saying("%s makes %s of each new pod request %s %s, although the template requests %s"
                        .formatted(
                                scaler,
                                share.title(),
                                resource,
                                Prose.sum(resource, share.amount(resource)),
                                written.isZero() ? "none" : Prose.amount(resource, written)))
                .hint(
                        "set maxAllowed in its resourcePolicy, or make room for that request; the recommendation may also drop later")
                .curedBy(fix -> cap(evidence, scaler, share, resource, fix));
    }

    /** Offers the most that the roomiest node could take, and else the request as it is written. */
    private static void cap(
            Evidence evidence, VerticalScaler scaler, RequestShare share, String resource, Remedies fix) {
        String container = share.admitted().name();
        ResourceColumn free = evidence.view().occupancy().free(resource);
        int node = free.largest(evidence.chain().eligible());
        long others =
                evidence.request().count(resource) - share.admitted().requests().count(resource);
        Quantity room = Prose.tidy(resource, node < 0 ? 0 : Math.max(0, free.get(node) - others));
        Quantity written = written(share, resource);
        Quantity most = room.exceeds(written) && share.amount(resource).exceeds(room) ? room : written;
        VerticalScaler.Policy policy = scaler.policyFor(container);
        if (!most.isZero() && !policy.minAllowed().get(resource).exceeds(most)) {
            fix.rewrite(
                    Fix.Rank.CONCESSION,
                    "set maxAllowed.%s to %s for container %s in %s"
                            .formatted(resource, Prose.amount(resource, most), container, scaler),
                    "the container may get less than it needs",
                    view -> Objects.requireNonNull(view.find(scaler.key(), VerticalScaler.class))
                            .capping(container, resource, most));
        }
    }
}
