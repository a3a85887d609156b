package io.schedlint.cli.options;

import io.schedlint.document.InputException;
import picocli.CommandLine.Option;

/** {@code --server-dry-run}. */
public final class DryRunOption {
    @Option(
            names = "--server-dry-run",
            description =
                    "Send a pod from each template to the API server as a dry run, and check the pod that comes back. This creates nothing, but needs permission to create pods.")
    public boolean isOn;

    public void check(ClusterOptions cluster) {
        if (isOn && cluster.snapshot() != null) {
            throw new InputException("--server-dry-run needs a live cluster, and so does not work with --snapshot");
        }
    }
}
