package io.schedlint.cli.options;

import io.schedlint.document.InputException;
import picocli.CommandLine.Option;

/** {@code --server-dry-run}. */
public final class DryRunOption {
    @Option(
            names = "--server-dry-run",
            description =
                    "Send each template's pod to the API server as a dry run, and judge the pod that comes back. Creates nothing, but needs the right to create pods.")
    public boolean isOn;

    public void check(ClusterOptions cluster) {
        if (isOn && cluster.snapshot() != null) {
            throw new InputException("--server-dry-run needs a live cluster, and so does not work with --snapshot");
        }
    }
}
