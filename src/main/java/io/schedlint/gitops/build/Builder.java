package io.schedlint.gitops.build;

import io.schedlint.render.Memo;
import io.schedlint.render.helm.ChartFolder;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Renders the charts and kustomizations of one state of a repository, for one cluster. */
public final class Builder {
    private final Toolchain tools;
    private final String kubernetesVersion;
    private final List<String> apiVersions;
    private final Memo<ChartFiles, ChartFolder> charts = new Memo<>();
    private final Set<String> sharedFiles = ConcurrentHashMap.newKeySet();

    public Builder(Toolchain tools, String kubernetesVersion, List<String> apiVersions) {
        this.tools = tools;
        this.kubernetesVersion = kubernetesVersion;
        this.apiVersions = apiVersions;
    }

    public Toolchain tools() {
        return tools;
    }

    /** The names of the files that a kustomization has read from outside its own folder, such as those of a base. */
    public Set<String> sharedFiles() {
        return sharedFiles;
    }

    /** The same as for another state of the repository. */
    public Builder fresh() {
        return new Builder(tools, kubernetesVersion, apiVersions);
    }

    String kubernetesVersion() {
        return kubernetesVersion;
    }

    List<String> apiVersions() {
        return apiVersions;
    }

    ChartFolder open(ChartFiles chart) {
        return charts.get(chart, () -> chart.open(tools));
    }
}
