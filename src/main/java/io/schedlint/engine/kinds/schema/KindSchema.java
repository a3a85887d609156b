package io.schedlint.engine.kinds.schema;

import io.schedlint.model.workload.Fields;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Unmodelled;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the document of a kind of workload is read. A kind that has an update strategy also implements {@link RolloutSchema},
 * and one whose status counts its pods implements {@link StatusSchema}.
 */
public class KindSchema {
    public static final String SELECTOR = "/spec/selector";

    static final String TEMPLATE = "/spec/template";

    private final ResourceNames names;
    private final List<PodSet.Source> sources;

    protected KindSchema(ResourceNames names, PodSet.Source... sources) {
        this.names = names;
        this.sources = List.of(sources);
    }

    public final ResourceNames names() {
        return names;
    }

    /** Where its pod sets are written. */
    public List<PodSet.Source> sources() {
        return sources;
    }

    /** The JSON Pointers that this class and {@link RolloutSchema} read, besides those of {@link #sources}. */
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

    public List<Unmodelled> unmodelled(Fields document) {
        return List.of();
    }

    /** The JSON Pointers of the fields that no update may change, besides the template. */
    public List<String> immutableFields() {
        return List.of();
    }

    public boolean hasImmutableTemplate() {
        return false;
    }

    /** Whether the API server lets a field of a stored object change. */
    public final boolean isMutable(String pointer) {
        return immutableFields().stream().noneMatch(pointer::startsWith)
                && !(hasImmutableTemplate() && pointer.startsWith(sources.get(0).template()));
    }

    /** Whether it has a scale subresource that sets the number of its pods. */
    public boolean hasScale() {
        return false;
    }

    /** Whether the manifest has a {@code spec.selector}, by which the controller adopts orphans. */
    public boolean hasSelector() {
        return false;
    }
}
