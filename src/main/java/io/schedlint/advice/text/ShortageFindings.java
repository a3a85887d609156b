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

    /** @param subject what needs it, such as "the release" */
    public static Finding of(Shortage shortage, String subject) {
        Severity severity = shortage.isLasting() ? Severity.ERROR : Severity.WARNING;
        if (shortage instanceof Shortage.OfQuota quota) {
            return new Finding(
                    Code.QUOTA_EXCEEDED,
                    severity,
                    "",
                    subject + " " + lack(quota),
                    "ask for less, or have the quota raised");
        }
        if (shortage instanceof Shortage.OfRoom room) {
            String prefix =
                    room.isOfSomeNodes() && room.workloads().size() > 1 ? "for " + names(room.workloads()) + " " : "";
            return new Finding(
                    Code.TOTAL_CAPACITY,
                    severity,
                    "",
                    prefix + subject + " " + lack(room),
                    "run fewer or smaller pods, or add nodes");
        }
        Shortage.Today today = (Shortage.Today) shortage;
        return new Finding(
                Code.NO_ROOM,
                severity,
                "",
                "%s do not all fit today, which leaves %s over: %s"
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
        return "needs %s %s, and ResourceQuota %s allows %s%s"
                .formatted(
                        name,
                        Prose.sum(name, shortage.needed()),
                        shortage.quota().name(),
                        Prose.amount(name, shortage.quota().hard().get(name)),
                        shortage.usedByOthers().isZero()
                                ? ""
                                : ", of which others use " + Prose.sum(name, shortage.usedByOthers()));
    }

    private static String lack(Shortage.OfRoom room) {
        String resource = room.resource();
        return room.podSize() > 0
                ? "has %s pods of %s %s or more, and the nodes they may use hold %s"
                        .formatted(room.needed(), resource, amount(resource, room.podSize()), room.available())
                : "needs %s %s, and the nodes it may use have %s%s"
                        .formatted(
                                resource,
                                amount(resource, room.needed()),
                                amount(resource, room.available()),
                                room.hasDaemonSetPods() ? " beside their DaemonSet pods" : "");
    }

    private static String amount(String resource, long count) {
        return resource.equals(Resources.CPU)
                ? BigDecimal.valueOf(count, 3).stripTrailingZeros().toPlainString()
                : Prose.sum(resource, new Quantity(Saturating.multiply(count, 1000), Resources.isBytes(resource)));
    }
}
