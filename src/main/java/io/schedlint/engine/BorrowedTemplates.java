package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.Operators;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.OperatorPodSet.Rule;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.QueueRequest;
import io.schedlint.model.workload.Scaler;
import io.schedlint.model.workload.Template;
import io.schedlint.model.workload.Typo;
import io.schedlint.model.workload.Workload;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Rollout with a {@code workloadRef} is updated by changing its Deployment, which itself stays at no replicas. Such a
 * change is judged with the Rollout's replicas and pods, while its findings and fixes still point into the Deployment.
 */
public final class BorrowedTemplates {
    private BorrowedTemplates() {}

    /**
     * Returns the submission as it is, unless it changes a template that a stored Rollout runs with more replicas.
     *
     * @param alsoApplied the other objects of the input; a Rollout among them is judged by itself
     */
    public static Submission forBorrower(ClusterView view, Submission submission, Set<ObjectKey> alsoApplied) {
        Workload lender = submission.workload();
        if (lender.operated() != null || submission.keepsTemplate()) {
            return submission;
        }
        Workload borrower = view.operatedKinds().stream()
                .flatMap(kind -> view.list(kind, lender.namespace(), Workload.class).stream())
                .filter(other -> borrows(other, lender) && !alsoApplied.contains(other.key()))
                .max(Comparator.comparingInt(other -> replicas(view, other)))
                .orElse(null);
        if (borrower == null) {
            return submission;
        }
        int replicas = replicas(view, borrower);
        Workload previous = submission.previous();
        return replicas <= submission.replicas()
                ? submission
                : new Submission(
                        lent(lender, borrower, replicas),
                        previous == null ? null : lent(previous, borrower, replicas),
                        submission.restarts(),
                        submission.isFromFile());
    }

    private static boolean borrows(Workload other, Workload lender) {
        OperatorPodSet operated = other.operated();
        return operated != null
                && operated.has(Rule.INHERITS_TEMPLATE)
                && lender.key().equals(operated.templateSource())
                && !other.deleting();
    }

    private static int replicas(ClusterView view, Workload borrower) {
        int stated = Objects.requireNonNullElse(borrower.replicas(), 1);
        Scaler scaler = view.scalerOf(borrower);
        return scaler == null ? stated : scaler.applyTo(stated);
    }

    private static Workload lent(Workload lender, Workload borrower, int replicas) {
        OperatorPodSet operated = Objects.requireNonNull(borrower.operated());
        PodSet.Source source =
                new PodSet.Source("", lender.source().template(), "", "", operated.onBehalfOf(borrower.key()));
        Template template = Operators.borrowed(
                lender,
                operated,
                borrower.template().unmodelled().stream()
                        .map(found -> found.seenIn(borrower.key(), "/spec"))
                        .toList());
        Manifest manifest = lender.manifest();
        return new Workload(
                lender.kind(),
                lender.namespace(),
                lender.name(),
                List.of(new PodSet(source, replicas, template, QueueRequest.NONE)),
                false,
                borrower.strategy(),
                lender.owner(),
                lender.deleting(),
                lender.ignoring(borrower.ignoredCodes()).ignoredCodes(),
                null,
                manifest == null ? null : new LentManifest(manifest, borrower, replicas));
    }

    /** Makes the trial of a fix run the Rollout's pods too. */
    private record LentManifest(Manifest written, Workload borrower, int replicas) implements Manifest {
        @Override
        public @Nullable Object at(String pointer) {
            return written.at(pointer);
        }

        @Override
        public boolean has(String pointer) {
            return written.has(pointer);
        }

        @Override
        public @Nullable Workload patched(List<PatchOperation> patch) {
            Workload patched = written.patched(patch);
            return patched == null ? null : lent(patched, borrower, replicas);
        }

        @Override
        public List<Typo> typos(PodSet.Source source) {
            return written.typos(source);
        }
    }
}
