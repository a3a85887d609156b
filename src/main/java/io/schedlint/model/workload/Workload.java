package io.schedlint.model.workload;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.queue.ResourceFlavor;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An object that creates pods, in the form that schedlint judges.
 *
 * @param podSets at least one
 * @param suspended suspended or paused
 * @param ignoredCodes the entries of the {@code schedlint.io/ignore} annotation, trimmed and in lower case
 * @param trouble the problem that a stored workload's status shows; null if there is none
 * @param manifest null where no fix can be offered
 */
public record Workload(
        Kind kind,
        String namespace,
        String name,
        List<PodSet> podSets,
        boolean suspended,
        Strategy strategy,
        @Nullable Owner owner,
        boolean deleting,
        Set<String> ignoredCodes,
        @Nullable StatusProblem trouble,
        @Nullable Manifest manifest)
        implements ClusterObject {

    /** A stored pod, as if it were submitted again. */
    public static Workload of(Pod pod) {
        Template template = new Template(
                pod.labels(), pod.spec(), List.of(), false, Revision.NONE, null, List.of(), Traits.NONE, null);
        List<PodSet> one = List.of(new PodSet(PodSet.Source.BARE_POD, 1, template, QueueRequest.ofPod(pod.labels())));
        return new Workload(
                pod.key().kind(),
                pod.namespace(),
                pod.name(),
                one,
                false,
                Strategy.NONE,
                pod.owner(),
                pod.terminating(),
                pod.ignoredCodes(),
                null,
                null);
    }

    @Override
    public ObjectKey key() {
        return new ObjectKey(kind, namespace, name);
    }

    /** How the objects that it controls refer to it. */
    public Owner asOwner() {
        OperatorPodSet operated = operated();
        if (operated == null) {
            return new Owner(kind.title(), name);
        }
        return new Owner(
                operated.ownerKind(),
                operated.borrower() == null ? name : operated.borrower().name());
    }

    /** The operator details of its first pod set; null unless it is an operator's custom resource. */
    public @Nullable OperatorPodSet operated() {
        return podSets.get(0).source().operated();
    }

    /** Whether {@code spec.replicas}, which an autoscaler sets, is its number of pods. */
    public boolean hasScale() {
        PodSet.Source source = podSets.get(0).source();
        return source.name().isEmpty() && source.count().equals("/spec/replicas");
    }

    public boolean isBarePod() {
        return podSets.get(0).source().equals(PodSet.Source.BARE_POD);
    }

    /** Splits the workload into one copy for each pod set, which is the form that the engine takes. */
    public List<Workload> bySet() {
        return podSets.size() == 1
                ? List.of(this)
                : podSets.stream()
                        .map(set -> with(set.with(set.queueRequest().among(podSets)), manifest))
                        .toList();
    }

    /** The copy from {@link #bySet} whose pod set has the same name as the other's; null if there is none. */
    public @Nullable Workload partLike(Workload other) {
        for (Workload part : bySet()) {
            if (part.source().name().equals(other.source().name())) {
                return part;
            }
        }
        return null;
    }

    public PodSet.Source source() {
        return onlySet().source();
    }

    public Template template() {
        return onlySet().template();
    }

    public @Nullable Integer replicas() {
        return onlySet().replicas();
    }

    public QueueRequest queueRequest() {
        return onlySet().queueRequest();
    }

    /** The pod sets of the whole object, even for a copy from {@link #bySet}. */
    public List<PodSet> allPodSets() {
        List<PodSet> all = podSets.get(0).queueRequest().podSets();
        return all.isEmpty() ? podSets : all;
    }

    public Workload resumed() {
        return new Workload(
                kind, namespace, name, podSets, false, strategy, owner, deleting, ignoredCodes, trouble, manifest);
    }

    /** The workload once Kueue has admitted it and given its pods these flavors. */
    public Workload admittedWith(List<ResourceFlavor> flavors) {
        return with(onlySet().with(queueRequest().admittedWith(flavors)), manifest);
    }

    /** How many more replicas are expected besides its placed pods; 0 if anything is known to block them. */
    public int awaits(List<Pod> own) {
        PodSet set = podSets.get(0);
        if (podSets.size() > 1
                || set.replicas() == null
                || set.template().selector() == null
                || suspended
                || deleting
                || trouble != null
                || own.stream()
                        .anyMatch(pod -> pod.waiting() != null
                                && !pod.waiting().message().isEmpty())) {
            return 0;
        }
        return Math.max(
                0,
                set.replicas()
                        - (int) own.stream()
                                .filter(pod -> !pod.heldNode().isEmpty())
                                .count());
    }

    public Workload withReplicas(int count) {
        return with(onlySet().withReplicas(count), manifest);
    }

    public Workload ignoring(Set<String> more) {
        Set<String> codes = new TreeSet<>(ignoredCodes);
        codes.addAll(more);
        return new Workload(
                kind, namespace, name, podSets, suspended, strategy, owner, deleting, codes, trouble, manifest);
    }

    /** The workload after {@code kubectl scale}. It has no manifest, so no fix is offered. */
    public Workload scaledTo(int count) {
        return with(onlySet().withReplicas(count), null);
    }

    public Workload named(String other) {
        return new Workload(
                kind, namespace, other, podSets, suspended, strategy, owner, deleting, ignoredCodes, trouble, manifest);
    }

    public Workload withTemplate(Template other) {
        return with(onlySet().with(other), manifest);
    }

    /** The workload with another pod spec, which also replaces the one that a dry run returned. */
    public Workload withSpec(PodSpec spec) {
        Template old = template();
        return withTemplate(new Template(
                old.labels(),
                spec,
                old.claims(),
                old.indexed(),
                old.revision(),
                old.selector(),
                old.unmodelled(),
                old.traits(),
                old.probe() instanceof DryRunResult.Passed ? null : old.probe()));
    }

    public Workload with(Unmodelled more) {
        List<PodSet> sets =
                podSets.stream().map(set -> set.with(set.template().with(more))).toList();
        return new Workload(
                kind, namespace, name, sets, suspended, strategy, owner, deleting, ignoredCodes, trouble, manifest);
    }

    public Workload with(List<PodSet> sets, @Nullable Manifest document) {
        return new Workload(
                kind, namespace, name, sets, suspended, strategy, owner, deleting, ignoredCodes, trouble, document);
    }

    public Workload with(StatusProblem found) {
        return new Workload(
                kind, namespace, name, podSets, suspended, strategy, owner, deleting, ignoredCodes, found, manifest);
    }

    private PodSet onlySet() {
        if (podSets.size() > 1) {
            throw new IllegalStateException(key() + " has several pod sets: take it bySet()");
        }
        return podSets.get(0);
    }

    private Workload with(PodSet set, @Nullable Manifest document) {
        return new Workload(
                kind,
                namespace,
                name,
                List.of(set),
                suspended,
                strategy,
                owner,
                deleting,
                ignoredCodes,
                trouble,
                document);
    }
}
