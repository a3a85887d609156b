package io.schedlint.edit;

import static io.schedlint.model.workload.PatchOperation.add;
import static io.schedlint.model.workload.PatchOperation.remove;
import static io.schedlint.model.workload.PatchOperation.replace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.document.text.Syntax;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.kube.manifest.ManifestLocation;
import io.schedlint.model.workload.PatchOperation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;

class ExcerptTest {
    static Stream<Arguments> edits() {
        return Stream.of(
                edit("a value keeps its comment", "a: x  # why\nb: 1\n", "a: z  # why\nb: 1\n", replace("/a", "z")),
                edit("single quotes stay", "a: 'x'\n", "a: 'it''s'\n", replace("/a", "it's")),
                edit("double quotes stay", "a: \"x\"\n", "a: \"z\"\n", replace("/a", "z")),
                edit("text that reads as a boolean is quoted", "a: x\n", "a: \"on\"\n", replace("/a", "on")),
                edit("text cannot add a key", "a: x\n", "a: \"z\\nb: 1\"\n", replace("/a", "z\nb: 1")),
                edit(
                        "a bare quantity stays bare",
                        "c:\n  resources:\n    cpu: 64\n",
                        "c:\n  resources:\n    cpu: 8\n",
                        replace("/c/resources/cpu", "8")),
                edit(
                        "a repaired key keeps its line",
                        "s:\n  dsk: ssd # fast\n  b: c\n",
                        "s:\n  disk: ssd # fast\n  b: c\n",
                        remove("/s/dsk"),
                        add("/s/disk", "ssd")),
                edit(
                        "a whole new map changes only what differs",
                        "s:\n  a: x # one\n  b: z # two\n",
                        "s:\n  a: x # one\n  b: w # two\n",
                        replace("/s", Map.of("a", "x", "b", "w"))),
                edit(
                        "a new key goes before the next comment",
                        "s:\n  a: 1\n# next\nt: 2\n",
                        "s:\n  a: 1\n  b: 2\n# next\nt: 2\n",
                        add("/s/b", 2)),
                edit(
                        "a new list is indented as the others are",
                        "s:\n    c:\n      - x\n",
                        "s:\n    c:\n      - x\n    t:\n      - key: k\n",
                        add("/s/t", List.of(Map.of("key", "k")))),
                edit(
                        "an element is appended",
                        "t:\n- a: 1\nu: 2\n",
                        "t:\n- a: 1\n- b: 2\nu: 2\n",
                        add("/t/-", Map.of("b", 2))),
                edit(
                        "an empty list becomes a block",
                        "t: [] # none\n",
                        "t: # none\n- a: 1\n",
                        add("/t/-", Map.of("a", 1))),
                edit("a null is filled", "t:\nu: 2\n", "t:\n  a: 1\nu: 2\n", add("/t", Map.of("a", 1))),
                edit(
                        "a removed key takes its lines, and leaves their comments",
                        "a: 1\nb:\n  c: 2 # why\n# next\nd: 3\n",
                        "a: 1\n# why\n# next\nd: 3\n",
                        remove("/b")),
                edit(
                        "an emptied map leaves its comments",
                        "s:\n  a: 1 # one\n  # two\n  b: 2\nt: 2\n",
                        "# one\n# two\ns: {}\nt: 2\n",
                        replace("/s", Map.of())),
                edit(
                        "comments move with their entries",
                        "t: # all\n- k: a\n  e: x # first\n# second\n- k: b\n  e: x # last\ns:\n  c: 1\n",
                        "s:\n  c: 1\n  t: # all\n  - e: x # first\n    k: a\n  # second\n  - e: x # last\n    k: b\n",
                        add(
                                "/s/t",
                                List.of(
                                        new TreeMap<>(Map.of("k", "a", "e", "x")),
                                        new TreeMap<>(Map.of("k", "b", "e", "x")))),
                        remove("/t")),
                edit(
                        "also into a new parent",
                        "s:\n  required:\n  - key: zone # spread\n",
                        "s:\n  preferred:\n  - term:\n      key: zone # spread\n",
                        add("/s/preferred", List.of(Map.of("term", Map.of("key", "zone")))),
                        remove("/s/required")),
                edit(
                        "a removed entry in flow style leaves its comment",
                        "s: [\n  a, # one\n  b\n  ]\n",
                        "s: [\n  # one\n  b\n  ]\n",
                        remove("/s/0")),
                edit(
                        "a hash in a value is no comment",
                        "a: 1\nb: ['x # y', z#]\nc: |\n  # text\n",
                        "a: 1\n",
                        remove("/b"),
                        remove("/c")),
                edit(
                        "literal text keeps its lines",
                        "a: | # why\n  # fast\n  disk: sdd\n",
                        "a: | # why\n  # fast\n  disk: ssd\n",
                        replace("/a", "# fast\ndisk: ssd\n")),
                edit("the dash passes to the next key", "t:\n- a: 1\n  b: 2\n", "t:\n- b: 2\n", remove("/t/0/a")),
                edit(
                        "the last key leaves an empty map",
                        "s: # why\n  a: 1\nt: 2\n",
                        "s: {} # why\nt: 2\n",
                        remove("/s/a")),
                edit(
                        "a key follows literal text",
                        "s:\n  a: |\n    x\n\nt: 2\n",
                        "s:\n  a: |\n    x\n  b: 1\n\nt: 2\n",
                        add("/s/b", 1)),
                edit(
                        "CRLF stays",
                        "s:\r\n  a: 1\r\n",
                        "s:\r\n  a: 1\r\n  b:\r\n    c: 2\r\n",
                        add("/s/b", Map.of("c", 2))),
                edit("no line end is added", "s:\n  a: 1", "s:\n  a: 1\n  b: 2", add("/s/b", 2)),
                edit(
                        "offsets hold after a mark and an emoji",
                        "\uFEFF# \uD83D\uDE80\na: x\n",
                        "\uFEFF# \uD83D\uDE80\na: z\n",
                        replace("/a", "z")),
                edit(
                        "flow style stays",
                        "s: {a: 1, b: 2}\n",
                        "s: {b: 2, c: [x]}\n",
                        remove("/s/a"),
                        add("/s/c", List.of("x"))),
                edit(
                        "a comment in flow style stays with its entry",
                        "s: [\n  a # one\n  ]\n",
                        "s: [\n  a, # one\n  b\n  ]\n",
                        add("/s/-", "b")),
                edit(
                        "JSON keeps its tabs",
                        "{\n\t\"s\": {\n\t\t\"a\": 1\n\t}\n}",
                        "{\n\t\"s\": {\n\t\t\"a\": 1,\n\t\t\"b\": [\n\t\t\t\"x\"\n\t\t]\n\t}\n}",
                        add("/s/b", List.of("x"))),
                edit(
                        "minified JSON stays so",
                        "{\"a\":1,\"b\":2}",
                        "{\"a\":3,\"c\":{\"d\":\"x\"}}",
                        replace("/a", 3),
                        remove("/b"),
                        add("/c", Map.of("d", "x"))),
                edit(
                        "only the item of a List changes",
                        "items:\n- a: 1\n  b: 2\n- a: 1\n",
                        "items:\n- a: 1\n  b: 2\n  c: 3\n- a: 1\n",
                        add("/c", 3)),
                edit(
                        "an anchor elsewhere is no obstacle",
                        "a: &x {k: v}\nb: *x\nc: 1\n",
                        "a: &x {k: v}\nb: *x\nc: 2\n",
                        replace("/c", 2)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("edits")
    void changesOnlyWhatItMust(String rule, String before, String after, List<PatchOperation> patch) throws Exception {
        assertThat(edited(before, patch)).isEqualTo(after);
    }

    static Stream<Arguments> shared() {
        return Stream.of(
                arguments("a: &x {k: v}\nb: *x\n", "/a/k"),
                arguments("a: &x {k: v}\nb: *x\n", "/b/k"),
                arguments("a: &x {k: v}\nb:\n  <<: *x\n", "/b/k"),
                arguments("a: &x v\nb: *x\n", "/a"),
                arguments("items:\n- a: &x {k: v}\n- a: *x\n", "/a/k"));
    }

    @ParameterizedTest
    @MethodSource("shared")
    void refusesToChangeASharedValue(String text, String pointer) {
        assertThatThrownBy(() -> edited(text, List.of(replace(pointer, "w"))))
                .isInstanceOf(UnsafeEditException.class)
                .hasMessageContaining("anchor");
    }

    @ParameterizedTest
    @CsvSource({
        "spec, 2",
        "spec.list[1], 5",
        "spec.list[1].a.b/c, 6",
        "spec.list[1][a.b/c], 6",
        "spec.list[1].absent, 5",
        "'', 2"
    })
    void findsTheLineOfAField(String field, int line) {
        String text = "# first\nspec:\n  list:\n  - x\n  - a: 1\n    a.b/c: 2\n";
        assertThat(new Excerpt(firstObject(text)).lineOf(field)).isEqualTo(line);
    }

    @Test
    void turnsAnyDocumentIntoAnyOtherInEveryStyle() throws Exception {
        Random random = new Random(7);
        for (int round = 0; round < 1500; round++) {
            Map<String, Object> before = Map.of("spec", value(random, 3));
            Object wanted = value(random, 3);
            DumperOptions style = new DumperOptions();
            style.setDefaultFlowStyle(DumperOptions.FlowStyle.values()[round % 3]);
            style.setIndent(2 + round % 2 * 2);
            String text = round % 5 == 0 ? Json.text(Json.tree(before)) : new Yaml(style).dump(before);
            String edited;
            try {
                edited = edited(text, List.of(replace("/spec", wanted)));
            } catch (UnsafeEditException e) {
                throw new AssertionError(text + " to " + wanted, e);
            }
            Map<String, Object> reread = new Yaml().load(edited);
            assertThat(reread).as(text).isEqualTo(Map.of("spec", wanted));
        }
    }

    @Test
    void noEditLosesOrRepeatsAComment() throws Exception {
        Random random = new Random(11);
        for (int round = 0; round < 1500; round++) {
            DumperOptions style = new DumperOptions();
            style.setDefaultFlowStyle(DumperOptions.FlowStyle.values()[round % 3]);
            style.setPrettyFlow(round % 2 == 0);
            String plain = new Yaml(style).dump(Map.of("spec", value(random, 3)));
            Object tree = new Yaml().load(plain);
            List<String> lines = new ArrayList<>(plain.lines().toList());
            List<String> comments = new ArrayList<>();
            for (int index = 0; index < lines.size(); index++) {
                String line = lines.get(index);
                String comment = "# note " + index + ".";
                lines.set(index, line + (random.nextBoolean() ? " " : "\n") + comment);
                if (readsAs(tree, String.join("\n", lines) + "\n")) {
                    comments.add(comment);
                } else {
                    lines.set(index, line);
                }
            }
            String text = String.join("\n", lines) + "\n";
            Object wanted = value(random, 3);

            String edited;
            try {
                edited = edited(text, List.of(replace("/spec", wanted)));
            } catch (UnsafeEditException e) {
                throw new AssertionError(text + " to " + wanted, e);
            }

            assertThat(readsAs(Map.of("spec", wanted), edited)).as(text).isTrue();
            comments.forEach(comment -> assertThat(edited).as(text).containsOnlyOnce(comment));
        }
    }

    private static boolean readsAs(Object tree, String text) {
        try {
            return tree.equals(new Yaml().load(text));
        } catch (YAMLException e) {
            return false;
        }
    }

    private static Object value(Random random, int depth) {
        int choice = random.nextInt(depth == 0 ? 2 : 7);
        if (choice < 2) {
            return choice == 0
                    ? (Object) random.nextInt(3)
                    : List.of("a", "b-c", "true", "", "x: z", "two\nlines\n").get(random.nextInt(6));
        }
        Map<String, Object> map = new LinkedHashMap<>();
        for (int size = random.nextInt(4); size > 0; size--) {
            map.put("k" + random.nextInt(4), value(random, depth - 1));
        }
        return choice < 4 ? new ArrayList<>(map.values()) : map;
    }

    private static Arguments edit(String rule, String before, String after, PatchOperation... patch) {
        return arguments(rule, before, after, List.of(patch));
    }

    static String edited(String text, List<PatchOperation> patch) throws UnsafeEditException {
        ManifestLocation origin = firstObject(text);
        return FileRewriter.edited(origin.file(), List.of(new Excerpt(origin).change(patch)));
    }

    private static ManifestLocation firstObject(String text) {
        List<Syntax> documents = new ArrayList<>();
        Documents.each(text, "app.yaml", documents::add);
        Syntax first = documents.get(0);
        return new ManifestLocation(
                new ManifestFile("app.yaml", null, text), first.start(), first.end(), first.line(), first.column(), "");
    }
}
