package io.schedlint.gitops.build;

import io.schedlint.document.InputException;
import io.schedlint.gitops.files.RepositoryIdentity;

/**
 * A chart in a Helm repository or an OCI registry.
 *
 * @param url of a Helm repository, or of the chart itself in a registry
 * @param name empty in a registry
 * @param version a version, a range, or in a registry also a digest; empty for the latest
 * @param isPlainHttp the registry is asked without TLS
 */
public record RemoteChart(String url, String name, String version, boolean isPlainHttp) {
    private static final String OCI = "oci://";

    public RemoteChart {
        url = url.replaceFirst("/+$", "");
        if (!url.matches("[a-z0-9+]+://[^\\s@]+") || url.startsWith("file:") || !name.matches("(\\w[\\w.-]*)?")) {
            throw new InputException(
                    "cannot fetch the chart %s from %s: the name or the URL is not in a form that schedlint accepts"
                            .formatted(name, RepositoryIdentity.withoutCredentials(url)));
        }
    }

    /** A chart by its name, in a repository of either type. */
    public static RemoteChart in(String repository, String name, String version, boolean isPlainHttp) {
        return repository.startsWith(OCI)
                ? new RemoteChart(repository.replaceFirst("/+$", "") + "/" + name, "", version, isPlainHttp)
                : new RemoteChart(repository, name, version, false);
    }

    boolean isOci() {
        return url.startsWith(OCI);
    }

    boolean isDigest() {
        return version.matches("sha256:[0-9a-f]{64}");
    }

    /** Whether the version means the same chart tomorrow. */
    boolean isPinned() {
        return isDigest() || version.matches("v?\\d+\\.\\d+\\.\\d+([-+_][\\w.+-]+)?");
    }

    /** With its port. */
    String host() {
        return url.split("/", -1)[2];
    }

    String title() {
        return (isOci() ? url : name) + (version.isEmpty() ? "" : " " + version) + (isOci() ? "" : " from " + url);
    }
}
