package io.schedlint.document.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.schedlint.model.BoundedCache;
import io.schedlint.model.Effort;
import io.schedlint.model.NearMiss;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.workload.PatchOperation;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A field of a document, with typed accessors. An absent or null field reads as empty. A value of the wrong type is
 * passed to the document's error handler, and also reads as empty if the handler returns.
 */
public final class Field {
    private static final int LONGEST_QUOTE = 60;
    private static final int QUANTITY_BYTES = 256;
    private static final String NOT_KEPT = "is read, but schedlint does not keep it: please report this";
    /** Clusters repeat a few hundred quantities, and parsing one costs more than reading the rest of a container. */
    private static final BoundedCache<String, Quantity> QUANTITIES = new BoundedCache<>(1 << 20);

    private final JsonNode node;
    private final @Nullable Field parent;
    private final @Nullable String name;
    private final int index;
    private final FieldAllowList shape;
    private final Document document;

    private record Document(Consumer<InvalidFieldException> faults, boolean isStored) {}

    private Field(
            JsonNode node,
            @Nullable Field parent,
            @Nullable String name,
            int index,
            FieldAllowList shape,
            Document document) {
        this.shape = shape;
        this.node = node;
        this.parent = parent;
        this.name = name;
        this.index = index;
        this.document = document;
    }

    /** Its accessors throw {@link InvalidFieldException}. */
    public static Field strict(JsonNode document) {
        return lenient(document, fault -> {
            throw fault;
        });
    }

    public static Field lenient(JsonNode document, Consumer<InvalidFieldException> faults) {
        return new Field(document, null, null, 0, FieldAllowList.WHOLE, new Document(faults, false));
    }

    /** For a stored object that was trimmed to an allow-list. Asking for any other field is a bug, and is reported. */
    public static Field trimmed(JsonNode document, FieldAllowList shape, Consumer<InvalidFieldException> faults) {
        return new Field(document, null, null, 0, shape, new Document(faults, true));
    }

    /** A rewritten copy of this document, whose errors are reported at the original location of each field. */
    public Field restated(JsonNode other, UnaryOperator<String> origin) {
        Consumer<InvalidFieldException> faults =
                fault -> document.faults.accept(fault.at(origin.apply(fault.pointer())));
        return new Field(other, null, null, 0, FieldAllowList.WHOLE, new Document(faults, document.isStored));
    }

    public JsonNode node() {
        return node;
    }

    /** A copy with only the fields that the allow-list keeps. */
    public JsonNode kept() {
        return shape.trim(node);
    }

    public boolean isPresent() {
        return !node.isMissingNode() && !node.isNull();
    }

    public Field get(String key) {
        Effort.spend(1);
        requireMap();
        FieldAllowList inner = shape.inside(key);
        Field field = new Field(node.path(key), this, key, 0, inner == null ? FieldAllowList.WHOLE : inner, document);
        if (inner == null) {
            field.refuse(NOT_KEPT);
        }
        return field;
    }

    public Field at(String pointer) {
        Field field = this;
        for (String step : PatchOperation.steps(pointer)) {
            field = field.node.isArray() && step.matches("\\d{1,9}")
                    ? field.element(Integer.parseInt(step))
                    : field.get(step);
        }
        return field;
    }

    /** The element of a list that has that {@code type}; an absent field if there is none. */
    public Field ofType(String type) {
        if (!shape.keepsType(type)) {
            refuse(type + " " + NOT_KEPT);
        }
        for (Field element : elements()) {
            if (element.get("type").text().equals(type)) {
                return element;
            }
        }
        return new Field(MissingNode.getInstance(), this, null, 0, shape, document);
    }

    /** This field or, where it is absent, the other. */
    public Field or(Field other) {
        return isPresent() ? this : other;
    }

    public Field required() {
        if (!isPresent()) {
            refuse("is missing");
        }
        return this;
    }

