package io.schedlint.kube.snapshot;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NamespaceLimits;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.kube.api.ServedApis;
import io.schedlint.kube.live.Listing;
import io.schedlint.kube.read.KindSet;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.usage.PodUse;
import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.Moment;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.settings.ClusterSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A view that was read once, from a file or from the API.
 *
 * @param apis the APIs that the cluster serves
 * @param unreadable the kinds that the view lacks, each with the reason
 * @param ignoredFields the first few fields that were not understood, and count as absent
 * @param misspeltKinds a sentence for each kind in a snapshot that was skipped, but resembles one that is read
 */
public record LoadedCluster(
        ClusterView view,
        ServedApis apis,
        Map<Kind, String> unreadable,
        List<String> ignoredFields,
        List<String> misspeltKinds) {
    /** Collects the objects. */
    public static final class Builder {
        private static final int MOST_ODDITIES = 5;

        final KindSet kinds;
        final SkippedItems skipped;
        final InferredApis inferredApis = new InferredApis();
        private final ClusterSettings settings;
        private final ViewEditor editor;
        private final NamespaceLimits limits = new NamespaceLimits();
        private final Consumer<Kind> progress;
        private final Map<Kind, String> unreadable = new TreeMap<>();
        private final List<String> ignoredFields = new ArrayList<>();
        private Moment moment = Moment.UNKNOWN;
        private @Nullable ServedApis apis;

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
            if (stored.object() == null
                    || !Objects.requireNonNull(kinds.find(key.kind())).matters(key, settings)) {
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

        void unreadable(Kind kind, String reason) {
            unreadable.put(kind, reason);
            editor.readable(kind, false);
        }

        public LoadedCluster build() {
            ClusterView view = editor.at(moment).build();
            return new LoadedCluster(
                    view,
                    apis != null ? apis : inferredApis.on(view.version()),
                    unreadable,
                    ignoredFields,
                    skipped.misspeltKinds());
        }
    }
}
