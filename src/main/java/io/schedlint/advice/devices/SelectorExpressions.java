package io.schedlint.advice.devices;

import io.schedlint.model.device.Device;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes a CEL selector apart as text, only to guess what was meant. Every guess is then evaluated properly. */
final class SelectorExpressions {
    private static final int LONGEST_QUOTE = 120;
    private static final Pattern LITERAL = Pattern.compile("'[^'\\\\]*'|\"[^\"\\\\]*\"");
    private static final Pattern DOMAIN = Pattern.compile("device\\.(attributes|capacity)\\[(" + LITERAL + ")\\]\\.");

    private SelectorExpressions() {}

    /** Splits the text at {@code &&}. Returns it whole if that is not its outermost operator. */
    static List<String> conditions(String text) {
        String bare = LITERAL.matcher(text)
                .replaceAll(literal -> "_".repeat(literal.group().length()));
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int index = 0; index < bare.length(); index++) {
            char next = bare.charAt(index);
            depth += "([{".indexOf(next) >= 0 ? 1 : ")]}".indexOf(next) >= 0 ? -1 : 0;
            if (next == '\\' || next == '/' || (depth == 0 && (next == '|' || next == ':'))) {
                return List.of(text);
            }
            if (depth == 0 && bare.startsWith("&&", index)) {
                parts.add(text.substring(start, index).strip());
                start = index + 2;
            }
        }
        parts.add(text.substring(start).strip());
        return parts;
    }

    /** The text on one line, without the {@code device.attributes['domain'].} prefixes. */
    static String brief(String text) {
        String line = plain(text);
        return line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + "..." : line;
    }

    /** The string literals in the text, with their quotes. */
    static List<String> literals(String text) {
        return LITERAL.matcher(text)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    /** The fully qualified attribute and capacity names that the text appears to read. */
    static List<String> reads(String text, Collection<String> names) {
        Set<String> words = new HashSet<>(List.of(plain(text).split("\\W+")));
        return names.stream()
                .filter(name -> words.contains(Device.shortName(name)))
                .toList();
    }

    static String renamed(String text, String name, String other) {
        return text.replaceAll(
                "\\b" + Pattern.quote(name) + "\\b(?![.\\w-]*['\"]\\])", Matcher.quoteReplacement(other));
    }

    private static String plain(String text) {
        return DOMAIN.matcher(text).replaceAll("").strip().replaceAll("\\s+", " ");
    }
}
