package io.schedlint.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.advice.Advisor;
import io.schedlint.advice.release.InFlightPods;
import io.schedlint.cluster.ClusterView;
import io.schedlint.document.InputException;
import io.schedlint.engine.Submission;
import io.schedlint.kube.live.OwnerReference;
import io.schedlint.kube.live.ViewSource;
import io.schedlint.kube.live.ViewSource.State;
import io.schedlint.kube.probe.ProbePod;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.settings.Mode;
import io.schedlint.model.settings.Settings;
import io.schedlint.model.workload.Scaler;
import io.schedlint.model.workload.Workload;
import io.schedlint.webhook.Outcome.Spared;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides whether a review is judged, under which mode, and whether it may be denied. It remembers only what it has just admitted. */
public final class Reviewer {
    private static final int SHOWN_LABEL_LENGTH = 63;

    private final ViewSource views;
    private final Settings settings;
    private final KindSet kinds;
    private final Requesters requesters;
    private final ChangeGuard changes;
    private final Reservations reservations = new Reservations(System::nanoTime);
    private final @Nullable NodeReviewer nodes;

    public Reviewer(ViewSource views, Settings settings, @Nullable NodeReviewer nodes) {
        this.views = views;
        this.settings = settings;
        this.kinds = KindSet.under(settings.cluster());
        this.requesters = new Requesters(settings);
        this.changes = new ChangeGuard(kinds, settings);
        this.nodes = nodes;
        views.onChange(reservations::follow);
    }

    private static boolean isNode(ReviewRequest request) {
        return request.kind().equals(Kind.NODE.title()) && request.group().isEmpty();
    }

    /** The first attempt at a review, whose reply may be {@linkplain Reply#provisional provisional}. */
    public Reply review(ReviewRequest request, Duration budget) {
        return addressed(request, review(request, budget, views.canLag(), null));
    }

    /** @param uncertainty why the view may still be behind; null if it has caught up */
    public Reply reviewAgain(ReviewRequest request, Duration budget, @Nullable String uncertainty) {
        return addressed(request, review(request, budget, false, uncertainty));
    }

    private Reply addressed(ReviewRequest request, Reply reply) {
        Reconciler reconciler = Reconciler.claimedBy(request);
        return reconciler == null ? reply : reply.to(reconciler, GitopsOwner.of(request, settings.reconcilerUsers()));
    }

    private Reply review(ReviewRequest request, Duration budget, boolean mayWait, @Nullable String uncertainty) {
        long deadline = System.nanoTime() + budget.toNanos();
        State state = views.state();
        ClusterView view = views.view();
        String exemption = requesters.exemption(request);
        if (exemption != null) {
            return skip(request, "exempt-" + exemption);
        }
        if (isNode(request)) {
            return onlyWarn(request, state, () -> nodes == null ? List.of() : nodes.review(request, view, budget));
        }
        if (changes.guards(request)) {
            return onlyWarn(request, state, () -> changes.review(request, view, budget));
        }
        WatchedKind watched = ReviewTarget.kindOf(kinds, request);
        if (watched == null) {
            return Reply.admit(request.uid(), List.of(), Map.of());
        }
        Kind kind = watched.kind();
        String label = view.namespace(request.namespace()).labels().get(Mode.LABEL);
        Mode labelled = label == null ? null : Mode.parse(label);
        Mode mode = labelled == null ? settings.defaultMode() : labelled;
        String unjudged = mode == Mode.OFF ? null : whyUnjudged(kind, request);
        if (unjudged != null) {
            return skip(request, unjudged);
        }
        List<String> preface = label != null && labelled == null ? noSuchMode(label) : List.of();
        if (mode == Mode.OFF) {
            return Reply.admit(request.uid(), preface, Map.of());
        }
        try {
            ReviewTarget target = ReviewTarget.of(watched, request, view);
            if (target == null && Scaler.KINDS.contains(kind)) {
                // The workload may be about to reach the view. One created later is judged with this autoscaler.
                Reply reply = skip(request, "no-target");
                return mayWait ? reply.asProvisional() : reply;
            }
            if (target == null || state != State.CURRENT) {
                Reply reply =
                        new Outcome(mode, unknown(kind, request, target, state), null).reply(request, target, preface);
                // An object that is scaled exists, so a current view that lacks it is about to get it.
                boolean isComing = state == State.CURRENT && !view.unreadable().contains(kind);
                return mayWait && isComing ? reply.asProvisional() : reply;
            }
            Outcome outcome =
                    judge(request, target, mode, view, deadline, views.canLag() && !mayWait && uncertainty == null);
            if (uncertainty != null && ProvisionalOutcomes.is(outcome)) {
                return ProvisionalOutcomes.unconfirmed(outcome, uncertainty).reply(request, target, preface);
            }
            boolean isFollowed = !request.dryRun() && Reservations.mayKeep(request) && !target.asksForNothingNew();
            Reply reply = outcome.reply(
                    request, target, preface, isFollowed ? new Admission.Basis(target.submission(), view) : null);
            return mayWait && ProvisionalOutcomes.is(outcome) ? reply.asProvisional() : reply;
        } catch (InputException e) {
            return Reply.failOpen(request.uid(), Reply.Reason.UNREADABLE, String.valueOf(e.getMessage()), null);
        }
    }

