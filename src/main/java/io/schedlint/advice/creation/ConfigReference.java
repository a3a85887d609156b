package io.schedlint.advice.creation;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.ManifestField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Secret or a ConfigMap without which the kubelet does not start a pod.
 *
 * @param pointer the JSON Pointer of its name in the manifest
 */
record ConfigReference(ObjectKey key, String pointer) {
    /** Each object once, without those that are optional. */
    static List<ConfigReference> in(ManifestField spec, String namespace) {
        Map<ObjectKey, ConfigReference> found = new LinkedHashMap<>();
        for (Kind kind : List.of(Kind.SECRET, Kind.CONFIG_MAP)) {
            sources(spec, kind.equals(Kind.SECRET) ? "secret" : "configMap").forEach(source -> {
                ManifestField name = source.at(source.at("secretName").is("") ? "name" : "secretName");
                ObjectKey key = new ObjectKey(kind, namespace, name.text());
                if (!name.is("") && !source.at("optional").is("true")) {
                    found.putIfAbsent(key, new ConfigReference(key, name.pointer()));
                }
            });
        }
        return List.copyOf(found.values());
    }

    /** The kubelet does not set up a volume that no container mounts. */
    private static Stream<ManifestField> sources(ManifestField spec, String word) {
        Set<String> mounted = ofContainers(spec, "volumeMounts")
                .map(mount -> mount.at("name").text())
                .collect(Collectors.toSet());
        return Stream.of(
                        ofContainers(spec, "env").map(entry -> entry.at("valueFrom/" + word + "KeyRef")),
                        ofContainers(spec, "envFrom").map(entry -> entry.at(word + "Ref")),
                        spec.at("volumes")
                                .elements()
                                .filter(volume ->
                                        mounted.contains(volume.at("name").text()))
                                .flatMap(volume -> Stream.concat(
                                        Stream.of(volume),
                                        volume.at("projected/sources").elements()))
                                .map(source -> source.at(word)))
                .flatMap(Function.identity());
    }

    private static Stream<ManifestField> ofContainers(ManifestField spec, String list) {
        return Stream.of("initContainers", "containers")
                .flatMap(containers -> spec.at(containers).elements())
                .flatMap(container -> container.at(list).elements());
    }
}
