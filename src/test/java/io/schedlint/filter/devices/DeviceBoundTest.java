package io.schedlint.filter.devices;

import static io.schedlint.testing.Gpus.CLAIMS;
import static io.schedlint.testing.Gpus.cluster;
import static io.schedlint.testing.Gpus.selectors;
import static io.schedlint.testing.Gpus.template;
import static io.schedlint.testing.Scenario.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Scenario;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the verdicts against a search that shares no code with the allocator, and tries every way to hand out the devices. */
class DeviceBoundTest {
    private record Card(String model, int numa) {}

    private record Ask(String model, int count) {}

    static IntStream seeds() {
        return IntStream.range(0, 150);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void noWayToAllocateRefutesANever(int seed) {
        Random random = new Random(seed);
        int large = random.nextInt(4);
        int small = 1 + random.nextInt(4);
        List<Card> cards = Stream.concat(
                        IntStream.range(0, large).mapToObj(index -> new Card("h100", index / 2)),
                        IntStream.range(0, small).mapToObj(index -> new Card("t4", index / 2)))
                .toList();
        List<List<Ask>> requests = Stream.generate(() -> Stream.generate(
                                () -> new Ask(List.of("", "h100", "t4").get(random.nextInt(3)), 1 + random.nextInt(2)))
                        .limit(1 + random.nextInt(2))
                        .toList())
                .limit(1 + random.nextInt(2))
                .toList();
        boolean isAligned = random.nextInt(3) == 0;
        int most = mostPods(cards, requests, isAligned, 0, new HashMap<>());
        Scenario scenario = cluster("a %s*h100 %s*t4".formatted(large, small))
                .with(template(
                        text(requests) + (isAligned ? ", constraints: [{matchAttribute: gpu.example.com/numa}]" : "")));

        Judgement possible = scenario.judge(deployment(Math.max(1, most), CLAIMS));
        assertThat(possible.verdict() == Verdict.NEVER).as("%s", possible).isEqualTo(most == 0);
        assertThat(possible.placed() > 0).isEqualTo(most > 0);
        assertThat(scenario.judge(deployment(most + 1, CLAIMS)).placed()).isLessThanOrEqualTo(most);
    }

    private static String text(List<List<Ask>> requests) {
        return IntStream.range(0, requests.size())
                .mapToObj(index -> IntStream.range(0, requests.get(index).size())
                        .mapToObj(place -> {
                            Ask ask = requests.get(index).get(place);
                            return "{name: a%s, deviceClassName: gpu, count: %s, %s}"
                                    .formatted(place, ask.count, selectors("@.model.startsWith('" + ask.model + "')"));
                        })
                        .collect(Collectors.joining(", ", "{name: r" + index + ", firstAvailable: [", "]}")))
                .collect(Collectors.joining(", ", "requests: [", "]"));
    }

    /** Sets of cards are bit masks. */
    private static int mostPods(
            List<Card> cards, List<List<Ask>> requests, boolean isAligned, int taken, Map<Integer, Integer> known) {
        if (!known.containsKey(taken)) {
            int most = 0;
            for (int set = 1; set < 1 << cards.size(); set++) {
                if ((set & taken) == 0
                        && (!isAligned
                                || of(cards, set).map(Card::numa).distinct().count() == 1)
                        && serves(cards, set, requests)) {
                    most = Math.max(most, 1 + mostPods(cards, requests, isAligned, taken | set, known));
                }
            }
            known.put(taken, most);
        }
        return known.get(taken);
    }

    private static boolean serves(List<Card> cards, int set, List<List<Ask>> requests) {
        return requests.isEmpty()
                ? set == 0
                : IntStream.rangeClosed(1, set)
                        .filter(part -> (part & set) == part)
                        .anyMatch(part -> requests.get(0).stream()
                                        .anyMatch(ask -> Integer.bitCount(part) == ask.count
                                                && of(cards, part).allMatch(card -> card.model.startsWith(ask.model)))
                                && serves(cards, set & ~part, requests.subList(1, requests.size())));
    }

    private static Stream<Card> of(List<Card> cards, int set) {
        return IntStream.range(0, cards.size())
                .filter(index -> (set >> index & 1) == 1)
                .mapToObj(cards::get);
    }
}
