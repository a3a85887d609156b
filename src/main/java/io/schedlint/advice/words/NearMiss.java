package io.schedlint.advice.words;

import io.schedlint.model.Labels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * Finds the name that someone probably meant. Names that differ in a number or a lone letter (zone-a and zone-b, a100
 * and h100) are different things, not slips, and a tie is no answer.
 */
public final class NearMiss {
    private static final Pattern SEPARATORS = Pattern.compile("[^a-z0-9]+");
    private static final Set<String> BRANDS = Set.of("nvidia", "tesla");
    private static final int LONGEST_NAME = 317;
    private static final int UNLIKE = Integer.MAX_VALUE;
    private static final int TYPO = 10;
    private static final int PART = 20;

    private final String wanted;
    private final String folded;
    private final List<String> tokens;
    private final String longestToken;
    private final int digitSum;

    private NearMiss(String wanted) {
        this.wanted = wanted;
        folded = Labels.fold(wanted);
        tokens = tokens(wanted);
        longestToken =
                tokens.stream().max(Comparator.comparingInt(String::length)).orElse("");
        digitSum = digitSum(folded);
    }

    /** By letter case, punctuation, a typo, or being part of a longer name. */
    public static @Nullable String among(String wanted, List<String> candidates) {
        return among(wanted, candidates, candidates.stream().map(Labels::fold).toList());
    }

    /** @param foldedCandidates the same after {@link Labels#fold}, which spares the work for a large vocabulary */
    public static @Nullable String among(String wanted, List<String> candidates, List<String> foldedCandidates) {
        return closest(wanted, candidates, foldedCandidates, UNLIKE);
    }

    /** By letter case, punctuation or a typo only. */
    public static @Nullable String misspelt(String wanted, List<String> candidates) {
        return closest(wanted, candidates, candidates.stream().map(Labels::fold).toList(), PART);
    }

    private static @Nullable String closest(String wanted, List<String> candidates, List<String> folded, int worst) {
        if (wanted.length() > LONGEST_NAME) {
            return null;
        }
        NearMiss miss = new NearMiss(wanted);
        String best = null;
        int bestScore = worst;
        for (int index = 0; index < candidates.size(); index++) {
            int score = miss.score(candidates.get(index), folded.get(index));
            if (score <= bestScore) {
                best = score < bestScore ? candidates.get(index) : null;
                bestScore = score;
            }
        }
        return best;
    }

    private int score(String candidate, String foldedCandidate) {
        if (folded.equals(foldedCandidate)) {
            return wanted.equals(candidate) ? 0 : wanted.equalsIgnoreCase(candidate) ? 1 : 2;
        }
        if (folded.isEmpty() || foldedCandidate.isEmpty()) {
            // A label that only marks a node is empty on some distributions and true on others.
            return (folded + foldedCandidate).equals("true") ? TYPO : UNLIKE;
        }
        int allowed = folded.length() >= 8 ? 2 : Math.max(folded.length(), foldedCandidate.length()) >= 3 ? 1 : 0;
        if (Math.abs(folded.length() - foldedCandidate.length()) <= allowed && digitSum(foldedCandidate) == digitSum) {
            int distance = new LevenshteinDistance(2).apply(folded, foldedCandidate);
            // Two swapped characters are one slip.
            distance = distance == 2 && sorted(folded).equals(sorted(foldedCandidate)) ? 1 : distance;
            if (distance >= 0 && distance <= allowed && marks(tokens).equals(marks(tokens(candidate)))) {
                return TYPO + distance;
            }
        }
        boolean mayOverlap =
                (!longestToken.isEmpty() && foldedCandidate.contains(longestToken)) || folded.contains(foldedCandidate);
        return mayOverlap ? scoreAsPart(tokens(candidate), foldedCandidate) : UNLIKE;
    }

    private int scoreAsPart(List<String> other, String foldedCandidate) {
        if (other.containsAll(tokens) && longestToken.length() > 1) {
            return PART;
        }
        boolean isModel = other.stream()
                .anyMatch(token -> isMark(token) && token.length() > 1 && !Character.isDigit(token.charAt(0)));
        if (isModel && tokens.containsAll(other)) {
            return PART + 1;
        }
        boolean isWord = folded.length() >= 3 && digitSum == 0 && tokens.size() == 1;
        return isWord && foldedCandidate.startsWith(folded) ? PART + 2 : UNLIKE;
    }

    private static List<String> tokens(String name) {
        return SEPARATORS
                .splitAsStream(name.toLowerCase(Locale.ROOT))
                .filter(token -> !token.isEmpty() && !BRANDS.contains(token))
                .toList();
    }

    /** The tokens that tell siblings apart. Within one that has letters too, swapped characters are still a typo. */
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
        return token.length() == 1 || digitSum(token) > 0;
    }

    /** Equal for names with the same digits, and cheap enough to try on every candidate. */
    private static int digitSum(String name) {
        int sum = 0;
        for (int index = 0; index < name.length(); index++) {
            char character = name.charAt(index);
            sum += character >= '0' && character <= '9' ? 1 << (3 * (character - '0')) : 0;
        }
        return sum;
    }
}
