package io.schedlint.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.Requirement.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;

class ValueSetTest {
    /** Wider than anything that a drawn requirement names, so that it stands for all values. */
    private static final List<String> VALUES = Stream.concat(
                    IntStream.rangeClosed(-3, 9).mapToObj(Integer::toString), Stream.of("a", "b", "other"))
            .toList();

    @Property(seed = "11", tries = 3000)
    void agreesWithTryingEveryValue(@ForAll long seed) {
        Random random = new Random(seed);
        List<Requirement> all =
                Stream.generate(() -> draw(random)).limit(1 + random.nextInt(4)).toList();
        List<String> allowed =
                VALUES.stream().filter(value -> meets(all, value)).toList();
        int limit = random.nextInt(8);
        Requirement other = draw(random);

        ValueSet set = all.stream().map(ValueSet::of).reduce(ValueSet.ANY, ValueSet::intersect);

        assertThat(VALUES.stream().filter(set::has)).as("%s", all).containsExactlyElementsOf(allowed);
        assertThat(set.mayBeAbsent()).isEqualTo(meets(all, null));
        assertThat(set.isEmpty()).isEqualTo(allowed.isEmpty() && !meets(all, null));
        assertThat(set.greatestUpTo(limit))
                .isEqualTo(IntStream.rangeClosed(-3, limit)
                        .filter(number -> allowed.contains("" + number))
                        .asLongStream()
                        .max());
        if (set.implies(other)) {
            assertThat(allowed).allMatch(value -> meets(List.of(other), value));
            assertThat(!meets(all, null) || meets(List.of(other), null)).isTrue();
        }
    }

    @Example
    void nothingLiesPastTheLastNumber() {
        assertThat(ValueSet.of(new Requirement("k", Operator.GREATER, List.of("" + Long.MAX_VALUE)))
                        .isEmpty())
                .isTrue();
        assertThat(ValueSet.of(new Requirement("k", Operator.LESS, List.of("" + Long.MIN_VALUE)))
                        .isEmpty())
                .isTrue();
        assertThat(ValueSet.of(new Requirement("k", Operator.AT_LEAST, List.of("" + Long.MAX_VALUE)))
                        .isEmpty())
                .isFalse();
    }

    private static Requirement draw(Random random) {
        Operator operator = Operator.values()[random.nextInt(Operator.values().length)];
        List<String> values = new ArrayList<>();
        switch (operator) {
            case IN, NOT_IN ->
                Stream.of("0", "1", "2", "3", "4", "5", "a", "b")
                        .filter(unused -> random.nextBoolean())
                        .forEach(values::add);
            case EXISTS, DOES_NOT_EXIST -> {}
            default -> values.add("" + random.nextInt(6));
        }
        return new Requirement("k", operator, values);
    }

    private static boolean meets(List<Requirement> all, @Nullable String value) {
        Integer number = value != null && value.matches("-?\\d") ? Integer.valueOf(value) : null;
        return all.stream().allMatch(each -> switch (each.operator()) {
            case IN -> value != null && each.values().contains(value);
            case NOT_IN -> value == null || !each.values().contains(value);
            case EXISTS -> value != null;
            case DOES_NOT_EXIST -> value == null;
            case GREATER ->
                number != null && number > Integer.parseInt(each.values().get(0));
            case LESS ->
                number != null && number < Integer.parseInt(each.values().get(0));
            case AT_LEAST ->
                number != null && number >= Integer.parseInt(each.values().get(0));
            case AT_MOST ->
                number != null && number <= Integer.parseInt(each.values().get(0));
        });
    }
}
