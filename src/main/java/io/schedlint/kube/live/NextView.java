package io.schedlint.kube.live;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NamespaceLimits;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.Moment;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.settings.ClusterSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The next cluster view while it is being written. The reflectors of all kinds share its editor under a lock. */
final class NextView {

    private final List<Consumer<Pod>> listeners = new CopyOnWriteArrayList<>();
    private final NamespaceLimits limits = new NamespaceLimits();
    private ViewEditor editor;
    private boolean changed;

    NextView(ClusterSettings settings) {
        editor = ClusterView.empty(settings).edit();
    }

    synchronized void change(Consumer<ViewEditor> change) {
        change.accept(editor);
        markChanged();
    }

    private synchronized void markChanged() {
        if (!changed) {
            changed = true;
            notifyAll();
        }
    }

    /**
     * @param object null to remove the object
     * @return the record of what the view had to leave out, if that is new; otherwise null
     */
    @Nullable
    UnreadableObject store(ObjectKey key, @Nullable ClusterObject object) {
        UnreadableObject lacking;
        synchronized (this) {
            lacking = limits.store(editor, key, object);
            markChanged();
        }
        if (object instanceof Pod pod && !pod.isPlaced()) {
            listeners.forEach(listener -> listener.accept(pod));
        }
        return lacking;
    }

    synchronized Set<ObjectKey> beforeListing(Kind kind, String namespace) {
        return limits.beforeListing(editor, kind, namespace);
    }

    synchronized void removeAll(Set<ObjectKey> keys) {
        keys.forEach(key -> store(key, null));
    }

    synchronized List<String> namespacesBackUnderLimit(Kind kind) {
        return limits.withRoomAgain(editor, kind);
    }

    /** Returns the namespaces that were emptied to meet the lower limit. */
    synchronized List<String> lowerNamespaceLimit() {
        markChanged();
        return limits.lower(editor);
    }

    void onUnplaced(Consumer<Pod> listener) {
        listeners.add(listener);
    }

    synchronized Set<ObjectKey> keys(Kind kind) {
        return editor.keys(kind);
    }

    /** May return early. */
    @SuppressWarnings("WaitNotInLoop")
    synchronized void awaitChange(Duration longest) throws InterruptedException {
        if (!changed) {
            wait(longest.toMillis());
        }
    }

    synchronized ClusterView build() {
        ClusterView view = editor.at(Moment.at(Instant.now())).build();
        editor = view.edit();
        changed = false;
        return view;
    }
}
