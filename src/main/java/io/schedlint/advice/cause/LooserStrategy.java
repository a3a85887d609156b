package io.schedlint.advice.cause;

import io.schedlint.engine.kinds.RollsOut;
import io.schedlint.model.workload.PatchBuilder;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A change to a rolling update that lets more old pods be deleted before new ones are ready.
 *
 * @param pointer the JSON Pointer of {@code rollingUpdate}
 * @param fields empty if the workload has no such setting
 */
public record LooserStrategy(Workload workload, String pointer, SortedMap<String, Integer> fields) {
    public static LooserStrategy of(Workload workload, int wanted, int morePods) {
        RollsOut rollout = RollsOut.of(workload);
        return new LooserStrategy(
                workload,
                rollout.limit(workload, wanted).pointer() + "/rollingUpdate",
                new TreeMap<>(rollout.looser(workload, wanted, morePods)));
    }

    /** No pod is then created before an old one has been deleted. */
    public LooserStrategy onlyWithoutSurge() {
        return new LooserStrategy(workload, pointer, new TreeMap<>(Map.of("maxSurge", 0)));
    }

    public String action() {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + " to " + field.getValue())
                .collect(Collectors.joining(" and ", "set ", ""));
    }

    public PatchBuilder patch() {
        PatchBuilder patch = new PatchBuilder(Objects.requireNonNull(workload.manifest()), workload.source());
        fields.forEach((field, value) -> patch.set(pointer + "/" + field, value));
        return patch;
    }

    /** The patch that undoes {@link #patch}. */
    public List<PatchOperation> reversal() {
        return fields.keySet().stream()
                .map(field -> {
                    String path = pointer + "/" + field;
                    Object value = Objects.requireNonNull(workload.manifest()).at(path);
                    return value == null ? PatchOperation.remove(path) : PatchOperation.replace(path, value);
                })
                .toList();
    }
}
