package io.schedlint.server.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.settings.Mode;
import io.schedlint.webhook.Admission;
import io.schedlint.webhook.Admission.Decision;
import io.schedlint.webhook.Reply;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecorderTest {
    private static Admission admission(String user, Decision decision, boolean enforceWouldDeny) {
        Judgement judgement = Judgement.unknown(new ObjectKey(Kind.JOB, "shop", "web"), 1, Code.TAINT, "", "");
        return new Admission(
                Instant.EPOCH, user, "CREATE", true, "", null, Mode.AUDIT, decision, enforceWouldDeny, judgement, null);
    }

    @Test
    void aUsersNameCannotForgeAFieldOrALine() {
        assertThat(Recorder.line(admission("eve decision=denied\n", Decision.ALLOWED, false), Map.of("mode", "audit")))
                .isEqualTo("CREATE Job shop/web user=eve\\x20decision=denied\\n dry-run=true mode=audit");
    }

    @Test
    void listenersHearEveryAdmission() {
        List<String> heard = new CopyOnWriteArrayList<>();
        try (Recorder recorder =
                new Recorder(new SimpleMeterRegistry(), List.of(admission -> heard.add(admission.user())))) {
            Stream.of(
                            admission("fine", Decision.ALLOWED, false),
                            admission("audited", Decision.ALLOWED, true),
                            admission("warned", Decision.WARNED, false),
                            admission("denied", Decision.DENIED, true))
                    .forEach(admission ->
                            recorder.record(new Reply("uid", null, List.of(), Map.of(), admission, null, false), 1, 0));
        }
        assertThat(heard).containsExactly("fine", "audited", "warned", "denied");
    }

    @Test
    void aWaitForTheViewIsTimedApartFromTheReview() {
        SimpleMeterRegistry registry = new SimpleMeterRegistry();
        Reply reply = new Reply("uid", null, List.of(), Map.of(), admission("eve", Decision.DENIED, true), null, false);
        try (Recorder recorder = new Recorder(registry, List.of())) {
            recorder.record(reply, 900, 700);
            recorder.record(reply, 100, 0);
        }
        assertThat(registry.timer("schedlint.review.duration").totalTime(TimeUnit.NANOSECONDS))
                .isEqualTo(300);
        assertThat(registry.timer("schedlint.confirmation.wait").totalTime(TimeUnit.NANOSECONDS))
                .isEqualTo(700);
        assertThat(registry.timer("schedlint.confirmation.wait").count()).isOne();
    }
}