    /** A change to what pods depend on is never denied, since its pods may well be meant to go. */
    private Reply onlyWarn(ReviewRequest request, State state, Supplier<List<String>> guard) {
        boolean guarded = state == State.CURRENT && !requesters.isController(request.user());
        return Reply.admit(request.uid(), guarded ? WarningText.of(guard.get()) : List.of(), Map.of());
    }

    /** Runs before the object is parsed, since pods created by controllers are most of a cluster's traffic. */
    private @Nullable String whyUnjudged(Kind kind, ReviewRequest request) {
        JsonNode metadata = request.object().path("metadata");
        if (metadata.hasNonNull("deletionTimestamp")) {
            return "being-deleted";
        }
        boolean isPod = kind.equals(Kind.POD);
        // Only the API server sets dryRun, so a pod that will be stored cannot use the annotation to skip review.
        if (isPod && request.dryRun() && metadata.path("annotations").has(ProbePod.MARK)) {
            return "probe";
        }
        if (isPod && OwnerReference.controllerOf(request.object()) != null) {
            return "owned-pod";
        }
        if (isPod && ReviewTarget.isUpdate(request)) {
            // It exists already, and Kubernetes lets little about it change.
            return "existing-pod";
        }
        // An autoscaler's scale request is worth an Event. Other controller requests follow from a judged workload.
        return requesters.isController(request.user()) && !ReviewTarget.isScale(request) ? "controller" : null;
    }

    private Outcome judge(
            ReviewRequest request,
            ReviewTarget target,
            Mode mode,
            ClusterView view,
            long deadline,
            boolean hasCaughtUp) {
        Duration left = Duration.ofNanos(deadline - System.nanoTime());
        // For an update, a quarter of the time is kept for judging the old version.
        Duration budget = target.previous() == null ? left : left.minus(left.dividedBy(4));
        Advisor.Options options =
                new Advisor.Options(budget, settings.revealOtherNamespaces(), mode == Mode.AUDIT ? 0 : 1);
        ClusterView changed = target.on(view);
        Advisor.Advice advice = Advisor.advise(changed, target.submission(), options);
        Judgement judgement = advice.judgement();
        Outcome outcome = outcome(request, target, mode, judgement, view, deadline);
        if (outcome.isDenied() || judgement.verdict() == Verdict.UNKNOWN) {
            return outcome;
        }
        // The API server calls webhooks before it finds that a name is taken.
        boolean mayBeStored = !request.dryRun()
                && (target.previous() != null || view.workload(target.workload().key()) == null);
        boolean reserves = judgement.placed() > 0 && mayBeStored && Reservations.mayKeep(request);
        if (!reserves && mayBeStored) {
            reservations.cancel(target.workload().key());
        }
        // A denial may depend only on stored workloads. A snapshot never shows a new workload as stored.
        Duration trustedFor =
                hasCaughtUp ? Duration.ZERO : views.canLag() ? Reservations.STORING : Reservations.LIFETIME;
        List<InFlightPods.InFlightWorkload> admitted =
                reservations.enter(target.workload(), reserves ? InFlightPods.of(advice) : List.of(), view, trustedFor);
        Judgement crowded = judgement.verdict() != Verdict.SCHEDULABLE || target.asksForNothingNew()
                ? null
                : InFlightPods.judgeWithInFlightPods(
                        changed,
                        target.submission(),
                        advice,
                        admitted,
                        new Advisor.Options(
                                Duration.ofNanos((deadline - System.nanoTime()) / 2),
                                options.revealsOtherNamespaces(),
                                options.fixes()));
        outcome = crowded == null ? outcome : outcome(request, target, mode, crowded, view, deadline);
        if (outcome.isDenied() && mayBeStored) {
            reservations.cancel(target.workload().key());
        }
        return outcome;
    }

