package io.schedlint.report.page;

import static io.schedlint.audit.Manifests.audit;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.running;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.audit.Audit;
import io.schedlint.audit.FaultGroup;
import io.schedlint.report.audit.AuditSource;
import org.junit.jupiter.api.Test;

class AuditPageTest {
    private static final String NODE = node("n1", "4", "pool: general", "");

    @Test
    void thePageShowsEachFaultUnderItsCause() {
        Audit audit = audit(
                NODE,
                running("shop/basket", "1", "nodeSelector: {disk: ssd}", ""),
                running("shop/search", "1", "nodeSelector: {disk: ssd}", "n1"));
        FaultGroup cause = FaultGroup.group(audit.faults()).get(0);

        assertThat(AuditPage.of(audit, AuditSource.SAMPLE))
                .contains(cause.id(), "no node has the label disk")
                .contains("schedlint explain deployment/basket -n shop", "schedlint explain deployment/search -n shop");
    }

    @Test
    void textFromTheClusterCannotBecomeMarkup() {
        Audit audit = audit(NODE, running("shop/web", "1", "schedulerName: '<marquee>'", ""));

        assertThat(AuditPage.of(audit, AuditSource.SAMPLE))
                .contains("&lt;marquee&gt;")
                .doesNotContain("<marquee>");
    }
}
