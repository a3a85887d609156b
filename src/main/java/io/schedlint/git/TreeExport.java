package io.schedlint.git;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.schedlint.document.InputException;
import io.schedlint.document.text.Documents;
import io.schedlint.kube.ShutdownGuard;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Writes the files of a commit into an empty folder. It reads git's objects itself, since {@code git archive} and
 * {@code git checkout} leave out or rewrite files as the repository's own attributes say.
 */
final class TreeExport {
    private static final long MOST_BYTES = 1L << 30;
    private static final int LONGEST_LINK = 4096;
    private static final String LINK = "120000";
    private static final String SUBMODULE = "160000";

    private record Entry(String mode, String object, String name) {
        /** Reads a line of {@code git ls-tree}: MODE TYPE OBJECT, a tab, and the name. */
        static Entry parse(String line) {
            int tab = line.indexOf('\t');
            return new Entry(
                    line.substring(0, 6), line.substring(line.lastIndexOf(' ', tab) + 1, tab), line.substring(tab + 1));
        }
    }

    private final Repository repository;
    private final String commit;
    private final Path folder;
    private long bytesLeft = MOST_BYTES;

    TreeExport(Repository repository, String commit, Path folder) {
        this.repository = repository;
        this.commit = commit;
        this.folder = folder;
    }

    /** @param wanted the files and folders to write, relative to the root; empty for all */
    void write(List<Path> wanted) throws IOException {
        List<Entry> all = repository.lines("ls-tree", "-r", "-z", "--full-tree", commit).stream()
                .map(Entry::parse)
                .toList();
        List<Entry> selected = wanted.isEmpty()
                ? all
                : all.stream().filter(entry -> isWanted(entry, wanted)).toList();
        // A link may lead anywhere in the repository.
        List<Entry> entries = selected.stream().anyMatch(entry -> entry.mode().equals(LINK)) ? all : selected;
        Set<String> changed = new HashSet<>(repository.changedSince(commit));
        Map<Path, String> links = new LinkedHashMap<>();
        Process git = repository.start("cat-file", "--batch");
        try (InputStream objects = git.getInputStream();
                Writer requests = git.outputWriter(StandardCharsets.UTF_8)) {
            for (Entry entry : entries) {
                Path target = target(entry);
                Path present = repository.root().resolve(entry.name());
                if (entry.mode().equals(SUBMODULE)) {
                    writeSubmodule(present, entry.object(), target);
                } else if (entry.mode().equals(LINK)) {
                    byte[] destination = read(entry, requests, objects);
                    if (destination.length <= LONGEST_LINK) {
                        links.put(target, new String(destination, StandardCharsets.UTF_8));
                    }
                } else if (!changed.contains(entry.name())) {
                    // The working tree's copy has been through filters such as git-crypt's, and git's object has not.
                    // A sparse checkout has no copy, and then needs none.
                    if (Files.isRegularFile(present, LinkOption.NOFOLLOW_LINKS)) {
                        copy(present, target);
                    }
                } else {
                    byte[] contents = read(entry, requests, objects);
                    create(target, () -> Files.write(target, contents));
                }
            }
        } finally {
            git.destroy();
        }
        copyFetchedSubcharts();
        link(links);
    }

    private static boolean isWanted(Entry entry, List<Path> wanted) {
        String name = entry.name() + "/";
        return wanted.stream()
                .map(path -> path + "/")
                .anyMatch(path -> path.equals("/") || name.startsWith(path) || path.startsWith(name));
    }

    /** Git does not check the names in a tree until it checks them out. */
    private Path target(Entry entry) throws IOException {
        try {
            Path target = folder.resolve(entry.name()).normalize();
            if (target.startsWith(folder)
                    && !("/" + entry.name() + "/").toLowerCase(Locale.ROOT).contains("/.git/")) {
                return target;
            }
        } catch (InvalidPathException e) {
            throw new IOException("the name " + entry.name() + " needs a UTF-8 locale, such as LC_ALL=C.UTF-8", e);
        }
        throw new IOException("it has a file with the invalid name " + entry.name());
    }

    private byte[] read(Entry entry, Writer requests, InputStream objects) throws IOException {
        requests.append(entry.object()).append('\n').flush();
        StringBuilder header = new StringBuilder();
        for (int next = objects.read(); next > '\n'; next = objects.read()) {
            header.append((char) next);
        }
        String blob = entry.object() + " blob ";
        if (!header.toString().startsWith(blob)) {
            throw new IOException("git lacks the contents of " + entry.name());
        }
        byte[] contents = objects.readNBytes(charge(Long.parseLong(header.substring(blob.length()))));
        objects.skipNBytes(1);
        return contents;
    }

    private int charge(long bytes) throws IOException {
        bytesLeft -= bytes;
        if (bytesLeft < 0) {
            throw new IOException("its files are larger than " + (MOST_BYTES >> 30) + " GiB");
        }
        return (int) bytes;
    }

    private void copy(Path file, Path target) throws IOException {
        charge(Files.size(file));
        create(target, () -> Files.copy(file, target));
    }

    private static void create(Path target, ShutdownGuard.Action writing) throws IOException {
        ShutdownGuard.run(() -> {
            Files.createDirectories(target.getParent());
            writing.run();
        });
    }

    /** A submodule that is not checked out stays empty, as it is in the working tree. */
    private void writeSubmodule(Path present, String pinned, Path target) throws IOException {
        if (Files.exists(present.resolve(".git"))) {
            Repository submodule = new Repository(present);
            new TreeExport(submodule, submodule.commit(pinned), target).write(List.of());
        }
    }

    /** What {@code helm dependency build} fetched is seldom committed. It fits the commit if the chart asks for the same. */
    private void copyFetchedSubcharts() throws IOException {
        for (String name : repository.lines("ls-files", "-z", "--others", "--", ":(glob)**/charts/*.tgz")) {
            Path archive = repository.root().resolve(name);
            Path target = folder.resolve(name);
            Path chart = archive.resolve("../..").normalize();
            Path earlier = target.resolve("../..").normalize();
            String list = Files.exists(earlier.resolve("Chart.lock")) ? "Chart.lock" : "Chart.yaml";
            if (Files.isRegularFile(archive, LinkOption.NOFOLLOW_LINKS)
                    && !Files.exists(target)
                    && dependencies(chart.resolve(list)).equals(dependencies(earlier.resolve(list)))) {
                copy(archive, target);
            }
        }
    }

    private static JsonNode dependencies(Path file) throws IOException {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return MissingNode.getInstance();
        }
        try {
            return Documents.single(Documents.decode(Files.readAllBytes(file)), file.toString())
                    .value()
                    .path("dependencies");
        } catch (InputException broken) {
            return MissingNode.getInstance();
        }
    }

    /** Links come last, so that no file is written through one. Those that lead out of the folder are left out. */
    private void link(Map<Path, String> links) throws IOException {
        for (Map.Entry<Path, String> link : links.entrySet()) {
            create(link.getKey(), () -> {});
        }
        for (Map.Entry<Path, String> link : links.entrySet()) {
            ShutdownGuard.run(() -> Files.createSymbolicLink(link.getKey(), Path.of(link.getValue())));
        }
        for (Path link : links.keySet()) {
            if (!Files.exists(link) || !link.toRealPath().startsWith(folder.toRealPath())) {
                Files.delete(link);
            }
        }
    }
}
