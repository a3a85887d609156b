package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.Refusal;
import io.schedlint.engine.placement.Simulation;
import io.schedlint.engine.rollout.Controllers;
import io.schedlint.engine.rollout.Progress;
import io.schedlint.model.Kind;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.Requirement;
import io.schedlint.model.manifest.Fields;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a kind of workload is and does. As it stands, this class is a kind that keeps a number of pods for each template
 * and replaces none, as a ReplicaSet does; such a kind is only data. The others override what differs.
 */
public class WorkloadKind {
    /** Stands for the value of a label that the controller has yet to make up. */
    private static final String FRESH = "schedlint-new";

    private static final String OBSERVED = "/status/observedGeneration";
    private static final String PRESENT = "/status/replicas";

    static final PodSet.Source USUAL = PodSet.Source.only("/spec/template", "/spec/replicas");

    private final Kind kind;
    private final String plural;
    private final String shortName;
    private final List<PodSet.Source> sources;

    /** @param shortName as kubectl takes it; empty for none */
    public WorkloadKind(Kind kind, String plural, String shortName, PodSet.Source... sources) {
        this.kind = kind;
        this.plural = plural;
        this.shortName = shortName;
        this.sources = List.of(sources);
    }

    public final Kind kind() {
        return kind;
    }

    public final String plural() {
        return plural;
    }

    public final String shortName() {
        return shortName;
    }

    public List<PodSet.Source> sources() {
        return sources;
    }

    public final boolean isBarePod() {
        return sources.contains(PodSet.Source.BARE_POD);
    }

    // The document.

    /** The JSON Pointers that the methods below read, beside those of the sources. */
    public List<String> fields() {
        return List.of();
    }

    public @Nullable Integer replicas(Fields document, PodSet.Source source) {
        return source.count().isEmpty() ? null : document.count(source.count());
    }

    public boolean isSuspended(Fields document) {
        return false;
    }

    public boolean isIndexed(Fields document) {
        return false;
    }

    public Strategy strategy(Fields document) {
        return Strategy.NONE;
    }

    /** The label of the pods that have the stored template. */
    public @Nullable Requirement podMark(Fields document) {
        return null;
    }

    /** Where the name of a Kueue queue may stand: on the template, or on any object around it. */
    public final List<String> queueLabels(PodSet.Source source) {
        List<String> pointers = new ArrayList<>();
        for (int end = source.template().length();
                end >= 0;
                end = source.template().lastIndexOf("/spec", end - 1)) {
            pointers.add(source.template().substring(0, end) + "/metadata/labels/kueue.x-k8s.io~1queue-name");
        }
        return pointers;
    }

    public boolean isMidRollout(Fields document) {
        return false;
    }

    /** Those that {@link #missingPods} reads of the status. */
    public List<String> statusFields() {
        return hasScale() ? List.of(OBSERVED, PRESENT) : List.of();
    }

    /** How many pods its controller says that it lacks; null while it has said nothing. */
    public @Nullable Integer missingPods(Fields document) {
        if (!hasScale()) {
            return 0;
        }
        return document.has(OBSERVED) || document.has(PRESENT)
                ? document.count(USUAL.count(), 1) - document.count(PRESENT, 0)
                : null;
    }

    public List<Unmodelled> unmodelled(Fields document) {
        return List.of();
    }

    /** Whether the API server takes the strategy. */
    public boolean isValid(Strategy strategy, Fields document) {
        return true;
    }

    /** Whether the API server lets a field of a stored object change. */
    public boolean isMutable(String pointer) {
        return true;
    }

    public boolean hasScale() {
        return sources.size() == 1 && sources.get(0).count().equals(USUAL.count());
    }

    // Its pods.

    /** @param sibling a pod of the same revision, whose generated labels the new one shares */
    public Map<String, String> labels(Workload workload, @Nullable Pod sibling) {
        Map<String, String> labels = new HashMap<>(workload.template().labels());
        generatedLabels()
                .forEach(key -> labels.putIfAbsent(
                        key, sibling == null ? FRESH : sibling.labels().getOrDefault(key, FRESH)));
        replicaLabels(workload, 0).keySet().forEach(key -> labels.putIfAbsent(key, FRESH));
        return labels;
    }

    /** The keys that the controller adds, with one value for all pods of a template. */
    public List<String> generatedLabels() {
        return List.of();
    }

    /** Those that tell one replica from the others. */
    public Map<String, String> replicaLabels(Workload workload, int ordinal) {
        return Map.of();
    }

    /** The objects beside pods that the controller must create first, by their names in a quota. */
    public List<String> countedFirst(ClusterView view, Workload workload) {
        return List.of();
    }

    public final String countName() {
        return "count/" + plural + (kind.group().isEmpty() ? "" : "." + kind.group());
    }

    /** For a controller that records each template that it has had. */
    static List<String> revisionIfNew(ClusterView view, Workload workload) {
        Workload stored = view.workload(workload.key());
        return stored != null
                        && workload.template()
                                .revision()
                                .keeps(stored.template().revision())
                ? List.of()
                : List.of("count/controllerrevisions.apps");
    }

