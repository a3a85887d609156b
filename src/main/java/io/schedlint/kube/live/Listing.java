package io.schedlint.kube.live;

import io.schedlint.kube.read.KindSet;
import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a listing tells beside its objects.
 *
 * @param kinds those that were asked for
 * @param time when it began
 * @param version the API server's; null if it would not say
 * @param unreadable the watched kinds that it lacks, each with the reason
 */
public record Listing(KindSet kinds, Instant time, @Nullable KubernetesVersion version, Map<Kind, String> unreadable) {}