    /** The map's keys, without those set to null, which kubectl apply drops. Keys of stored objects are interned. */
    public List<String> keys() {
        requireMap();
        List<String> keys = new ArrayList<>(node.size());
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            if (!field.getValue().isNull()) {
                keys.add(document.isStored ? field.getKey().intern() : field.getKey());
            }
        }
        return keys;
    }

    public List<Field> elements() {
        return list(element -> element);
    }

    /** Maps the elements of a list with the reader, and drops null results. */
    public <T> List<T> list(Function<Field, @Nullable T> reader) {
        if (!node.isArray()) {
            if (isPresent()) {
                expected("a list");
            }
            return List.of();
        }
        List<T> values = new ArrayList<>(node.size());
        for (int position = 0; position < node.size(); position++) {
            Field element = element(position);
            T value = element.isPresent() ? reader.apply(element) : null;
            if (value != null) {
                values.add(value);
            }
        }
        return List.copyOf(values);
    }

    private Field element(int position) {
        return new Field(node.path(position), this, null, position, shape, document);
    }

    /** Its position in its list. */
    public int index() {
        return index;
    }

    public String text() {
        if (node.isTextual()) {
            return node.textValue();
        }
        if (node.isContainerNode()) {
            expected("text");
        } else if (isPresent()) {
            refuse("must be a string, but is parsed as the " + (node.isNumber() ? "number " : "boolean ")
                    + node.asText() + ": put it in quotes");
            return node.asText();
        }
        return "";
    }

    /** Like {@link #text}, for a string that many objects repeat. It is interned for stored objects. */
    public String word() {
        String text = text();
        return document.isStored && !text.isEmpty() ? text.intern() : text;
    }

    public String word(String fallback) {
        String word = word();
        return word.isEmpty() ? fallback : word;
    }

    /** One of the choices; the first where it is absent. */
    public String oneOf(String... choices) {
        String text = text();
        for (String choice : choices) {
            if (choice.equals(text)) {
                return choice;
            }
        }
        if (!text.isEmpty()) {
            unknownValue("one of " + String.join(", ", choices).replaceFirst("^, ", ""));
        }
        return choices[0];
    }

    public List<String> words() {
        return list(Field::word);
    }

    /** In the order of the keys. */
    public Map<String, String> textMap() {
        if (!isPresent()) {
            return Map.of();
        }
        Map<String, String> map = new TreeMap<>();
        for (String key : keys()) {
            map.put(key, get(key).word());
        }
        return Collections.unmodifiableMap(map);
    }

    public boolean flag() {
        if (isPresent() && !node.isBoolean()) {
            expected("true or false");
        }
        return node.booleanValue();
    }

    public @Nullable Integer integer() {
        if (node.isIntegralNumber() && node.canConvertToInt()) {
            return node.intValue();
        }
        if (isPresent()) {
            String quotes = node.asText().matches("-?\\d+") ? " without quotes" : "";
            expected("a whole number" + (node.isNumber() ? " up to 2147483647" : quotes));
        }
        return null;
    }

    /** A whole number that is not negative. */
    public int count(int fallback) {
        Integer count = integer();
        if (count != null && count < 0) {
            expected("zero or more");
            return fallback;
        }
        return count == null ? fallback : count;
    }

    public @Nullable Integer count() {
        return isPresent() ? count(0) : null;
    }

    public Quantity quantity() {
        if (!node.isTextual() && !node.isNumber()) {
            if (isPresent()) {
                expected("a quantity");
            }
            return Quantity.ZERO;
        }
        String text = node.asText();
        Quantity quantity = QUANTITIES.get(text);
        if (quantity == null) {
            try {
                quantity = Quantity.parse(text);
            } catch (IllegalArgumentException e) {
                refuse(quoted() + ": " + e.getMessage());
                return Quantity.ZERO;
            }
            QUANTITIES.put(text, quantity, QUANTITY_BYTES);
        }
        return quantity;
    }

    public Resources resources() {
        requireMap();
        if (node.isEmpty()) {
            return Resources.NONE;
        }
        SortedMap<String, Quantity> amounts = new TreeMap<>();
        for (String key : keys()) {
            amounts.put(key, get(key).quantity());
        }
        return new Resources(Collections.unmodifiableSortedMap(amounts));
    }

    public @Nullable Instant time() {
        String text = text();
        try {
            return text.isEmpty() ? null : Instant.parse(text);
        } catch (DateTimeException e) {
            expected("a time such as 2026-01-02T15:04:05Z");
            return null;
        }
    }

    public void expected(String what) {
        refuse("must be " + what + ", not " + quoted());
    }

    public void refuse(String cause) {
        document.faults.accept(new InvalidFieldException(pointer(), path(), cause, false));
    }

    public void unknownValue(String known) {
        document.faults.accept(new InvalidFieldException(
                pointer(), path(), "must be " + known + ", not " + quoted(), node.isTextual()));
    }

    private void requireMap() {
        if (!node.isObject() && isPresent()) {
            expected("a map");
        }
    }

    private String quoted() {
        if (node.isContainerNode()) {
            return node.isArray() ? "a list" : "a map";
        }
        String text = node.asText();
        String shortened = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return node.isTextual() ? '"' + shortened + '"' : shortened;
    }

    public String pointer() {
        return parent == null
                ? ""
                : parent.pointer() + PatchOperation.step(name == null ? Integer.toString(index) : name);
    }

    private String path() {
        if (parent == null) {
            return "";
        }
        String above = parent.path();
        if (name == null) {
            return above + "[" + index + "]";
        }
        return above.isEmpty() ? name : above + "." + name;
    }

    /** Refuses every other key of this map. The keys are separated by spaces. */
    public Field allowOnly(String keys) {
        List<String> known = List.of(keys.split(" "));
        for (Map.Entry<String, JsonNode> entry : node().properties()) {
            String key = entry.getKey();
            if (!known.contains(key)) {
                String suggestion = NearMiss.suggestion(key, known);
                get(key).refuse("unknown key"
                        + (suggestion.isEmpty() ? "; the keys here are " + String.join(", ", known) : suggestion));
            }
        }
        return this;
    }
}
