package io.schedlint.gitops.flux;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.document.InputException;
import io.schedlint.document.text.Documents;
import io.schedlint.gitops.build.UnseenValues;
import io.schedlint.render.Trees;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fills in variables as Flux does. The flux command cannot be used for it, since it turns a variable that it does not know into
 * nothing. Here such a variable stays in the text.
 */
final class Envsubst {
    private static final Pattern HEAD = Pattern.compile("(#?)([A-Za-z_]\\w*)(.*)", Pattern.DOTALL);
    private static final Pattern DEFAULT = Pattern.compile("(?::[-=?+]|=)(.*)", Pattern.DOTALL);
    private static final Pattern SUBSTRING = Pattern.compile(":(\\d{1,9})(?::(\\d{1,9}))?");
    private static final Pattern REPLACEMENT = Pattern.compile("(//|/#|/%|/)([^/\\\\$]+)/([^\\\\$]*)");
    private static final Pattern TRIM = Pattern.compile("(##?|%%?)([^\\\\$\\[]+)");
    private static final Pattern NEEDS_QUOTES =
            Pattern.compile("^[\\s,\\[\\]{}#&*!|>'\"%@`]|^[-?](\\s|$)|\\n|:\\s|\\s#|[\\s:]$");
    private static final int MOST_LEVELS = 20;

    /** The variables. */
    interface Scope {
        /** Null if it is not defined, or {@link #isHidden}. */
        @Nullable
        String value(String name);

        /** Whether it may have a value that is not known. */
        boolean isHidden(String name);
    }

    private final Scope scope;
    private final Set<String> left = new HashSet<>();
    private int level;

    Envsubst(Scope scope) {
        this.scope = scope;
    }

    /** The names of the variables that stayed in the text. */
    Set<String> left() {
        return left;
    }

    /** Flux replaces text in the object's YAML and parses it again, so a string that needs no quotes may become a number. */
    JsonNode fill(JsonNode object) {
        return Trees.mapTexts(object, this::scalar, this::fill);
    }

    private JsonNode scalar(String text) {
        String filled = fill(text);
        if (filled.equals(text) || NEEDS_QUOTES.matcher(text).find()) {
            return TextNode.valueOf(filled);
        }
        try {
            return Documents.single("value: " + filled, "").value().path("value");
        } catch (InputException e) {
            // The text may hold a value from a Secret.
            throw new InputException("the manifest is not valid YAML once " + text + " is filled in");
        }
    }

    String fill(String text) {
        if (text.indexOf('$') < 0) {
            return text;
        }
        StringBuilder result = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            int end = text.startsWith("${", index) ? closingBrace(text, index + 2) : -1;
            if (end > 0) {
                result.append(expand(text.substring(index + 2, end)));
                index = end;
            } else {
                result.append(text.charAt(index));
                index += text.startsWith("$$", index) ? 1 : 0;
            }
        }
        return result.toString();
    }

    private static int closingBrace(String text, int from) {
        int open = 1;
        for (int index = from; index < text.length(); index++) {
            open += text.startsWith("${", index) ? 1 : text.charAt(index) == '}' ? -1 : 0;
            if (open == 0) {
                return index;
            }
        }
        return -1;
    }

    private String expand(String expression) {
        Matcher head = HEAD.matcher(expression);
        if (!head.matches()) {
            return "${" + expression + "}";
        }
        String name = head.group(2);
        String value = scope.value(name);
        Matcher fallback = DEFAULT.matcher(head.group(3));
        String result = null;
        if (fallback.matches() && !scope.isHidden(name) && level < MOST_LEVELS) {
            level++;
            result = value == null || value.isEmpty() ? fill(fallback.group(1)) : value;
            level--;
        } else if (value != null) {
            result = head.group(1).isEmpty() ? apply(head.group(3), value) : Integer.toString(value.length());
        }
        if (result == null) {
            // Flux makes an undefined variable empty up to version 1.8 of its controller, and fails from 1.9.
            left.add(name);
            return UnseenValues.placeholder(name);
        }
        return result;
    }

    /** Null for a function that is not known here. */
    private static @Nullable String apply(String function, String value) {
        Matcher substring = SUBSTRING.matcher(function);
        if (substring.matches()) {
            int from = Math.min(value.length(), Integer.parseInt(substring.group(1)));
            return value.substring(
                    from,
                    substring.group(2) == null
                            ? value.length()
                            : Math.min(value.length(), from + Integer.parseInt(substring.group(2))));
        }
        Matcher replacement = REPLACEMENT.matcher(function);
        if (replacement.matches()) {
            String operator = replacement.group(1);
            Matcher old = Pattern.compile((operator.equals("/#") ? "^" : "")
                            + Pattern.quote(replacement.group(2))
                            + (operator.equals("/%") ? "$" : ""))
                    .matcher(value);
            return operator.equals("//")
                    ? old.replaceAll(replacement.group(3))
                    : old.replaceFirst(replacement.group(3));
        }
        Matcher trim = TRIM.matcher(function);
        if (trim.matches()) {
            return trim(
                    trim.group(1),
                    Pattern.compile(Pattern.quote(trim.group(2))
                            .replace("*", "\\E.*\\Q")
                            .replace("?", "\\E.\\Q")),
                    value);
        }
        int first = Math.min(1, value.length());
        return switch (function) {
            case "" -> value;
            case "^" -> value.substring(0, first).toUpperCase(Locale.ROOT) + value.substring(first);
            case "^^" -> value.toUpperCase(Locale.ROOT);
            case "," -> value.substring(0, first).toLowerCase(Locale.ROOT) + value.substring(first);
            case ",," -> value.toLowerCase(Locale.ROOT);
            default -> null;
        };
    }

    private static String trim(String operator, Pattern pattern, String value) {
        for (int step = 0; step <= value.length(); step++) {
            int length = operator.length() == 1 ? step : value.length() - step;
            int cut = operator.startsWith("#") ? length : value.length() - length;
            String start = value.substring(0, cut);
            String end = value.substring(cut);
            if (pattern.matcher(operator.startsWith("#") ? start : end).matches()) {
                return operator.startsWith("#") ? end : start;
            }
        }
        return value;
    }
}
