package io.schedlint.kube.cel;

import io.schedlint.model.Saturating;
import io.schedlint.model.device.Device;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run of a selector on one device: its variables, what it has read of them, and what it has cost. */
final class Evaluation {
    private static final long MOST_COST = 50_000;
    private static final int LARGEST_VALUE = 2048;
    private static final long MOST_REPEATS = 10_000;
    private static final Pattern REPEAT = Pattern.compile("(\\d{1,4}),?\\}");

    private final String text;
    private final Device device;
    private final List<String> missing = new ArrayList<>();
    private boolean readOnlyWhatIsNamed = true;
    private long cost;

    Evaluation(String text, Device device) {
        this.text = text;
        this.device = device;
    }

    Map<String, Object> variables() {
        Map<String, Object> fields = Map.of(
                "driver",
                device.id().driver(),
                "allowMultipleAllocations",
                device.isShareable(),
                "attributes",
                new Domains(device.attributes()),
                "capacity",
                new Domains(device.capacity()));
        Map<String, Object> variables = new HashMap<>(Map.of("device", fields));
        fields.forEach((name, value) -> variables.put("device." + name, value));
        return variables;
    }

    boolean readOnlyWhatIsNamed() {
        return readOnlyWhatIsNamed;
    }

    /** The full name of the missing attribute or capacity that the error mentions; empty if there is none. */
    String missingIn(String error) {
        return missing.stream()
                .filter(name -> error.contains("'" + Device.shortName(name) + "'")
                        || error.endsWith(" " + Device.shortName(name)))
                .findFirst()
                .orElse("");
    }

    long cost() {
        return Math.min(cost, MOST_COST);
    }

    boolean isTooCostly() {
        return cost > MOST_COST;
    }

    /** Adds the cost of one step's value, so that neither a value nor a regular expression can grow without bound. */
    void charge(@Nullable Object value) {
        cost++;
        int size = value instanceof String string
                ? string.length()
                : value instanceof Collection<?> list ? list.size() : 0;
        cost += size > LARGEST_VALUE || (value instanceof String string && repeats(string) > MOST_REPEATS)
                ? MOST_COST
                : size / 16;
        if (isTooCostly()) {
            throw new IllegalStateException("too costly");
        }
        if (value instanceof Collection<?> list) {
            list.forEach(this::charge);
        } else if (value instanceof Optional<?> optional) {
            optional.ifPresent(this::charge);
        } else if (value instanceof Map<?, ?> map && !(value instanceof Domains || value instanceof Names)) {
            map.values().forEach(this::charge);
        }
    }

    private static long repeats(String pattern) {
        return pattern.indexOf('{') < 0
                ? 1
                : REPEAT.matcher(pattern)
                        .results()
                        .mapToLong(count -> Math.max(1, Long.parseLong(count.group(1))))
                        .reduce(1, Saturating::multiply);
    }

    /** A domain that the device lacks reads as an empty map, although {@code in} does not find it. */
    private final class Domains extends AbstractMap<String, Names> {
        private final Map<String, ?> values;

        Domains(Map<String, ?> values) {
            this.values = values;
        }

        @Override
        public Names get(@Nullable Object domain) {
            return new Names(String.valueOf(domain), values);
        }

        @Override
        public Set<Entry<String, Names>> entrySet() {
            readOnlyWhatIsNamed = false;
            return values.keySet().stream()
                    .map(Device::domain)
                    .distinct()
                    .sorted()
                    .collect(Collectors.toMap(domain -> domain, this::get, (one, other) -> one, TreeMap::new))
                    .entrySet();
        }
    }

    private final class Names extends AbstractMap<String, Object> {
        private final String domain;
        private final Map<String, ?> values;

        Names(String domain, Map<String, ?> values) {
            this.domain = domain;
            this.values = values;
        }

        @Override
        public @Nullable Object get(@Nullable Object name) {
            readOnlyWhatIsNamed &= text.contains(String.valueOf(name));
            Object value = values.get(domain + "/" + name);
            if (value == null) {
                missing.add(domain + "/" + name);
            }
            return value == null ? null : Environment.valueOf(value);
        }

        @Override
        public boolean containsKey(@Nullable Object name) {
            return get(name) != null;
        }

        @Override
        public Set<Entry<String, Object>> entrySet() {
            readOnlyWhatIsNamed = false;
            Map<String, Object> own = new TreeMap<>();
            values.forEach((name, value) -> {
                if (Device.domain(name).equals(domain)) {
                    own.put(Device.shortName(name), Environment.valueOf(value));
                }
            });
            return own.entrySet();
        }
    }
}
