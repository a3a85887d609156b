package io.schedlint.server.tls;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.kube.pem.Pem;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RotationTest {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final Rotation ROTATION =
            new Rotation(List.of("schedlint.schedlint.svc", "127.0.0.1", "::1"), CertificateLifetimes.STANDARD);

    private final Map<String, String> first = ROTATION.next(Map.of(), START, false);

    @Test
    void goodFilesStayAsTheyAre() {
        assertThat(ROTATION.next(first, day(59), true)).isEqualTo(first);
    }

    @Test
    void theServingCertificateIsRenewedWithAThirdOfItsLifeLeft() {
        Map<String, String> next = ROTATION.next(first, day(61), true);

        assertThat(Rotation.served(next, day(61)).identity().expiry()).isEqualTo(day(151));
        assertThat(next).containsEntry(Rotation.BUNDLE, first.get(Rotation.BUNDLE));
    }

    @Test
    void aNewNameGetsANewServingCertificate() {
        List<String> names = List.of("schedlint.elsewhere.svc");
        assertThat(Issuer.covers(Rotation.served(first, START).identity().certificate(), names))
                .isFalse();

        Map<String, String> next = new Rotation(names, CertificateLifetimes.STANDARD).next(first, START, false);

        assertThat(Issuer.covers(Rotation.served(next, START).identity().certificate(), names))
                .isTrue();
    }

    @Test
    void removingTheAuthorityKeyReplacesEverythingInThreeStepsThatEachWait() {
        Map<String, String> removed = new HashMap<>(first);
        removed.remove(Rotation.AUTHORITY_KEY);

        Map<String, String> joined = ROTATION.next(removed, START, true);
        assertThat(bundle(joined)).hasSize(2).containsAll(bundle(first));
        assertThat(joined).containsEntry(Rotation.CERTIFICATE, first.get(Rotation.CERTIFICATE));
        assertThat(ROTATION.next(joined, START, false)).isEqualTo(joined);

        Map<String, String> moved = ROTATION.next(joined, START, true);
        assertThat(bundle(moved)).isEqualTo(bundle(joined));
        assertThat(moved.get(Rotation.KEY)).isNotEqualTo(first.get(Rotation.KEY));
        assertThat(ROTATION.next(moved, START, false)).isEqualTo(moved);

        Map<String, String> left = ROTATION.next(moved, START, true);
        assertThat(bundle(left)).hasSize(1).doesNotContainAnyElementsOf(bundle(first));
        assertTrusted(left, left, START);
    }

    @Test
    void forYearsNeighbouringStatesTrustEachOther() {
        Set<X509Certificate> authorities = new HashSet<>();
        Map<String, String> files = first;
        for (int day = 10; day < 1600; day += 10) {
            Map<String, String> next = ROTATION.next(files, day(day), true);
            assertTrusted(next, files, day(day));
            assertTrusted(files, next, day(day));
            authorities.addAll(bundle(next));
            files = next;
        }
        assertThat(authorities).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca.crt", "ca.key", "tls.crt", "tls.key"})
    void aDamagedFileIsReplaced(String name) {
        Map<String, String> damaged = new HashMap<>(first);
        damaged.put(name, first.get(name).substring(0, 100));

        Map<String, String> next = ROTATION.next(damaged, START, false);

        assertTrusted(next, next, START);
        assertThat(ROTATION.next(next, START, false)).isEqualTo(next);
    }

    @Test
    void aClusterThatSleptPastEveryExpiryStartsAfresh() {
        Map<String, String> next = ROTATION.next(first, day(5000), false);

        assertTrusted(next, next, day(5000));
        assertThat(bundle(next)).hasSize(1);
    }

    private static void assertTrusted(Map<String, String> serving, Map<String, String> trusting, Instant now) {
        CertificateAndKey identity = Rotation.served(serving, now).identity();
        assertThat(bundle(trusting))
                .anyMatch(authority -> identity.isSignedBy(authority)
                        && CertificateAndKey.expiry(authority).isAfter(now));
    }

    private static List<X509Certificate> bundle(Map<String, String> files) {
        return Pem.certificates(files.get(Rotation.BUNDLE));
    }

    private static Instant day(int number) {
        return START.plus(Duration.ofDays(number));
    }
}
