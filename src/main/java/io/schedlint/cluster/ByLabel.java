package io.schedlint.cluster;

import io.schedlint.model.Effort;
import io.schedlint.model.Requirement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePSet;
import org.pcollections.PSet;
import org.pcollections.TreePMap;

/**
 * An immutable index of items by label key and value. An item with labels is stored under each, for a selector to find.
 * An item with a selector is stored under one label that it requires, for a set of labels to find.
 */
final class ByLabel<V> {
    /** Most labels have one item, for which a list is a sixth of the size of a set. */
    private static final int LONGEST_LIST = 8;
    /** The key and value under which an item that requires no label is stored. */
    private static final String ANY = "";

    private final TreePMap<String, TreePMap<String, Collection<V>>> keys;

    ByLabel() {
        this(TreePMap.empty());
    }

    private ByLabel(TreePMap<String, TreePMap<String, Collection<V>>> keys) {
        this.keys = keys;
    }

    boolean isEmpty() {
        return keys.isEmpty();
    }

    Collection<V> get(String key, String value) {
        Map<String, Collection<V>> values = keys.get(key);
        return values == null ? List.of() : Objects.requireNonNullElse(values.get(value), List.of());
    }

    ByLabel<V> change(String key, String value, V item, boolean add) {
        Collection<V> before = get(key, value);
        if (before.contains(item) == add) {
            return this;
        }
        Collection<V> after = changed(before, item, add);
        TreePMap<String, Collection<V>> values = Objects.requireNonNullElse(keys.get(key), TreePMap.empty());
        values = after.isEmpty() ? values.minus(value) : values.plus(value, after);
        return new ByLabel<>(values.isEmpty() ? keys.minus(key) : keys.plus(key, values));
    }

    private static <V> Collection<V> changed(Collection<V> items, V item, boolean add) {
        if (items instanceof PSet<V> set) {
            return add ? set.plus(item) : set.minus(item);
        }
        List<V> list = new ArrayList<>(items);
        if (add) {
            list.add(item);
        } else {
            list.remove(item);
        }
        return list.size() > LONGEST_LIST ? HashTreePSet.from(list) : List.copyOf(list);
    }

    /** The In requirement that matches the fewest items; null if there is no In requirement. */
    @Nullable
    Requirement rarest(List<Requirement> requirements) {
        Requirement rarest = null;
        long fewest = Long.MAX_VALUE;
        for (Requirement requirement : requirements) {
            long count = requirement.operator() == Requirement.Operator.IN ? count(requirement) : Long.MAX_VALUE;
            if (count < fewest) {
                rarest = requirement;
                fewest = count;
            }
        }
        return rarest;
    }

    long count(Requirement listing) {
        Effort.spend(4L * listing.values().size());
        long count = 0;
        for (String value : listing.values()) {
            count += get(listing.key(), value).size();
        }
        return count;
    }

    /** Adds or removes an item whose selector has these requirements. */
    ByLabel<V> changeSelecting(List<Requirement> requirements, V item, boolean add) {
        Requirement rarest = rarest(requirements);
        if (rarest == null) {
            return change(ANY, ANY, item, add);
        }
        ByLabel<V> next = this;
        // A different requirement may have been the rarest when the item was added.
        for (Requirement requirement : add ? List.of(rarest) : requirements) {
            for (String value : requirement.values()) {
                next = next.change(requirement.key(), value, item, add);
            }
        }
        return next;
    }

    /** Groups of items that include every item whose selector matches the labels. */
    List<Collection<V>> maySelect(Function<String, @Nullable String> labels) {
        Effort.spend(4L * keys.size());
        List<Collection<V>> found = new ArrayList<>(2);
        keys.forEach((key, values) -> {
            String value = key.equals(ANY) ? ANY : labels.apply(key);
            Collection<V> items = value == null ? null : values.get(value);
            if (items != null) {
                found.add(items);
            }
        });
        return found;
    }
}
