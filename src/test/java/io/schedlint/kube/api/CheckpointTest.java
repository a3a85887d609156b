package io.schedlint.kube.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckpointTest {
    private static Set<ObjectKey> nodes(String names) {
        return Arrays.stream(names.split(" "))
                .map(name -> ObjectKey.of(Kind.NODE, name))
                .collect(Collectors.toSet());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "it has the newest object,              a b, 50,  a b,   true",
        "it lacks the newest change,            a b, 49,  a b,   false",
        "it has an object that is gone,         a b, 60,  a b c, false",
        "it leaves out what has no bearing,     a b, 50,  a,     true",
        "it has gone on to later objects,       a b, 101, a b c, true",
        "too many to read and short of the store,  , 99,  a b,   false",
        "too many to read and level with it,       , 100, a b,   true"
    })
    void aWatchHasReachedIt(String rule, String listed, long watched, String held, boolean reached) {
        Checkpoint checkpoint = new Checkpoint(100, 50, listed == null ? null : nodes(listed));
        assertThat(checkpoint.isReachedAt(watched, () -> nodes(held))).isEqualTo(reached);
    }

    @Test
    void aVersionThatIsNoNumberProvesNothing() {
        assertThatIOException().isThrownBy(() -> Checkpoint.number("a7"));
    }
}
