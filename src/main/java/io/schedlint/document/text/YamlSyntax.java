package io.schedlint.document.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.model.Effort;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;

/** Builds values from SnakeYAML's events, with kubectl's rules: the last of two equal keys wins, merged or not. */
final class YamlSyntax {
    private static final long MOST_ALIASED_CHARACTERS = 64L << 20;
    private static final String NO_BREAK = "a no-break space (U+00A0), which YAML does not treat as a space";
    private static final String TAGS = "tag:yaml.org,2002:";

    /** An anchor's value, and what each use of it adds. */
    private record Anchored(JsonNode value, int values, long characters, int height) {}

    private final TextWindow text;
    private final Parser parser;
    private final String file;
    private final boolean splitsLists;
    private final Consumer<Syntax> documents;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int values;
    private long characters;
    private long aliasedCharacters;
    private int deepest;

    YamlSyntax(Reader source, String file, boolean splitsLists, Consumer<Syntax> documents) {
        this.text = new TextWindow(source, file);
        this.parser = new ParserImpl(text, new LoaderOptions());
        this.file = file;
        this.splitsLists = splitsLists;
        this.documents = documents;
    }

    void read() {
        next();
        while (next().is(Event.ID.DocumentStart)) {
            anchors.clear();
            values = 0;
            Syntax document = value(next(), 0);
            next();
            if (!document.value().isNull()) {
                documents.accept(document);
            }
        }
    }

    private Event next() {
        try {
            return parser.getEvent();
        } catch (MarkedYAMLException e) {
            throw explain(e);
        } catch (YAMLException | IllegalArgumentException e) {
            // The scanner does not check that the escape of a code point is in range.
            throw fault(text.getMark(), "not valid YAML: " + e.getMessage());
        }
    }

    private InputException explain(MarkedYAMLException fault) {
        String problem = String.valueOf(fault.getProblem());
        Mark place = Objects.requireNonNullElse(fault.getProblemMark(), text.getMark());
        if (problem.contains("(TAB)")) {
            return fault(place, "not valid YAML: a tab is not allowed here: indent with spaces");
        }
        if (text.noBreakLine() >= Math.max(0, place.getLine() - 1)) {
            problem += ": line " + (text.noBreakLine() + 1) + " has " + NO_BREAK;
        } else if (problem.startsWith("expected <block end>") || problem.startsWith("mapping values are not allowed")) {
            problem += ": check the indentation, and put text that contains \": \" in quotes";
        }
        Mark begun = fault.getContextMark();
        if (begun != null && fault.getContext() != null && begun.getLine() != place.getLine()) {
            problem += " (" + fault.getContext() + " from line " + (begun.getLine() + 1) + ")";
        }
        return fault(place, "not valid YAML: " + problem);
    }

