package io.schedlint.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.advice.Advisor;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.RandomCase;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Holds verdicts against a {@link PlainSearch}. {@code -Dschedlint.proofs=N} tries more cases. */
class NeverIsAProofTest {
    private static final int CASES = Integer.getInteger("schedlint.proofs", 2000);

    /** Seeds past the usual ones that have each shown a fault. */
    private static final long[] ONCE_WRONG = {
        2441, 2999, 3899, 7796, 11817, 11972, 12938, 13348, 14568, 18607, 19757, 19804
    };

    private record Judged(long seed, RandomCase drawn, Verdict verdict) {
        boolean canRun(boolean isIdle, boolean grows) {
            return new PlainSearch(
                            drawn.cluster().objects(), grows ? drawn.spareNodes() : List.of(), drawn.workload(), isIdle)
                    .canRun();
        }

        @Override
        public String toString() {
            return "seed " + seed + " " + drawn.features() + " " + verdict;
        }
    }

    private static final List<Judged> JUDGED = LongStream.concat(LongStream.range(0, CASES), LongStream.of(ONCE_WRONG))
            .mapToObj(seed -> {
                RandomCase drawn = RandomCase.wide(seed);
                return new Judged(seed, drawn, verdict(drawn.cluster(), drawn.workload()));
            })
            .toList();

    @Test
    void noOrderOfStepsRefutesANever() {
        assertThat(given(Verdict.NEVER))
                .filteredOn(each -> each.canRun(true, true) || each.canRun(false, true))
                .isEmpty();
    }

    @Test
    void someOrderOfStepsRunsWhatIsSchedulable() {
        assertThat(given(Verdict.SCHEDULABLE))
                // One that targets no node wants nothing.
                .filteredOn(each -> !each.drawn.features().contains("DaemonSet") && !each.canRun(false, false))
                .isEmpty();
    }

    @Test
    void everyFeatureMeetsBothVerdicts() {
        for (Verdict verdict : List.of(Verdict.NEVER, Verdict.SCHEDULABLE)) {
            Map<String, Long> counts = given(verdict).stream()
                    .flatMap(each -> each.drawn.features().stream())
                    .collect(Collectors.groupingBy(feature -> feature, Collectors.counting()));
            assertThat(counts)
                    .hasSize(21)
                    .allSatisfy(
                            (feature, count) -> assertThat(count).as(feature).isGreaterThan(2));
        }
    }

    @Test
    void withOneRuleBetweenReplicasTheBoundIsExact() {
        for (int seed = 0; seed < 300; seed++) {
            RandomCase drawn = new RandomCase(seed);
            Scenario idle = drawn.idleCluster();
            boolean canRun = new PlainSearch(idle.objects(), List.of(), drawn.workload(), true).canRun();

            assertThat(verdict(idle, drawn.workload()))
                    .as("seed %s", seed)
                    .isEqualTo(canRun ? Verdict.SCHEDULABLE : Verdict.NEVER);
        }
    }

    @Test
    void namesAndOrderChangeNoVerdict() {
        assertThat(JUDGED)
                .filteredOn(each -> verdict(disguised(each), each.drawn.workload()) != each.verdict)
                .isEmpty();
    }

    /** With other names for nodes, volumes and all pods but a StatefulSet's, and in another order. */
    private static Scenario disguised(Judged original) {
        Random random = new Random(original.seed);
        List<Integer> numbers = IntStream.range(0, 10).boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(numbers, random);
        List<JsonNode> objects = new ArrayList<>(original.drawn.cluster().objects());
        Collections.shuffle(objects, random);
        Pattern numbered = Pattern.compile("\"(n|resident-|disk-"
                + (original.drawn.features().contains("StatefulSet") ? "" : "|web-") + ")(\\d)\"");
        Scenario renamed = Scenario.nodes("");
        objects.forEach(object -> renamed.with(TestDocuments.parse(numbered.matcher(object.toString())
                .replaceAll(name -> "\"$1x" + numbers.get(Integer.parseInt(name.group(2))) + "\""))));
        return renamed;
    }

    private static List<Judged> given(Verdict verdict) {
        return JUDGED.stream().filter(each -> each.verdict == verdict).toList();
    }

    private static Verdict verdict(Scenario cluster, JsonNode workload) {
        return cluster.options(new Advisor.Options(Duration.ofMinutes(1), true, 0))
                .judge(workload)
                .verdict();
    }
}
