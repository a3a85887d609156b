package io.schedlint.render.helm;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.kube.manifest.ManifestFile;
import io.schedlint.render.Rendering;
import io.schedlint.render.ToolRunner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs {@code helm template}: as the user would, or with one thing changed. */
public final class Helm {
    /** What Helm calls a release that was given no name. */
    public static final String UNNAMED = "release-name";

    /** A large cluster has more APIs than fit into one argument. */
    private static final int APIS_IN_ONE_FLAG = 500;

    /**
     * @param values the files of {@code --values}, in their order
     * @param kubernetesVersion the cluster's, since templates branch on it
     * @param apiVersions what {@code .Capabilities.APIVersions} has in addition to Helm's built-in list
     * @param sets the arguments of {@code --set}
     * @param flags any other flags
     */
    public record Install(
            String release,
            String namespace,
            String kubernetesVersion,
            List<String> apiVersions,
            List<ManifestFile> values,
            List<String> sets,
            List<String> flags) {}

    private record Variant(List<String> flags, @Nullable String lastValues) {}

    private final ChartFolder chart;
    private final Install install;
    private final ToolRunner toolRunner;
    private final String chartDigest;
    private final Map<Variant, Optional<Rendering>> tried = new HashMap<>();

    Helm(ChartFolder chart, Install install, ToolRunner toolRunner) {
        this.chart = chart;
        this.install = install;
        this.toolRunner = toolRunner;
        this.chartDigest = chart.digest();
    }

    String output() {
        return output(new Variant(List.of(), null));
    }

    Rendering render() {
        return toolRunner.read(output(), install.namespace()).asHelmRelease();
    }

    /** Renders with extra flags after the user's; null if the chart refuses them. */
    @Nullable
    Rendering withFlags(List<String> flags) {
        return attempt(new Variant(flags, null));
    }

    /** Renders with another text for the last values file; null if the chart refuses it. */
    @Nullable
    Rendering withLastValues(String text) {
        return attempt(new Variant(List.of(), text));
    }

    /** Whether the user's own {@code --set} names the value, or a part of it. */
    boolean isSetByFlag(String name) {
        Pattern named = Pattern.compile("(^|,)" + Pattern.quote(name) + "[=.\\[]");
        return install.sets().stream().anyMatch(set -> named.matcher(set).find());
    }

    /** The values that the templates see. */
    JsonNode mergedValues() {
        Variant only = new Variant(List.of("--show-only=" + ChartFolder.VALUES_TEMPLATE), null);
        String printed = template(chart.withValuesTemplate(), only);
        String encoded = Documents.single(printed, "helm template")
                .value()
                .path("values")
                .asText();
        try {
            return Json.read(Base64.getDecoder().decode(encoded));
        } catch (IOException e) {
            throw InputException.cannot("read the chart's values", e);
        }
    }

    private @Nullable Rendering attempt(Variant variant) {
        return tried.computeIfAbsent(variant, unused -> {
                    try {
                        return Optional.of(toolRunner.read(output(variant), install.namespace()));
                    } catch (InputException refused) {
                        return Optional.empty();
                    }
                })
                .orElse(null);
    }

    private String output(Variant variant) {
        List<?> input = List.of(
                chartDigest,
                install.release(),
                install.namespace(),
                install.kubernetesVersion(),
                install.apiVersions(),
                install.values().stream().map(ManifestFile::text).toList(),
                install.sets(),
                install.flags(),
                variant);
        return toolRunner.once(input, () -> template(chart.path(), variant));
    }

    private String template(Path folder, Variant variant) {
        List<String> command = new ArrayList<>(List.of(
                "helm",
                "template",
                "--namespace=" + install.namespace(),
                "--kube-version=" + install.kubernetesVersion()));
        List<String> apis = install.apiVersions();
        for (int from = 0; from < apis.size(); from += APIS_IN_ONE_FLAG) {
            command.add("--api-versions="
                    + String.join(",", apis.subList(from, Math.min(apis.size(), from + APIS_IN_ONE_FLAG))));
        }
        for (int index = 0; index < install.values().size(); index++) {
            ManifestFile file = install.values().get(index);
            String replacement = index == install.values().size() - 1 ? variant.lastValues() : null;
            Path path = replacement == null ? file.path() : toolRunner.draft(replacement);
            // Helm reads this flag as CSV, and a name may hold a comma.
            String name = (path == null ? toolRunner.draft(file.text()) : path).toString();
            command.add("--values=\"" + name.replace("\"", "\"\"") + "\"");
        }
        install.sets().forEach(set -> command.add("--set=" + set));
        command.addAll(install.flags());
        command.addAll(variant.flags());
        command.addAll(List.of("--", install.release(), folder.toString()));
        return toolRunner.run(command);
    }
}
