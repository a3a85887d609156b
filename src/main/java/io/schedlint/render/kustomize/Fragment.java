package io.schedlint.render.kustomize;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.text.Syntax;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.render.SourceLine;
import io.schedlint.render.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Text that supplies part of an object: its base, a merge patch, one operation of a JSON Patch, or a count of replicas.
 *
 * @param inside the path within the passage of what it supplies
 * @param target the path within the object where that goes
 */
public record Fragment(YamlDocument passage, List<String> inside, List<String> target) {
    /** One YAML document: between two offsets of a file, of which the first starts line {@code line}. */
    public record YamlDocument(ManifestFile file, int start, int end, int line, Syntax root) {}

    /**
     * @param path of a field within the passage
     * @param depth how many steps of the field are written here
     */
    public record Reach(Fragment fragment, List<String> path, int depth) {
        /** A missing node if the field is not written here. */
        public JsonNode written() {
            return Trees.at(fragment.passage().root().value(), path);
        }

        /** The YAML that the field holds as text after a "|"; none if it is written in another way. */
        public List<YamlDocument> documents() {
            YamlDocument passage = fragment.passage();
            Syntax node = passage.root();
            for (String step : path) {
                int index = node.find(step);
                if (index < 0) {
                    return List.of();
                }
                node = node.children().get(index);
            }
            return YamlDocuments.inText(passage, node);
        }

        public SourceLine place() {
            YamlDocument passage = fragment.passage();
            String pointer = path.stream().map(PatchOperation::step).collect(Collectors.joining());
            return SourceLine.in(
                    passage.file(),
                    passage.line() + passage.root().nearest(pointer).line() - 1);
        }
    }

    public static Fragment whole(YamlDocument passage) {
        return new Fragment(passage, List.of(), List.of());
    }

    /**
     * The last of the fragments that sets a field or its nearest parent.
     *
     * @param whole whether the fragment must hold all of the field, as it must to change it
     */
    public static @Nullable Reach writer(List<Fragment> fragments, JsonNode object, List<String> field, boolean whole) {
        Reach best = null;
        for (Fragment fragment : fragments) {
            Reach reach = whole && field.size() < fragment.target().size() ? null : fragment.reach(object, field);
            best = reach != null && (best == null || reach.depth() >= best.depth()) ? reach : best;
        }
        return best;
    }

    /** Null if the field is outside the part that this fragment supplies. */
    @Nullable
    Reach reach(JsonNode object, List<String> field) {
        JsonNode written = Trees.at(passage.root().value(), inside);
        for (int depth = 0; depth < Math.min(target.size(), field.size()); depth++) {
            boolean appended = target.get(depth).equals("-")
                    && Trees.isWithin(written, Trees.at(object, field.subList(0, depth + 1)));
            if (!appended && !target.get(depth).equals(field.get(depth))) {
                return null;
            }
        }
        if (field.size() < target.size()) {
            return new Reach(this, inside, field.size());
        }
        List<String> path = new ArrayList<>(inside);
        int reached = target.size();
        for (int depth = target.size(); depth < field.size(); depth++) {
            String step = field.get(depth);
            if (Trees.isIndex(step)) {
                step = position(written, Trees.at(object, field.subList(0, depth + 1)), step);
                if (step == null) {
                    return null;
                }
            }
            written = Trees.at(written, List.of(step));
            reached += written.isMissingNode() ? 0 : 1;
            path.add(step);
        }
        return new Reach(this, path, reached);
    }

    /** A patch lists only the containers and volumes that it changes, so an index differs from the built one. */
    private static @Nullable String position(JsonNode list, JsonNode item, String index) {
        for (int position = 0; position < list.size(); position++) {
            JsonNode written = list.path(position);
            if (item.has("name") ? written.path("name").equals(item.get("name")) : Trees.alike(written, item)) {
                return Integer.toString(position);
            }
        }
        return !item.has("name") && list.has(Integer.parseInt(index)) ? index : null;
    }
}
