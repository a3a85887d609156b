package io.schedlint.kube.snapshot;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NamespaceLimits;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.kube.api.ServedApis;
import io.schedlint.kube.live.Listing;
import io.schedlint.kube.read.DumpedConfigNames;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.kube.usage.PodUse;
import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.Moment;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.workload.ConfigNames;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A view that was read once, from a file or from the API.
 *
 * @param apis the APIs that the cluster serves
 * @param unreadable the kinds that the view lacks, each with the reason
 * @param ignoredFields the first few fields that were not understood, and count as absent
 * @param configNames the Secrets and ConfigMaps that a dump shows
 * @param warnings a sentence for each thing that seems wrong with a snapshot
 */
public record LoadedCluster(
        ClusterView view,
        ServedApis apis,
        Map<Kind, String> unreadable,
        List<String> ignoredFields,
        ConfigNames configNames,
        List<String> warnings) {
    /** Collects the objects. */
    public static final class Builder {
        private static final int MOST_ODDITIES = 5;

        final KindSet kinds;
        final SkippedItems skipped;
        final InferredApis inferredApis = new InferredApis();
        final DumpedConfigNames configNames = new DumpedConfigNames();
        /** Those that exist, as far as the objects show. */
        final Set<String> namespaces = new HashSet<>();

        private final Set<String> namespacesOfPods = new HashSet<>();
        private final List<String> warnings = new ArrayList<>();
        final ClusterSettings settings;
        private final ViewEditor editor;
        private final NamespaceLimits limits = new NamespaceLimits();
        private final Consumer<Kind> progress;
        private final Map<Kind, String> unreadable = new TreeMap<>();
        private final List<String> ignoredFields = new ArrayList<>();
        private Moment moment = Moment.UNKNOWN;
        private @Nullable ServedApis apis;
        /** Whether an API server wrote the pods, and not a person. */
        private boolean arePodsExported;

        /** @param progress is called with the kind of each object */
        public Builder(ClusterSettings settings, Consumer<Kind> progress) {
            this.progress = progress;
            this.settings = settings;
            this.kinds = KindSet.under(settings);
            this.skipped = new SkippedItems(kinds);
            this.editor = ClusterView.empty(settings).edit();
        }

        public void add(StoredObjects.Stored stored) {
            ObjectKey key = stored.key();

            progress.accept(key.kind());
            if (key.kind().equals(Kind.POD)) {
                namespacesOfPods.add(key.namespace());
                arePodsExported |= !stored.resourceVersion().isEmpty();
            }
            String namespace = key.kind().equals(Kind.NAMESPACE) ? key.name() : key.namespace();
            if (!namespace.isEmpty()) {
                namespaces.add(namespace);
            }
            if (!Objects.requireNonNull(kinds.find(key.kind())).matters(key, settings)) {
                configNames.add(key);
                return;
            }
            if (stored.object() == null) {
                return;
            }
            limits.store(editor, key, stored.object());
            Instant created = stored.created();
            if (!moment.isExact() && created != null && moment.mayBeBefore(created)) {
                moment = Moment.notBefore(created);
            }
            if (!stored.problem().isEmpty()
                    && !(stored.object() instanceof UnreadableObject)
                    && ignoredFields.size() < MOST_ODDITIES) {
                ignoredFields.add(key.kind().title() + " " + key.name() + ": " + stored.problem());
            }
        }

        public void add(Listing listing) {
            at(listing.time());
            Optional.ofNullable(listing.version()).ifPresent(this::servedBy);
            Optional.ofNullable(listing.apis()).ifPresent(this::serves);
            listing.unreadable().forEach(this::unreadable);
        }

        void add(PodUse sample) {
            editor.put(sample);
        }

        void at(Instant time) {
            moment = Moment.at(time);
        }

        void servedBy(KubernetesVersion version) {
            editor.servedBy(version);
        }

        void serves(ServedApis served) {
            apis = served;
        }

        boolean isKnownNotToServe(WatchedKind kind) {
            return apis != null
                    && kind.presence() == WatchedKind.Presence.CUSTOM
                    && apis.names().stream()
                            .noneMatch(name -> name.startsWith(kind.apiVersion(""))
                                    && name.endsWith("/" + kind.kind().title()));
        }

        void warn(String sentence) {
            warnings.add(sentence);
        }

        /** kubectl's output does not say what was asked for, so this goes by what a real cluster would have. */
        void warnIfPodsSeemLeftOut() {
            boolean seemLeftOut = namespacesOfPods.isEmpty() || (namespacesOfPods.size() == 1 && arePodsExported);
            if (seemLeftOut
                    && !moment.isExact()
                    && !unreadable.containsKey(Kind.POD)
                    && !editor.keys(Kind.NODE).isEmpty()) {
                warn(
                        (namespacesOfPods.isEmpty()
                                        ? "it has no pods"
                                        : "all of its pods are in namespace "
                                                + namespacesOfPods.iterator().next())
                                + ", so its nodes may look emptier than they are; add the pods of all namespaces, or use schedlint snapshot");
            }
        }

        void unreadable(Kind kind, String reason) {
            unreadable.put(kind, reason);
            editor.readable(kind, false);
        }

        public LoadedCluster build() {
            ClusterView view = editor.at(moment).build();
            warnings.addAll(skipped.misspeltKinds());
            return new LoadedCluster(
                    view,
                    apis != null ? apis : inferredApis.on(view.version()),
                    unreadable,
                    ignoredFields,
                    // The ConfigMaps of only some namespaces would make all others look missing.
                    unreadable.containsKey(Kind.CONFIG_MAP) ? new DumpedConfigNames() : configNames,
                    warnings);
        }
    }
}
