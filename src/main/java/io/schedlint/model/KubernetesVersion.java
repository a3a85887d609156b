package io.schedlint.model;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A minor release of Kubernetes 1. */
public record KubernetesVersion(int minor) implements Comparable<KubernetesVersion> {
    /** Of a cluster that gives no sign of its own. */
    public static final KubernetesVersion ASSUMED = new KubernetesVersion(34);

    private static final Pattern TEXT = Pattern.compile("v?1\\.(\\d{2,3})([.+-].*)?");

    /** From such as 1.34 or v1.34.3-eks-1a2b; null for anything else. */
    public static @Nullable KubernetesVersion parse(String text) {
        Matcher parts = TEXT.matcher(text);
        return parts.matches() ? new KubernetesVersion(Integer.parseInt(parts.group(1))) : null;
    }

    @Override
    public int compareTo(KubernetesVersion other) {
        return Integer.compare(minor, other.minor);
    }

    @Override
    public String toString() {
        return "1." + minor;
    }
}
