package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.InjectionSwitches;
import io.schedlint.model.pod.Owner;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the metadata and status conditions that all kinds have in common. */
public final class Metadata {
    /** What {@link #owner}, {@link #isDeleting} and {@link #ignoredCodes} read. */
    public static final String OF_WORKLOADS =
            "metadata{deletionTimestamp ownerReferences{apiVersion kind name controller} annotations{schedlint.io/ignore}} ";

    /** What {@link #switches} reads. */
    public static final String SWITCHES =
            "metadata{labels annotations{~" + String.join(" ~", InjectionSwitches.ENDINGS) + "}} ";

    private Metadata() {}

    public static InjectionSwitches switches(Field object) {
        Map<String, Boolean> found = new TreeMap<>();
        for (Field map : List.of(
                object.get("metadata").get("annotations"),
                object.get("metadata").get("labels"))) {
            for (String key : map.keys()) {
                if (InjectionSwitches.isSwitch(key)) {
                    found.put(key, InjectionSwitches.isOn(map.get(key).node().asText()));
                }
            }
        }
        return found.isEmpty() ? InjectionSwitches.NONE : new InjectionSwitches(found);
    }

    public static Map<String, String> labels(Field object) {
        Field labels = object.get("metadata").get("labels");
        Map<String, String> map = new HashMap<>();
        for (String key : labels.keys()) {
            map.put(key, labels.get(key).word());
        }
        return Map.copyOf(map);
    }

    public static Field annotation(Field object, String key) {
        return object.get("metadata").get("annotations").get(key);
    }

    public static boolean isDeleting(Field object) {
        return object.get("metadata").get("deletionTimestamp").isPresent();
    }

    public static @Nullable Instant created(Field object) {
        return object.get("metadata").get("creationTimestamp").time();
    }

    public static @Nullable Owner owner(Field object) {
        for (Field reference : object.get("metadata").get("ownerReferences").elements()) {
            if (reference.get("controller").flag()) {
                String kind = reference.get("kind").word();
                String apiVersion = reference.get("apiVersion").text();
                return new Owner(
                        apiVersion.isEmpty()
                                ? kind
                                : WatchedKinds.ownerKind(new Kind(WatchedKinds.groupOf(apiVersion), kind)),
                        reference.get("name").word());
            }
        }
        return null;
    }

    /** The status condition of a type; an absent field if there is none. */
    public static Field condition(Field object, String type) {
        return object.get("status").get("conditions").ofType(type);
    }

    public static boolean isTrue(Field condition) {
        return condition.get("status").text().equals("True");
    }

    /** Parses an annotation of the form {@code a=b,c=d}. */
    public static Map<String, String> pairs(String text) {
        Map<String, String> pairs = new TreeMap<>();
        for (String pair : text.split(",")) {
            int equals = pair.indexOf('=');
            if (equals > 0) {
                pairs.put(
                        pair.substring(0, equals).strip(),
                        pair.substring(equals + 1).strip());
            }
        }
        return pairs;
    }

    public static Set<String> ignoredCodes(Field object) {
        String text = annotation(object, "schedlint.io/ignore").text();
        if (text.isEmpty()) {
            return Set.of();
        }
        Set<String> codes = new TreeSet<>();
        for (String code : text.split(",")) {
            if (!code.isBlank()) {
                codes.add(code.strip().toLowerCase(Locale.ROOT));
            }
        }
        return Collections.unmodifiableSet(codes);
    }
}