    private Syntax value(Event event, int depth) {
        if (event instanceof AliasEvent alias) {
            return alias(alias, depth);
        }
        int valuesBefore = values;
        long charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = depth;
        count(event, 1, depth);
        Syntax syntax;
        if (event instanceof ScalarEvent scalar) {
            syntax = scalar(scalar);
        } else if (event.is(Event.ID.MappingStart)) {
            syntax = map((CollectionStartEvent) event, depth);
        } else {
            syntax = list((CollectionStartEvent) event, depth);
        }
        String anchor = ((NodeEvent) event).getAnchor();
        if (anchor != null) {
            anchors.put(
                    anchor,
                    new Anchored(
                            syntax.value(), values - valuesBefore, characters - charactersBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return syntax;
    }

    private Syntax alias(AliasEvent alias, int depth) {
        Anchored anchored = anchors.get(alias.getAnchor());
        if (anchored == null) {
            throw fault(
                    alias.getStartMark(),
                    "the alias *" + alias.getAnchor()
                            + " does not refer to an anchor that is fully defined earlier in the same document");
        }
        count(alias, anchored.values(), depth + anchored.height());
        characters += anchored.characters();
        aliasedCharacters += anchored.characters() + anchored.values();
        if (aliasedCharacters > MOST_ALIASED_CHARACTERS) {
            throw fault(alias.getStartMark(), "aliases expand to more than 64 MiB");
        }
        return syntax(
                anchored.value(), Syntax.Style.PLAIN, alias, alias.getEndMark().getIndex(), List.of(), List.of());
    }

    private void count(Event event, int added, int depth) {
        Effort.spend(8L * added);
        values += added;
        deepest = Math.max(deepest, depth);
        if (values > Documents.MOST_VALUES || depth >= Json.DEEPEST) {
            throw fault(event.getStartMark(), depth >= Json.DEEPEST ? Documents.TOO_DEEP : Documents.TOO_MANY);
        }
    }

    private Syntax scalar(ScalarEvent event) {
        String written = event.getValue();
        characters += written.length();
        Syntax.Style style = switch (event.getScalarStyle()) {
            case PLAIN, JSON_SCALAR_STYLE -> Syntax.Style.PLAIN;
            case SINGLE_QUOTED -> Syntax.Style.SINGLE_QUOTED;
            case DOUBLE_QUOTED -> Syntax.Style.DOUBLE_QUOTED;
            case LITERAL, FOLDED -> Syntax.Style.LINES;
        };
        String tag = event.getTag();
        boolean resolved = tag == null ? event.isPlain() : tag.startsWith(TAGS) && !tag.equals(TAGS + "str");
        JsonNode value = resolved ? Scalars.resolve(written) : TextNode.valueOf(written);
        return syntax(value, style, event, event.getEndMark().getIndex(), List.of(), List.of());
    }

    private Syntax list(CollectionStartEvent start, int depth) {
        ArrayNode array = Json.NODES.arrayNode();
        List<Syntax> elements = new ArrayList<>();
        Event event = next();
        for (; !event.is(Event.ID.SequenceEnd); event = next()) {
            Syntax element = value(event, depth + 1);
            elements.add(element);
            array.add(element.value());
        }
        return collection(array, start, event, List.of(), elements);
    }

    private Syntax map(CollectionStartEvent start, int depth) {
        ObjectNode object = Json.NODES.objectNode();
        List<Syntax> keys = new ArrayList<>();
        List<Syntax> children = new ArrayList<>();
        Event event = next();
        for (; !event.is(Event.ID.MappingEnd); event = next()) {
            Syntax key = value(event, depth + 1);
            if (key.value().isContainerNode()) {
                throw fault(
                        event.getStartMark(),
                        "a key must be text: if this is a template, render it first, for example with helm template");
            }
            String name = key.value().asText();
            if (key.style() == Syntax.Style.PLAIN && name.indexOf(TextWindow.NO_BREAK_SPACE) == 0) {
                throw fault(event.getStartMark(), "this line is indented with " + NO_BREAK);
            }
            Event first = next();
            if (splitsLists && depth == 0 && name.equals("items") && first.is(Event.ID.SequenceStart)) {
                handOverItems(object);
                continue;
            }
            Syntax child = value(first, depth + 1);
            keys.add(key);
            children.add(child);
            if (name.equals("<<") && key.style() == Syntax.Style.PLAIN) {
                merge(child.value(), object, first.getStartMark());
            } else {
                object.set(name, child.value());
            }
        }
        return collection(object, start, event, keys, children);
    }

    private void merge(JsonNode merged, ObjectNode object, Mark place) {
        if (merged instanceof ObjectNode map) {
            object.setAll(map);
        } else if (merged.isArray()) {
            for (int index = merged.size() - 1; index >= 0; index--) {
                merge(merged.get(index), object, place);
            }
        } else {
            throw fault(place, "a merge key (<<) takes a map, or a list of maps");
        }
    }

    private void handOverItems(ObjectNode list) {
        for (Event event = next(); !event.is(Event.ID.SequenceEnd); event = next()) {
            values = 0;
            Syntax item = value(event, 2);
            Documents.inheritKind(list, item.value());
            if (!item.value().isNull()) {
                documents.accept(item);
            }
        }
        list.putArray("items");
    }

    /** A block's end event stands at the next token, past any comments: its last value is the better end. */
    private static Syntax collection(
            JsonNode value, CollectionStartEvent start, Event end, List<Syntax> keys, List<Syntax> children) {
        int last = start.isFlow() || children.isEmpty()
                ? end.getEndMark().getIndex()
                : children.get(children.size() - 1).end();
        return syntax(value, start.isFlow() ? Syntax.Style.FLOW : Syntax.Style.BLOCK, start, last, keys, children);
    }

    private static Syntax syntax(
            JsonNode value, Syntax.Style style, NodeEvent event, int end, List<Syntax> keys, List<Syntax> children) {
        Mark start = event.getStartMark();
        return new Syntax(
                value,
                style,
                start.getIndex(),
                end,
                start.getLine() + 1,
                start.getColumn() + 1,
                event.getAnchor() != null,
                keys,
                children);
    }

    private InputException fault(Mark place, String cause) {
        return Documents.fault(file, place.getLine() + 1, place.getColumn() + 1, cause);
    }
}
