package io.schedlint.server.http;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A bounded queue in which namespaces take turns, so that a flood from one neither delays nor displaces the others. */
final class FairQueue<T> {
    /** The namespaces are in the order of their turns, and none has an empty queue. */
    private final Map<String, Deque<T>> byNamespace = new LinkedHashMap<>();

    private final int capacity;
    private final boolean takesNewestFirst;
    private int size;

    FairQueue(int capacity, boolean takesNewestFirst) {
        this.capacity = capacity;
        this.takesNewestFirst = takesNewestFirst;
    }

    /** If the queue is full, drops and returns the newest item of the namespace that has the most. Otherwise returns null. */
    synchronized @Nullable T add(String namespace, T item) {
        byNamespace.computeIfAbsent(namespace, unused -> new ArrayDeque<>()).addLast(item);
        notify();
        if (++size <= capacity) {
            return null;
        }
        Map.Entry<String, Deque<T>> longest = Collections.max(
                byNamespace.entrySet(),
                Comparator.comparingInt(entry -> entry.getValue().size()));
        T displaced = longest.getValue().getLast();
        remove(longest.getKey(), displaced);
        return displaced;
    }

    synchronized T take() throws InterruptedException {
        while (size == 0) {
            wait();
        }
        String namespace = byNamespace.keySet().iterator().next();
        Deque<T> items = Objects.requireNonNull(byNamespace.remove(namespace));
        T item = takesNewestFirst ? items.removeLast() : items.removeFirst();
        size--;
        if (!items.isEmpty()) {
            byNamespace.put(namespace, items);
        }
        return item;
    }

    synchronized void remove(String namespace, T item) {
        Deque<T> items = byNamespace.get(namespace);
        if (items != null && items.removeLastOccurrence(item)) {
            size--;
            if (items.isEmpty()) {
                byNamespace.remove(namespace);
            }
        }
    }
}
