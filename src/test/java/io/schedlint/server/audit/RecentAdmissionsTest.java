package io.schedlint.server.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.settings.Mode;
import io.schedlint.webhook.Admission;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecentAdmissionsTest {
    private final RecentAdmissions recent = new RecentAdmissions();

    @Test
    void keepsTheNewestAndARetryOnlyOnce() {
        IntStream.range(0, 150).forEach(number -> hear("web-" + number));
        hear("web-140");

        assertThat(recent.list())
                .hasSize(RecentAdmissions.MOST)
                .extracting(admission -> admission.judgement().workload().name())
                .startsWith("web-140", "web-149")
                .endsWith("web-50")
                .doesNotHaveDuplicates();
    }

    @Test
    void aHugeManifestTakesLittleRoom() {
        hear("x".repeat(1_000_000));

        assertThat(recent.list().toString()).hasSizeLessThan(5000);
    }

    @Test
    void keepsOnlyWhatWasWarnedDeniedOrWouldHaveBeen() {
        hear("fine", Admission.Decision.ALLOWED, false);
        hear("audited", Admission.Decision.ALLOWED, true);
        hear("denied", Admission.Decision.DENIED, true);

        assertThat(recent.list())
                .extracting(admission -> admission.judgement().workload().name())
                .containsExactly("denied", "audited");
    }

    private void hear(String name) {
        hear(name, Admission.Decision.WARNED, false);
    }

    private void hear(String name, Admission.Decision decision, boolean enforceWouldDeny) {
        Judgement judgement =
                Judgement.unknown(new ObjectKey(Kind.DEPLOYMENT, "shop", name), 1, Code.TIME_BUDGET, name, name);
        recent.heard(new Admission(
                Instant.EPOCH,
                "alice",
                "CREATE",
                false,
                "",
                null,
                Mode.WARN,
                decision,
                enforceWouldDeny,
                judgement,
                null));
    }
}
