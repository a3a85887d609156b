package io.schedlint.kube.live;

import io.schedlint.kube.api.ServedApis;
import io.schedlint.kube.read.KindSet;
import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a listing of the cluster returns besides the objects.
 *
 * @param kinds the kinds that were requested
 * @param time when the listing began
 * @param version the API server's version; null if it did not report one
 * @param apis null if discovery was refused
 * @param unreadable the kinds that could not be listed, each with the reason
 */
public record Listing(
        KindSet kinds,
        Instant time,
        @Nullable KubernetesVersion version,
        @Nullable ServedApis apis,
        Map<Kind, String> unreadable) {}
