package io.schedlint.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * Finds the name that someone probably meant. Names that differ in a number or a lone letter (zone-a and zone-b, a100
 * and h100) are different things, not typos. If two candidates are equally close, neither is suggested.
 */
public final class NearMiss {
    private static final Pattern SEPARATORS = Pattern.compile("[^a-z0-9]+");
    private static final Set<String> BRANDS = Set.of("nvidia", "tesla");
    private static final int LONGEST_NAME = 317;
    private static final int UNLIKE = Integer.MAX_VALUE;
    private static final int TYPO = 10;
    private static final int PART = 20;
    /** A typo replaces at most three pairs of adjacent characters with three others, and two typos are allowed. */
    private static final int MOST_CHANGED_PAIRS = 12;

    private final Spelling wanted;
    private final List<String> tokens;
    private final long pairsWithinTokens;

    private NearMiss(String name) {
        wanted = Spelling.of(name);
        tokens = tokens(name);
        long pairs = 0;
        for (String token : tokens) {
            pairs |= Spelling.of(token).pairs();
        }
        pairsWithinTokens = pairs;
    }

    /** The candidate that differs only by case, punctuation or a typo, or where one name is part of the other. */
    public static @Nullable String among(String wanted, List<String> candidates) {
        return amongSpellings(wanted, Spelling.of(candidates));
    }

    public static @Nullable String amongSpellings(String wanted, List<Spelling> candidates) {
        return closest(wanted, candidates, UNLIKE);
    }

    /** The candidate that differs only by case, punctuation or a typo. */
    public static @Nullable String misspelt(String wanted, List<String> candidates) {
        return misspeltAmong(wanted, Spelling.of(candidates));
    }

    public static @Nullable String misspeltAmong(String wanted, List<Spelling> candidates) {
        return closest(wanted, candidates, PART);
    }

    /**
     * Returns "; did you mean gpu-1?" or the like, or an empty string. It is for command arguments and settings, where
     * the user sees the guess at once, so a name that differs only in a number counts as a typo too.
     */
    public static String suggestion(String typed, Collection<String> known) {
        LevenshteinDistance distance = new LevenshteinDistance(Math.min(3, 1 + typed.length() / 4));
        return Optional.ofNullable(misspelt(typed, List.copyOf(known)))
                .or(() -> known.stream()
                        .filter(name -> distance.apply(typed, name) >= 0)
                        .min(Comparator.comparing(name -> distance.apply(typed, name))))
                .map(name -> "; did you mean " + name + "?")
                .orElse("");
    }

    private static @Nullable String closest(String wanted, List<Spelling> candidates, int worst) {
        Effort.spend(8 + candidates.size() / 8);
        if (wanted.length() > LONGEST_NAME) {
            return null;
        }
        NearMiss miss = new NearMiss(wanted);
        String best = null;
        int bestScore = worst;
        for (Spelling candidate : candidates) {
            int score = miss.mayResemble(candidate) ? miss.score(candidate) : UNLIKE;
            if (score <= bestScore) {
                best = score < bestScore ? candidate.name() : null;
                bestScore = score;
            }
        }
        return best;
    }

    private boolean mayResemble(Spelling candidate) {
        return candidate.digits() == wanted.digits()
                || (pairsWithinTokens & ~candidate.pairs()) == 0
                || (candidate.pairs() & ~wanted.pairs()) == 0;
    }

    private int score(Spelling candidate) {
        Effort.spend(8);
        String ours = wanted.folded();
        String theirs = candidate.folded();
        if (ours.equals(theirs)) {
            return wanted.name().equals(candidate.name())
                    ? 0
                    : wanted.name().equalsIgnoreCase(candidate.name()) ? 1 : 2;
        }
        if (ours.isEmpty() || theirs.isEmpty()) {
            // A label that only marks a node is empty on some distributions and true on others.
            return (ours + theirs).equals("true") ? TYPO : UNLIKE;
        }
        int allowed = ours.length() >= 8 ? 2 : Math.max(ours.length(), theirs.length()) >= 3 ? 1 : 0;
        if (Math.abs(ours.length() - theirs.length()) <= allowed
                && candidate.digits() == wanted.digits()
                && Long.bitCount(candidate.pairs() ^ wanted.pairs()) <= MOST_CHANGED_PAIRS) {
            int distance = new LevenshteinDistance(2).apply(ours, theirs);
            // Two swapped characters are one typo.
            distance = distance == 2 && sorted(ours).equals(sorted(theirs)) ? 1 : distance;
            if (distance >= 0 && distance <= allowed && marks(tokens).equals(marks(tokens(candidate.name())))) {
                return TYPO + distance;
            }
        }
        return containsEveryToken(theirs) || ours.contains(theirs) ? scoreAsPart(candidate) : UNLIKE;
    }

    private boolean containsEveryToken(String name) {
        for (String token : tokens) {
            if (!name.contains(token)) {
                return false;
            }
        }
        return true;
    }

    private int scoreAsPart(Spelling candidate) {
        List<String> other = tokens(candidate.name());
        if (other.containsAll(tokens) && tokens.stream().anyMatch(token -> token.length() > 1)) {
            return PART;
        }
        boolean isModel = other.stream()
                .anyMatch(token -> isMark(token) && token.length() > 1 && !Character.isDigit(token.charAt(0)));
        if (isModel && tokens.containsAll(other)) {
            return PART + 1;
        }
        boolean isWord = wanted.folded().length() >= 3 && wanted.digits() == 0 && tokens.size() == 1;
        return isWord && candidate.folded().startsWith(wanted.folded()) ? PART + 2 : UNLIKE;
    }

    private static List<String> tokens(String name) {
        List<String> tokens = new ArrayList<>(Arrays.asList(SEPARATORS.split(name.toLowerCase(Locale.ROOT))));
        tokens.removeIf(token -> token.isEmpty() || BRANDS.contains(token));
        return tokens;
    }

    /** The tokens that tell zone-a from zone-b. If a token has letters too, swapped characters are still a typo. */
    private static List<String> marks(List<String> tokens) {
        List<String> marks = new ArrayList<>();
        for (String token : tokens) {
            if (isMark(token)) {
                marks.add(token.chars().anyMatch(Character::isLetter) ? sorted(token) : token);
            }
        }
        return marks;
    }

    private static String sorted(String text) {
        char[] characters = text.toCharArray();
        Arrays.sort(characters);
        return new String(characters);
    }

    private static boolean isMark(String token) {
        return token.length() == 1 || Spelling.of(token).digits() != 0;
    }
}
