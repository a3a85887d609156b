package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.document.text.Documents;
import io.schedlint.model.Kind;
import io.schedlint.model.settings.DeclaredKind;
import io.schedlint.model.workload.OperatorPodSet;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the setting workloadKinds, and the built-in entries, which have the same form. */
public final class KindEntries {
    private static final String BUILT_IN = "workload-kinds.yaml";
    private static final Pattern GROUP = Pattern.compile("[a-z0-9-]+(\\.[a-z0-9-]+)+");
    private static final Pattern TITLE = Pattern.compile("[A-Z][A-Za-z0-9]*");
    private static final Pattern WORD = Pattern.compile("[a-z][a-z0-9-]*");
    private static final Pattern POINTER = Pattern.compile("(/(\\*|\\w[\\w.~-]*+))++");

    private KindEntries() {}

    public static List<DeclaredKind> builtIn() {
        return read(resource(BUILT_IN).get("workloadKinds"));
    }

    /** Parses a YAML file that the jar holds beside this class. */
    static Field resource(String name) {
        try (InputStream bytes = Objects.requireNonNull(KindEntries.class.getResourceAsStream(name))) {
            return Field.strict(Documents.single(Documents.decode(bytes.readAllBytes()), name)
                    .value());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<DeclaredKind> read(Field entries) {
        Set<Kind> seen = new HashSet<>();
        return entries.list(entry -> kind(entry, seen));
    }

    private static DeclaredKind kind(Field entry, Set<Kind> seen) {
        entry.allowOnly("group kind resource versions runs exact suspend finishedWhen podSets");
        Kind kind = new Kind(
                text(entry.get("group").required(), GROUP, "an API group without its version, such as example.com"),
                text(entry.get("kind").required(), TITLE, "a kind as manifests spell it, such as Widget"));
        if (!seen.add(kind)) {
            entry.get("kind").refuse(kind.title() + " is declared twice");
        }
        String resource = text(entry.get("resource"), WORD, "the plural in lower case, such as widgets");
        Field sets = entry.get("podSets").required();
        if (sets.elements().isEmpty()) {
            sets.refuse("must list at least one pod set");
        }
        return new DeclaredKind(
                kind,
                resource.isEmpty() ? DeclaredKind.usualResource(kind) : resource,
                entry.get("versions").list(version -> text(version, WORD, "a version such as v1")),
                OperatorPodSet.Runs.valueOf(entry.get("runs")
                        .oneOf("always", "once", "in-turn", "on-demand")
                        .toUpperCase(Locale.ROOT)
                        .replace('-', '_')),
                entry.get("exact").flag(),
                pointer(entry.get("suspend"), ""),
                entry.get("finishedWhen").list(type -> text(type, TITLE, "the type of a condition, such as Complete")),
                sets.list(KindEntries::set));
    }

    private static DeclaredKind.DeclaredSet set(Field set) {
        set.allowOnly(
                "name template fields container replicas defaultReplicas atLeast atMost times volumeClaimTemplates labels");
        if (!set.get("container").isPresent()) {
            set.get("template").required();
        }
        String first = Stream.of("template", "replicas", "name")
                .map(key -> set.get(key).text())
                .filter(pointer -> pointer.contains(DeclaredKind.EACH))
                .findFirst()
                .orElse("");
        String each = first.substring(0, Math.max(0, first.indexOf(DeclaredKind.EACH)));
        Map<String, String> fields = new TreeMap<>();
        for (String key : set.get("fields").keys()) {
            if (!POINTER.matcher(key).matches() || key.contains("*")) {
                set.get("fields")
                        .get(key)
                        .refuse("the key must be a JSON Pointer into the pod's template, such as /spec/nodeSelector");
            }
            fields.put(key, pointer(set.get("fields").get(key), each));
        }

        Field name = set.get("name");
        return new DeclaredKind.DeclaredSet(
                name.text().startsWith("/") ? pointer(name, each) : name.text(),
                pointer(set.get("template"), each),
                fields,
                set.get("container").text(),
                pointer(set.get("replicas"), each),
                set.get("defaultReplicas").count(1),
                pointer(set.get("atLeast"), each),
                pointer(set.get("atMost"), each),
                pointer(set.get("times"), each),
                pointer(set.get("volumeClaimTemplates"), each),
                set.get("labels").textMap());
    }

    /** @param each the one list or map that the pointer's {@code *} may range over; empty for none */
    private static String pointer(Field field, String each) {
        String pointer = text(field, POINTER, "a JSON Pointer such as /spec/template");
        String rest = !each.isEmpty() && pointer.startsWith(each + DeclaredKind.EACH)
                ? pointer.substring(each.length() + DeclaredKind.EACH.length())
                : pointer;
        if (rest.contains("*")) {
            field.refuse("each pointer of a pod set may contain at most one *, and all must have it at the same place");
        }
        return pointer;
    }

    private static String text(Field field, Pattern form, String expected) {
        if (field.isPresent() && !form.matcher(field.text()).matches()) {
            field.expected(expected);
        }
        return field.text();
    }
}
