package io.schedlint.cluster;

import io.schedlint.cluster.autoscaling.Provisioner;
import io.schedlint.model.Effort;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.HostPort;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Indexes the pods so that no rule has to scan them all. Only the owner and waiting indexes have unplaced pods. */
public final class PodIndex {
    static final PodIndex EMPTY = new PodIndex();

    /** The scope of cluster-wide groups. */
    private static final String CLUSTER = "";

    /** An anti-affinity term, with the namespace of the pods that carry it. */
    public record AntiAffinityTerm(String namespace, AffinityTerm term, int hash) {
        AntiAffinityTerm(String namespace, AffinityTerm term) {
            this(namespace, term, 31 * namespace.hashCode() + term.hashCode());
        }

        /** The hash is cached, because the term is indexed once for each value that it selects. */
        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other == this
                    || (other instanceof AntiAffinityTerm that
                            && hash == that.hash
                            && namespace.equals(that.namespace)
                            && Objects.equals(term, that.term));
        }
    }

    private record Group(String namespace, Map<String, String> labels, int hash) {
        Group(String namespace, Map<String, String> labels) {
            this(namespace, labels, 31 * namespace.hashCode() + labels.hashCode());
        }

        /** The hash is cached, because the group is indexed once for each label. */
        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Group that
                    && hash == that.hash
                    && namespace.equals(that.namespace)
                    && Objects.equals(labels, that.labels);
        }
    }

    private final Grouping<String, Pod> byNode;
    private final Grouping<Owner, Pod> byOwner;
    private final Grouping<Map<String, String>, Pod> byLabels;
    private final Grouping<Map<String, String>, Pod> ownerless;
    private final Grouping<Map<String, String>, Pod> waiting;
    private final Grouping<AntiAffinityTerm, Pod> byAntiAffinityTerm;
    private final Grouping<Provisioner, Pod> byProvisioner;
    private final Grouping<String, Pod> nodeBoundPods;
    private final Grouping<String, Pod> byClaim;
    private final Grouping<Integer, Pod> byHostPort;
    private final ByLabel<Group> groups;
    private final AntiAffinityIndex antiAffinityTerms;

    private PodIndex() {
        byNode = new Grouping<>();
        byOwner = new Grouping<>();
        byLabels = new Grouping<>();
        ownerless = new Grouping<>();
        waiting = new Grouping<>();
        byAntiAffinityTerm = new Grouping<>();
        byProvisioner = new Grouping<>();
        nodeBoundPods = new Grouping<>();
        byClaim = new Grouping<>();
        byHostPort = new Grouping<>();
        groups = new ByLabel<>();
        antiAffinityTerms = AntiAffinityIndex.NONE;
    }

    private PodIndex(PodIndex base, Draft draft) {
        byNode = draft.nodes.build();
        byOwner = draft.owners.build();
        byLabels = draft.labels.build();
        ownerless = draft.orphans.build();
        waiting = draft.unscheduled.build();
        byProvisioner = draft.provisioners.build();
        byAntiAffinityTerm = draft.terms.build();
        nodeBoundPods = draft.daemons.build();
        byClaim = draft.claims.build();
        byHostPort = draft.hostPorts.build();
        ByLabel<Group> filed = base.groups;
        for (Grouping.Turnover<Map<String, String>> change : draft.labels.turnover()) {
            Group group = new Group(change.scope(), change.key());
            for (Map.Entry<String, String> label : group.labels.entrySet()) {
                filed = filed.change(label.getKey(), label.getValue(), group, change.isNew());
            }
        }
        groups = filed;
        antiAffinityTerms = base.antiAffinityTerms.after(draft.terms.turnover());
    }

    public List<Pod> onNode(String name) {
        return byNode.get(CLUSTER, name);
    }

    /** Only directly owned pods: a Deployment's pods belong to its ReplicaSets. */
    public List<Pod> ownedBy(String namespace, Owner owner) {
        return byOwner.get(namespace, owner);
    }

    /** The pods without a controller, by their labels. */
    public Map<Map<String, String>, List<Pod>> ownerless(String namespace) {
        return ownerless.in(namespace);
    }

    /** The pods that are neither bound nor nominated to a node, by their labels. */
    public Map<Map<String, String>, List<Pod>> waiting(String namespace) {
        return waiting.in(namespace);
    }

    /** The autoscalers whose own pods run here, once for each namespace. */
    List<Provisioner.Running> provisioners() {
        List<Provisioner.Running> running = new ArrayList<>();
        for (String namespace : new TreeSet<>(byProvisioner.scopes())) {
            new TreeMap<>(byProvisioner.in(namespace))
                    .forEach((provisioner, pods) -> running.add(new Provisioner.Running(
                            provisioner, pods.get(0).key(), pods.get(0).autoscalerFlags())));
        }
        return running;
    }

    /** The DaemonSet and static pods by node. The supplier keeps no other pod alive. */
    Supplier<Map<String, List<Pod>>> nodeBoundPods() {
        Grouping<String, Pod> only = nodeBoundPods;
        return () -> only.in(CLUSTER);
    }

    /** The namespaces that have pods on nodes. */
    public Set<String> namespaces() {
        return byLabels.scopes();
    }

    /** A namespace's pods by their labels, so that a selector is tried once for all replicas. */
    public Map<Map<String, String>, List<Pod>> byLabels(String namespace) {
        return byLabels.in(namespace);
    }

    /** Each group of a namespace's placed pods that the selector matches. */
    public void forEachMatching(String namespace, LabelSelector selector, Consumer<List<Pod>> action) {
        forEachMatching(Set.of(namespace), byLabels.size(namespace), namespace::equals, selector, action);
    }

    /** The same in all namespaces that pass a test. */
    public void forEachMatching(Predicate<String> isInScope, LabelSelector selector, Consumer<List<Pod>> action) {
        forEachMatching(namespaces(), Integer.MAX_VALUE, isInScope, selector, action);
    }

    /** Looks at the groups that have the selector's rarest label, or at those of the namespaces if these are fewer. */
    private void forEachMatching(
            Set<String> namespaces,
            int groupsInThem,
            Predicate<String> isInScope,
            LabelSelector selector,
            Consumer<List<Pod>> action) {
        Requirement rarest = groups.rarest(selector.requirements());
        if (rarest != null && groups.count(rarest) < groupsInThem) {
            for (String value : new LinkedHashSet<>(rarest.values())) {
                for (Group group : groups.get(rarest.key(), value)) {
                    if (selector.matches(group.labels) && isInScope.test(group.namespace)) {
                        action.accept(byLabels.get(group.namespace, group.labels));
                    }
                }
            }
            return;
        }
        for (String namespace : namespaces) {
            Effort.spend(1);
            if (isInScope.test(namespace)) {
                byLabels(namespace).forEach((labels, pods) -> {
                    if (selector.matches(labels)) {
                        action.accept(pods);
                    }
                });
            }
        }
    }

    /** Each anti-affinity term that selects the pod's labels and may reach its namespace, with the pods that carry it. */
    public void forEachAntiAffinityTerm(Pod pod, BiConsumer<AntiAffinityTerm, List<Pod>> action) {
        for (String scope : List.of(pod.namespace(), CLUSTER)) {
            antiAffinityTerms
                    .selecting(scope, pod.labels())
                    .forEach(found -> action.accept(found, byAntiAffinityTerm.get(scope, found)));
        }
    }

    /** Whether an anti-affinity term that may apply to the namespace uses one of the label keys. */
    public boolean hasAntiAffinityTermReading(String namespace, Set<String> keys) {
        return keys.stream()
                .anyMatch(key -> antiAffinityTerms.reads(namespace, key) || antiAffinityTerms.reads(CLUSTER, key));
    }

    public List<Pod> usingClaim(String namespace, String claim) {
        return byClaim.get(namespace, claim);
    }

    public List<Pod> holdingPort(int port) {
        return byHostPort.get(CLUSTER, port);
    }

    Draft edit() {
        return new Draft();
    }

    final class Draft {
        final Grouping<String, Pod>.Draft nodes = byNode.edit();
        final Grouping<Owner, Pod>.Draft owners = byOwner.edit();
        private final Grouping<Map<String, String>, Pod>.Draft labels = byLabels.edit();
        private final Grouping<AntiAffinityTerm, Pod>.Draft terms = byAntiAffinityTerm.edit();
        private final Grouping<Map<String, String>, Pod>.Draft orphans = ownerless.edit();
        private final Grouping<Map<String, String>, Pod>.Draft unscheduled = waiting.edit();
        private final Grouping<Provisioner, Pod>.Draft provisioners = byProvisioner.edit();
        final Grouping<String, Pod>.Draft daemons = nodeBoundPods.edit();
        private final Grouping<String, Pod>.Draft claims = byClaim.edit();
        private final Grouping<Integer, Pod>.Draft hostPorts = byHostPort.edit();

        void change(Pod pod, boolean add) {
            String namespace = pod.namespace();
            if (pod.owner() != null) {
                owners.change(namespace, pod.owner(), pod, add);
            } else {
                orphans.change(namespace, pod.labels(), pod, add);
            }
            Provisioner provisioner = Provisioner.runningAs(pod);
            if (provisioner != null) {
                provisioners.change(namespace, provisioner, pod, add);
            }
            if (pod.heldNode().isEmpty()) {
                unscheduled.change(namespace, pod.labels(), pod, add);
                return;
            }
            nodes.change(CLUSTER, pod.heldNode(), pod, add);
            if (NodeBoundPods.isOne(pod)) {
                daemons.change(CLUSTER, pod.nodeName(), pod, add);
            }
            labels.change(namespace, pod.labels(), pod, add);
            for (AffinityTerm term : pod.spec().podRules().antiAffinity()) {
                terms.change(
                        term.crossesNamespaces() ? CLUSTER : namespace,
                        new AntiAffinityTerm(namespace, term),
                        pod,
                        add);
            }
            for (String claim : new HashSet<>(pod.claimNames())) {
                claims.change(namespace, claim, pod, add);
            }
            pod.spec().sizing().hostPorts().stream()
                    .map(HostPort::port)
                    .distinct()
                    .forEach(port -> hostPorts.change(CLUSTER, port, pod, add));
        }

        PodIndex build() {
            return new PodIndex(PodIndex.this, this);
        }
    }
}
