package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.Suspects;
import io.schedlint.advice.size.QuotaCauses;
import io.schedlint.advice.size.RoomCauses;
import io.schedlint.advice.size.SizeCauses;
import io.schedlint.advice.words.Prose;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Attempt;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Verdict;
import java.util.BitSet;
import java.util.List;

/**
 * Finds every cause at once. It follows the nodes that the author evidently meant: each explainer narrows them, and
 * where it would leave none, hands on those that its own remedy would open, so that the next cause shows too.
 */
public final class Diagnosis {
    private Diagnosis() {}

    /** In the order in which to tell them, notes last. */
    public static List<Cause> of(Assessment assessment, boolean revealsOtherNamespaces) {
        Inquiry inquiry = new Inquiry(assessment, revealsOtherNamespaces);
        boolean isOnlyInDoubt = assessment.verdict() == Verdict.UNKNOWN && assessment.cure() == null;
        if (assessment.verdict() != Verdict.SCHEDULABLE) {
            if (!isOnlyInDoubt) {
                explainShortfall(inquiry);
            }
            DoubtCauses.explain(inquiry);
        } else if (assessment.wanted() == 0 && assessment.ceiling().fitting() == 0) {
            explainNodes(inquiry);
            inquiry.causes().removeIf(cause -> cause.weight() != Weight.LASTING);
            inquiry.causes()
                    .replaceAll(cause -> new Cause(
                            cause.code(),
                            Weight.NOTE,
                            cause.pointer(),
                            "it wants no pod now, and none would fit: " + cause.message(),
                            cause.hint()));
        }
        Notes.add(inquiry);
        return inquiry.causes();
    }

    /** For a workload that fits now. */
    public static Cause ofNextRollout(Assessment assessment, Attempt blocked) {
        return RolloutCauses.next(new Inquiry(assessment, false), blocked);
    }

    private static void explainShortfall(Inquiry inquiry) {
        Assessment assessment = inquiry.assessment();
        RolloutCauses.explain(inquiry);
        if (!inquiry.attempt().progress().isComplete()) {
            AdmissionCauses.explain(inquiry);
            QuotaCauses.explain(inquiry);
            int first = inquiry.causes().size();
            if (!assessment.doubts().hideNodes()) {
                explainNodes(inquiry);
            }
            // Whatever a cause looks like by itself, it is lasting only as far as the engine's proof goes.
            if (assessment.ceiling().fitting() >= inquiry.needed()) {
                inquiry.causes()
                        .subList(first, inquiry.causes().size())
                        .replaceAll(cause -> cause.weighing(Weight.PASSING));
            }
        }
        PoolCauses.explainOffers(inquiry);
        if (inquiry.causes().isEmpty()) {
            inquiry.add(new Cause(
                    Code.NO_ROOM,
                    Weight.PASSING,
                    inquiry.replicasField(),
                    "the pod's rules together leave room for " + assessment.placed() + " of "
                            + Prose.count(assessment.wanted(), "pod"),
                    "relax one of the hard rules, or add nodes"));
        }
    }

    private static void explainNodes(Inquiry inquiry) {
        ClaimCauses.explain(inquiry);
        BitSet meant;
        if (inquiry.isDaemon() && inquiry.assessment().wanted() > 0) {
            meant = inquiry.attempt().progress().missedNodes();
            // Admission may have added a selector that the controller knows nothing of.
            if (!meant.isEmpty() && !meant.intersects(inquiry.chain().eligible())) {
                new SelectorCauses(inquiry).explainAmong(meant);
            }
        } else if (PoolCauses.explainsAlone(inquiry)) {
            return;
        } else {
            meant = new SelectorCauses(inquiry).explain();
            meant = SizeCauses.withRequestedDevices(inquiry, meant);
        }
        if (meant.isEmpty()) {
            return;
        }
        TaintCauses taints = new TaintCauses(inquiry, meant);
        BitSet usable = taints.explainBlocking();
        usable = new SizeCauses(inquiry).explain(usable);
        if (!usable.isEmpty()) {
            Suspects suspects = new Suspects(inquiry, usable);
            taints.explainUnavailable(suspects);
            RoomCauses.explain(inquiry, suspects);
            PortCauses.explain(inquiry, suspects);
            VolumeCauses.explain(inquiry, suspects);
            SpreadCauses.explain(inquiry, suspects);
            AffinityCauses.explain(inquiry, suspects);
        }
        taints.explainOthers();
    }
}
