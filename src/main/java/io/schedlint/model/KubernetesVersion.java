package io.schedlint.model;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Kubernetes 1.x release. An unknown patch version counts as the latest. */
public record KubernetesVersion(int minor, int patch) implements Comparable<KubernetesVersion> {
    private static final int LAST_PATCH = 999;

    /** Used when nothing shows the cluster's version. */
    public static final KubernetesVersion ASSUMED = of(34);

    /** The newest version whose fields and values schedlint knows. */
    public static final KubernetesVersion NEWEST_KNOWN = of(37);

    private static final Pattern TEXT = Pattern.compile("v?1\\.(\\d{2,3})(?:\\.(\\d{1,3}))?([+-].*)?");

    public static KubernetesVersion of(int minor) {
        return new KubernetesVersion(minor, LAST_PATCH);
    }

    /** Parses text such as 1.34 or v1.34.3-eks-1a2b. Returns null for anything else. */
    public static @Nullable KubernetesVersion parse(String text) {
        Matcher parts = TEXT.matcher(text);
        return !parts.matches()
                ? null
                : new KubernetesVersion(
                        Integer.parseInt(parts.group(1)),
                        parts.group(2) == null ? LAST_PATCH : Integer.parseInt(parts.group(2)));
    }

    public boolean isKnown() {
        return compareTo(NEWEST_KNOWN) <= 0;
    }

    @Override
    public int compareTo(KubernetesVersion other) {
        return minor == other.minor ? Integer.compare(patch, other.patch) : Integer.compare(minor, other.minor);
    }

    @Override
    public String toString() {
        return "1." + minor + (patch == LAST_PATCH ? "" : "." + patch);
    }
}
