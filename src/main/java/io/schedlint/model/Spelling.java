package io.schedlint.model;

import java.util.List;

/**
 * A name in lower case and without punctuation, for finding typos. Its two digests rule out most candidates without
 * comparing their text.
 *
 * @param digits equal for names with the same digits, in any order; 0 for a name without any
 * @param pairs a bit for each pair of neighbouring characters, so that a part of a name has no bit that the name lacks
 */
public record Spelling(String name, String folded, int digits, long pairs) {
    public static Spelling of(String name) {
        Effort.spend(8);
        StringBuilder folded = new StringBuilder(name.length());
        int digits = 0;
        long pairs = 0;
        for (int index = 0; index < name.length(); index++) {
            char character = Character.toLowerCase(name.charAt(index));
            if (Character.isLetterOrDigit(character)) {
                digits += character >= '0' && character <= '9' ? 1 << (3 * (character - '0')) : 0;
                pairs |= folded.isEmpty() ? 0 : 1L << (folded.charAt(folded.length() - 1) * 11 + character);
                folded.append(character);
            }
        }
        return new Spelling(name, folded.toString(), digits, pairs);
    }

    public static List<Spelling> of(List<String> names) {
        return names.stream().map(Spelling::of).toList();
    }
}
