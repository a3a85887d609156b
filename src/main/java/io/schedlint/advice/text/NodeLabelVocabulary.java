package io.schedlint.advice.text;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.pools.PoolLabelRequirements;
import io.schedlint.model.Labels;
import io.schedlint.model.NearMiss;
import io.schedlint.model.Requirement;
import io.schedlint.model.Spelling;
import io.schedlint.model.ValueSet;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The labels that nodes have and that pools would give, for finding the one that a selector meant. */
public final class NodeLabelVocabulary {
    private static final Set<String> PLATFORM_KEYS = Set.of("arch", "architecture", "os");

    /** Nodes carry Go's names for platforms. These are the ones that uname, Docker and cloud consoles use. */
    private static final Map<String, String> PLATFORM_NAMES = Map.ofEntries(
            Map.entry("x86_64", "amd64"),
            Map.entry("x86-64", "amd64"),
            Map.entry("x86", "amd64"),
            Map.entry("x64", "amd64"),
            Map.entry("aarch64", "arm64"),
            Map.entry("arm64v8", "arm64"),
            Map.entry("armv8", "arm64"),
            Map.entry("armv7", "arm"),
            Map.entry("armv7l", "arm"),
            Map.entry("armhf", "arm"),
            Map.entry("ppc64el", "ppc64le"),
            Map.entry("win", "windows"));

    private final ClusterView view;
    private final NodeTable nodes;
    private final List<Pool> pools;

    public NodeLabelVocabulary(ClusterView view) {
        this.view = view;
        nodes = view.nodes();
        pools = view.pools().stream().filter(Pool::isDescribed).toList();
    }

    /** The values of a label: first those on nodes, then those that only pools have. */
    public List<String> values(String key) {
        List<String> offered = pools.stream()
                .map(pool -> pool.shape().labels().stated().getOrDefault(key, ValueSet.ABSENT))
                .filter(values -> !values.isAllBut())
                .flatMap(values -> values.values().stream())
                .toList();
        return offered.isEmpty()
                ? nodes.label(key).values()
                : Stream.concat(nodes.label(key).values().stream(), offered.stream())
                        .distinct()
                        .toList();
    }

    /** The first pool that could meet a requirement. */
    public @Nullable Pool poolFor(Requirement requirement) {
        return pools.stream()
                .filter(pool -> PoolLabelRequirements.allows(view, pool, requirement))
                .findFirst()
                .orElse(null);
    }

    /** The requirement with its typo corrected; null if there is no good guess. It may still match no node. */
    public @Nullable Requirement mend(Requirement broken) {
        Requirement forPool = pools.isEmpty() ? null : view.knownLabels().mended(broken);
        if (forPool != null && poolFor(forPool) != null) {
            return forPool;
        }
        if (!values(broken.key()).isEmpty()) {
            Requirement mended = withValues(broken, broken.key());
            return mended != null ? mended : underAnother(broken, synonyms(broken.key()));
        }
        List<String> keys = similarKeys(broken.key());
        Requirement mended = underAnother(broken, keys);
        if (mended == null
                && broken.values().size() == 1
                && isDistinctive(broken.values().get(0))) {
            List<String> holders = keys().stream()
                    .filter(key -> nodes.label(key).nodesWith(broken.values().get(0)) > 0)
                    .toList();
            mended = holders.size() == 1 ? new Requirement(holders.get(0), broken.operator(), broken.values()) : null;
        }
        return mended != null || keys.isEmpty()
                ? mended
                : new Requirement(keys.get(0), broken.operator(), broken.values());
    }

    public @Nullable String similarKey(String key) {
        return similarKeys(key).stream().findFirst().orElse(null);
    }

    /** The existing keys that an unknown key may have meant, likeliest first. */
    private List<String> similarKeys(String key) {
        List<String> known = keys();
        Set<String> similar = new LinkedHashSet<>();
        Optional.ofNullable(NearMiss.misspelt(key, known)).ifPresent(similar::add);
        similar.addAll(synonyms(key));
        String name = NearMiss.misspelt(
                nameOf(key),
                known.stream().map(NodeLabelVocabulary::nameOf).distinct().toList());
        known.stream().filter(candidate -> nameOf(candidate).equals(name)).forEach(similar::add);
        return List.copyOf(similar);
    }

    private @Nullable Requirement underAnother(Requirement broken, List<String> keys) {
        return keys.stream()
                .map(key -> withValues(broken, key))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private @Nullable Requirement withValues(Requirement broken, String key) {
        if (broken.operator() != Requirement.Operator.IN) {
            Requirement moved = new Requirement(key, broken.operator(), broken.values());
            return !broken.accepts(null) && values(key).stream().anyMatch(moved::accepts) ? moved : null;
        }
        List<String> candidates = values(key);
        List<Spelling> spellings = candidates.size() == nodes.label(key).domainCount()
                ? nodes.label(key).spellings()
                : Spelling.of(candidates);
        List<String> values = new ArrayList<>();
        for (String value :
                broken.values().subList(0, Math.min(10, broken.values().size()))) {
            String alias =
                    PLATFORM_KEYS.contains(nameOf(key)) ? PLATFORM_NAMES.get(value.toLowerCase(Locale.ROOT)) : null;
            if (alias != null && !candidates.contains(alias)) {
                // Another platform is no correction, however similar its name.
                continue;
            }
            String meant = alias != null ? alias : NearMiss.amongSpellings(value, spellings);
            if (Labels.CAPACITY_KEYS.contains(key) && Labels.CAPACITY_KEYS.contains(broken.key()) && meant == null) {
                meant = candidates.stream()
                        .filter(candidate -> !capacity(value).isEmpty()
                                && capacity(candidate).equals(capacity(value)))
                        .findFirst()
                        .orElse(null);
            }
            if (meant != null && !values.contains(meant)) {
                values.add(meant);
            }
        }
        return values.isEmpty() ? null : new Requirement(key, Requirement.Operator.IN, values);
    }

    private List<String> synonyms(String key) {
        List<String> synonyms = new ArrayList<>();
        Labels.REPLACEMENTS.forEach((old, stable) -> {
            if (old.equals(key) || stable.equals(key)) {
                synonyms.addAll(List.of(old, stable));
            }
        });
        Labels.SYNONYMS.stream().filter(group -> group.contains(key)).forEach(synonyms::addAll);
        synonyms.removeIf(other -> other.equals(key) || values(other).isEmpty());
        return synonyms;
    }

    private List<String> keys() {
        Set<String> keys = new LinkedHashSet<>(nodes.labelKeys());
        pools.forEach(pool -> keys.addAll(pool.shape().labels().stated().keySet()));
        return List.copyOf(keys);
    }

    private static String capacity(String value) {
        return switch (Spelling.of(value).folded()) {
            case "spot", "true" -> "spot";
            case "ondemand", "regular", "standard" -> "on-demand";
            default -> "";
        };
    }

    /** Whether the value is distinctive enough that finding it under another key suggests that key. */
    private static boolean isDistinctive(String value) {
        return value.length() >= 3
                && value.chars().anyMatch(Character::isLetter)
                && !Set.of("true", "false", "yes", "enabled").contains(value);
    }

    private static String nameOf(String key) {
        return key.substring(key.indexOf('/') + 1);
    }
}