    private Outcome outcome(
            ReviewRequest request,
            ReviewTarget target,
            Mode mode,
            Judgement judgement,
            ClusterView view,
            long deadline) {
        boolean deniable = mode.denies(judgement) || Mode.ENFORCE.denies(judgement);
        return new Outcome(mode, judgement, deniable ? whySpared(request, target, judgement, view, deadline) : null);
    }

    private @Nullable Spared whySpared(
            ReviewRequest request, ReviewTarget target, Judgement judgement, ClusterView view, long deadline) {
        if (requesters.isController(request.user())
                || Requesters.isKueue(request.user())
                || target.isMadeForQueuedResource(view)) {
            return Spared.CONTROLLER;
        }
        if (requesters.isReconcilersDryRun(request)) {
            return Spared.RECONCILER_DRY_RUN;
        }
        if (target.asksForNothingNew()) {
            return Spared.NOTHING_NEW;
        }
        Workload old = target.previous();
        if (old == null) {
            return null;
        }
        Function<Submission, Advisor.Advice> advise = submission -> Advisor.advise(
                view, submission, new Advisor.Options(Duration.ofNanos(deadline - System.nanoTime()), false, 0));
        if (Updates.inheritsItsFaults(judgement, target.workload(), old, advise.andThen(Advisor.Advice::judgement))) {
            return Spared.OLD_FAULT;
        }
        return ReviewTarget.isScale(request) && Updates.getsAnotherPodRunning(view, target.workload(), old, advise)
                ? Spared.MORE_PODS
                : null;
    }

    /** The {@code unknown} judgement for when the view is syncing, is stale or lacks the workload. */
    private Judgement unknown(Kind kind, ReviewRequest request, @Nullable ReviewTarget target, State state) {
        String message = switch (state) {
            case SYNCING -> "schedlint is still reading the cluster";
            case STALE ->
                "schedlint's copy of the cluster is stale: schedlint has not heard from the API server for "
                        + views.age().toSeconds() + " s";
            case CURRENT ->
                "schedlint's copy of the cluster does not have this " + kind.title()
                        + ", and a scale request does not include the pod template";
        };
        ObjectKey key = new ObjectKey(kind, request.namespace(), request.name());
        int wanted = target == null
                ? ReviewTarget.replicas(request.object())
                : target.workload().podSets().stream()
                        .mapToInt(set -> Objects.requireNonNullElse(set.replicas(), 1))
                        .sum();
        return Judgement.unknown(
                key, wanted, Code.VIEW_INCOMPLETE, message, "the workload was admitted without being checked");
    }

    private List<String> noSuchMode(String label) {
        String warning = "the namespace's label " + Mode.LABEL + "=" + WarningText.shorten(label, SHOWN_LABEL_LENGTH)
                + " is not a valid mode, so " + settings.defaultMode().title() + " applies";
        return WarningText.wrap(warning, "use off, audit, warn, enforce or strict", "");
    }

    private static Reply skip(ReviewRequest request, String reason) {
        return Reply.admit(request.uid(), List.of(), Map.of("skipped", reason));
    }
}
