package io.schedlint.model.workload;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An object that makes pods, as something to judge.
 *
 * @param podSets at least one
 * @param suspended suspended or paused
 * @param ignoredCodes the entries of the {@code schedlint.io/ignore} annotation, trimmed and in lower case
 * @param trouble null unless it is stored, and its status shows any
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
        List<PodSet> one = List.of(new PodSet(PodSet.Source.BARE_POD, 1, template));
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
        return new Owner(operated == null ? kind.title() : operated.ownerKind(), name);
    }

    /** Of its first pod set; null unless it is an operator's resource. */
    public @Nullable OperatorPodSet operated() {
        return podSets.get(0).source().operated();
    }

    /** Whether an autoscaler's replicas are its pods. */
    public boolean hasScale() {
        PodSet.Source source = podSets.get(0).source();
        return source.name().isEmpty() && source.count().equals("/spec/replicas");
    }

    public boolean isBarePod() {
        return podSets.get(0).source().equals(PodSet.Source.BARE_POD);
    }

    /** The workload once for each of its pod sets, with only that one. The engine takes it in this form. */
    public List<Workload> bySet() {
        return podSets.size() == 1
                ? List.of(this)
                : podSets.stream().map(set -> with(set, manifest)).toList();
    }

    /** The part that answers to one of another version; null if this version has no such set. */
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

    /** How many replicas are on their way, beside its placed pods: none if anything is known to hold them up. */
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
        return with(new PodSet(source(), count, template()), manifest);
    }

    public Workload ignoring(Set<String> more) {
        Set<String> codes = new TreeSet<>(ignoredCodes);
        codes.addAll(more);
        return new Workload(
                kind, namespace, name, podSets, suspended, strategy, owner, deleting, codes, trouble, manifest);
    }

    /** After {@code kubectl scale}, which has no document to fix. */
    public Workload scaledTo(int count) {
        return with(new PodSet(source(), count, template()), null);
    }

    public Workload named(String other) {
        return new Workload(
                kind, namespace, other, podSets, suspended, strategy, owner, deleting, ignoredCodes, trouble, manifest);
    }

    public Workload withTemplate(Template other) {
        return with(new PodSet(source(), replicas(), other), manifest);
    }

    public Workload with(Unmodelled more) {
        List<PodSet> sets = podSets.stream()
                .map(set ->
                        new PodSet(set.source(), set.replicas(), set.template().with(more)))
                .toList();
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
