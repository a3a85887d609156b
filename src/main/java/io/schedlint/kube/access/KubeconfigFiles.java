package io.schedlint.kube.access;

import io.schedlint.document.InputException;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.document.text.Syntax;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds and merges kubeconfigs as kubectl does: the first file that defines a name wins. */
final class KubeconfigFiles {
    private static final int MOST_BYTES = 64 << 20;

    private final Map<String, KubeconfigEntry> clusters = new TreeMap<>();
    private final Map<String, KubeconfigEntry> users = new TreeMap<>();
    private final Map<String, KubeconfigEntry> contexts = new TreeMap<>();
    private String current = "";

    KubeconfigFiles(@Nullable Path given, Map<String, String> environment) {
        if (given != null && !Files.exists(given)) {
            throw new InputException("the kubeconfig " + given + " does not exist");
        }
        (given != null ? List.of(given) : usual(environment)).forEach(this::add);
    }

    private static List<Path> usual(Map<String, String> environment) {
        String listed = environment.getOrDefault("KUBECONFIG", "");
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        return Arrays.stream(
                        listed.isEmpty() ? new String[] {home + "/.kube/config"} : listed.split(File.pathSeparator))
                .filter(name -> !name.isEmpty())
                .map(Path::of)
                .filter(Files::exists)
                .toList();
    }

    private void add(Path file) {
        List<Syntax> documents = new ArrayList<>();
        try (InputStream stream = Files.newInputStream(file)) {
            Documents.each(Documents.decode(stream.readNBytes(MOST_BYTES)), file.toString(), documents::add);
        } catch (IOException e) {
            throw InputException.cannot("read the kubeconfig " + file, e);
        } catch (InputException e) {
            throw new InputException("cannot read the kubeconfig " + e.getMessage());
        }
        if (documents.isEmpty()) {
            return;
        }
        Syntax document = documents.get(0);
        Field root = Field.lenient(document.value(), fault -> {
            throw document.locate(file.toString(), fault);
        });
        add(root, "cluster", file, clusters);
        add(root, "user", file, users);
        add(root, "context", file, contexts);
        current = current.isEmpty() ? root.get("current-context").text() : current;
    }

    private static void add(Field root, String kind, Path file, Map<String, KubeconfigEntry> entries) {
        for (Field named : root.get(kind + "s").elements()) {
            entries.putIfAbsent(named.get("name").text(), new KubeconfigEntry(named.get(kind), file));
        }
    }

    boolean hasContexts() {
        return !contexts.isEmpty();
    }

    /** @param wanted null for the current one */
    String nameOf(@Nullable String wanted) {
        return wanted == null || wanted.isEmpty() ? current : wanted;
    }

    /** @param wanted null for the current one */
    Context context(@Nullable String wanted) {
        String name = nameOf(wanted);
        String choices = contexts.isEmpty() ? "it has none" : "it has " + String.join(", ", contexts.keySet());
        KubeconfigEntry context = contexts.get(name);
        if (context == null) {
            throw new InputException(
                    name.isEmpty()
                            ? "the kubeconfig has no current context; name one with --context: " + choices
                            : "the kubeconfig has no context named " + name + "; " + choices);
        }
        KubeconfigEntry cluster = clusters.get(context.text("cluster"));
        if (cluster == null) {
            throw new InputException("the kubeconfig does not define the cluster of its context " + name);
        }
        // As behind `kubectl proxy`, a context may do without a user.
        KubeconfigEntry nobody = new KubeconfigEntry(Field.strict(Json.NODES.objectNode()), context.file());
        String user = context.text("user");
        return new Context(cluster, user, users.getOrDefault(user, nobody), context.text("namespace"));
    }
}
