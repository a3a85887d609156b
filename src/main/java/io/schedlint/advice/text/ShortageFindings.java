package io.schedlint.advice.text;

import io.schedlint.engine.Shortage;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Severity;
import java.math.BigDecimal;
import java.util.Collection;

/** Says what several pod sets lack together. */
public final class ShortageFindings {
    private ShortageFindings() {}

    /** @param subject what needs it, in the plural, such as "these workloads" */
    public static Finding of(Shortage shortage, String subject) {
        Severity severity = shortage.isLasting() ? Severity.ERROR : Severity.WARNING;
        if (shortage instanceof Shortage.OfQuota quota) {
            return new Finding(
                    Code.QUOTA_EXCEEDED,
                    severity,
                    "",
                    subject + " together " + lack(quota),
                    "ask for less, or raise the quota");
        }
        if (shortage instanceof Shortage.OfRoom room) {
            String who = room.isOfSomeNodes() && room.workloads().size() > 1 ? names(room.workloads()) : subject;
            return new Finding(
                    Code.TOTAL_CAPACITY,
                    severity,
                    "",
                    who + " together " + lack(room),
                    "run fewer or smaller pods, or add nodes");
        }
        Shortage.Today today = (Shortage.Today) shortage;
        return new Finding(
                Code.NO_ROOM,
                severity,
                "",
                "%s do not all fit now, which leaves %s without a node: %s"
                        .formatted(
                                names(today.workloads()),
                                Prose.count(today.pods(), "pod"),
                                today.firstPending().message().replaceFirst("\\.$", "")),
                "wait for room, ask for less, or add nodes");
    }

    public static String names(Collection<ObjectKey> workloads) {
        return Prose.list(workloads.stream().map(ObjectKey::name).toList());
    }

    private static String lack(Shortage.OfQuota shortage) {
        String name = shortage.name();
        return "need %s %s, but ResourceQuota %s allows %s%s"
                .formatted(
                        name,
                        Prose.sum(name, shortage.needed()),
                        shortage.quota().name(),
                        Prose.amount(name, shortage.quota().hard().get(name)),
                        shortage.usedByOthers().isZero()
                                ? ""
                                : ", of which other workloads use " + Prose.sum(name, shortage.usedByOthers()));
    }

    private static String lack(Shortage.OfRoom room) {
        String resource = room.resource();
        return room.podSize() > 0
                ? "have %s pods that each request %s %s or more, but the nodes that they may use hold only %s"
                        .formatted(room.needed(), resource, amount(resource, room.podSize()), room.available())
                : "need %s %s, but the nodes that they may use have %s%s"
                        .formatted(
                                resource,
                                amount(resource, room.needed()),
                                amount(resource, room.available()),
                                room.hasDaemonSetPods() ? " left after their DaemonSet pods" : "");
    }

    private static String amount(String resource, long count) {
        return resource.equals(Resources.CPU)
                ? BigDecimal.valueOf(count, 3).stripTrailingZeros().toPlainString()
                : Prose.sum(resource, new Quantity(Saturating.multiply(count, 1000), Resources.isBytes(resource)));
    }
}
