package io.schedlint.gitops.build;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.document.text.Documents;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.render.FileSet;
import io.schedlint.render.Memo;
import io.schedlint.render.ToolRunner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The tools, and what they have done so far. It is shared by every revision and every trial of one run. */
public final class Toolchain {
    /** @param template the file that Helm's {@code # Source:} comment names; empty if there is none */
    record Printed(JsonNode document, String template) {}

    private final ToolRunner runner;
    private final ChartCache charts;
    private final Memo<String, Path> copies = new Memo<>();
    private final Memo<String, List<Printed>> parsed = new Memo<>();

    /** @param cache the folder in which fetched charts are kept */
    public Toolchain(ToolRunner runner, Path cache) {
        this.runner = runner;
        this.charts = new ChartCache(runner, cache);
    }

    public ToolRunner runner() {
        return runner;
    }

    public ChartCache charts() {
        return charts;
    }

    /** A temporary folder that holds these files and no others. */
    Path copy(FileSet files, String digest) {
        return copies.get(digest, () -> {
            try {
                return runner.newFolder(files::writeTo);
            } catch (IOException e) {
                throw InputException.cannot("make a temporary copy", e);
            }
        });
    }

    /** The objects in a tool's output. They are shared, and must not be changed. */
    List<Printed> parse(String output, String tool) {
        return parsed.get(output, () -> {
            List<Printed> objects = new ArrayList<>();
            Documents.each(output, "the output of " + tool, document -> {
                if (Manifests.isObject(document.value())) {
                    objects.add(new Printed(document.value(), Bundle.helmTemplate(output, document.start())));
                }
            });
            return objects;
        });
    }
}
