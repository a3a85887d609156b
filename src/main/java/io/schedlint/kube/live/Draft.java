package io.schedlint.kube.live;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.Moment;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.settings.ClusterSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The next view while it is being written. The threads that follow each kind take turns at its one editor. */
final class Draft {

    private final List<Consumer<Pod>> listeners = new CopyOnWriteArrayList<>();
    private Editor editor;
    private boolean changed;

    Draft(ClusterSettings settings) {
        editor = ClusterView.empty(settings).edit();
    }

    synchronized void change(Consumer<Editor> change) {
        change.accept(editor);
        if (!changed) {
            changed = true;
            notifyAll();
        }
    }

    /** @param object null removes it */
    void store(ObjectKey key, @Nullable ClusterObject object) {
        change(object == null ? editor -> editor.remove(key) : editor -> editor.put(object));
        if (object instanceof Pod pod && !pod.isPlaced()) {
            listeners.forEach(listener -> listener.accept(pod));
        }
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