    /** Why the controller cannot make valid pods for it. */
    public List<Refusal> refusals(Workload workload) {
        return List.of();
    }

    /** With what the controller adds to the template's. */
    public NodeRules nodeRules(PodSpec template) {
        return template.nodeRules();
    }

    /** What comes before a replica's number in its name. */
    public String namePrefix(Workload workload) {
        String set = workload.source().name();
        return workload.name() + "-" + (set.isEmpty() ? workload.kind().title().toLowerCase(Locale.ROOT) : set);
    }

    /** The kind through which it makes its pods; null if it makes them itself. */
    public @Nullable Kind child() {
        return null;
    }

    /** @param wanted the revision that is being applied */
    public OwnPods ownPods(ClusterView view, Workload stored, Revision wanted) {
        return OwnPods.sorted(directPods(view, stored), unused -> true);
    }

    /** Whether it takes over what has no owner and matches its {@code spec.selector}. */
    public boolean adopts() {
        return sources.equals(List.of(USUAL));
    }

    /** What it adopts when it is created, as after a delete with {@code --cascade=orphan}. */
    public OwnPods orphans(ClusterView view, Workload created) {
        return OwnPods.sorted(ownerlessPods(view, created), unused -> true);
    }

    static List<Pod> ownerlessPods(ClusterView view, Workload created) {
        LabelSelector selector = created.template().selector();
        List<Pod> pods = new ArrayList<>();
        if (selector != null && !selector.requirements().isEmpty()) {
            view.pods().ownerless(created.namespace()).forEach((labels, alike) -> {
                if (selector.matches(labels)) {
                    pods.addAll(alike);
                }
            });
        }
        return pods;
    }

    /** Nothing tells which template an orphan came from, so it counts as current unless it is placed by other rules. */
    static OwnPods byLooks(List<Pod> pods, PodSpec template) {
        return OwnPods.sorted(pods, pod -> pod.spec().looksMadeFrom(template));
    }

    /** With what other objects decide about its template. */
    public Workload resolved(ClusterView view, Workload workload) {
        return workload;
    }

    /** The template from which it makes the pods that are missing, where that is not the one that is applied. */
    public Workload inForce(ClusterView view, Workload workload, Workload previous) {
        return workload;
    }

    static List<Pod> directPods(ClusterView view, Workload owner) {
        return view.pods().ownedBy(owner.namespace(), owner.asOwner());
    }

    /** For a controller that replaces its pods itself, and marks the new ones. */
    static OwnPods byMark(ClusterView view, Workload stored, Revision wanted) {
        Revision present = stored.template().revision();
        return OwnPods.sorted(directPods(view, stored), pod -> wanted.keeps(present) && present.made(pod));
    }

    // How many.

    /** How many pods must run at once for the workload to be of any use. */
    public int usefulMinimum(int wanted) {
        return wanted;
    }

    /** Whether its pods end, so that one's room serves the next. */
    public boolean finishesPodByPod() {
        return false;
    }

    /** Whether it gives its room up by itself in the end. */
    public boolean ends() {
        return finishesPodByPod();
    }

    /** Whether it wants one pod on each node that it targets, and not a number of them anywhere. */
    public boolean isDaemon() {
        return false;
    }

    /** Whether its pods come as soon as it is applied. */
    public boolean startsAtOnce() {
        return true;
    }

    /** How many pods a stored workload should have at this moment. */
    public long podsDue(ClusterView view, Workload stored) {
        return stored.suspended() && !scalesWhileSuspended() ? 0 : Objects.requireNonNullElse(stored.replicas(), 1);
    }

    public boolean scalesWhileSuspended() {
        return false;
    }

    // Its rollout.

    /** Plays the controller, once the pods that go by themselves are gone. */
    public Progress roll(Simulation simulation, int wanted, List<Pod> kept, List<Pod> outdated) {
        return Controllers.scale(simulation, wanted, kept.size());
    }

    /** Whether an update leaves the pod as it is. */
    public boolean isHeldBack(Workload workload, Pod pod) {
        return false;
    }

    /** The missing replicas that it makes from the previous template. */
    public Set<Integer> madeAsBefore(Workload workload, int wanted, OwnPods own) {
        return Set.of();
    }

    /** Whether added replicas are first made from the old template. */
    public boolean scalesBeforeRolling(Workload workload) {
        return false;
    }

    /** How many old pods stay until the first new one runs. */
    public long keptForFirstNewPod(Workload workload, int wanted) {
        return 0;
    }

    /** What keeps old pods in the way of new ones. */
    public Pacing pacing(Workload workload, int wanted) {
        return new Pacing("/spec", "its strategy", Map.of());
    }

    /**
     * @param pointer of the strategy
     * @param rule the setting at work, in words
     * @param looser the fields of {@code rollingUpdate} that let one more old pod go first; empty if there are none
     */
    public record Pacing(String pointer, String rule, Map<String, Integer> looser) {}
}
