package io.schedlint.kube.live;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.model.Kind;
import io.schedlint.model.Moment;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.settings.ClusterSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;

/** The next view while it is being written. The threads that follow each kind take turns at its one editor. */
final class Draft {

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
