package io.schedlint.render;

import io.schedlint.document.InputException;
import io.schedlint.edit.NamedPaths;
import io.schedlint.kube.manifest.ManifestFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The files that a tool may read: those on the disk, or only those of a repository. Reading throws {@link InputException}. */
public interface FileTree {
    FileTree DISK = new Disk();

    boolean isFile(Path path);

    boolean isFolder(Path path);

    boolean isLink(Path path);

    /** What a folder holds, in the order of the names. */
    List<Path> list(Path folder);

    byte[] bytes(Path file);

    /** The file under the name that the user knows it by. */
    ManifestFile read(Path file);

    /** Where a reference leads that is written in a file of this folder. */
    Path resolve(Path folder, String reference);

    /** The path as a message shows it. */
    String name(Path path);

    final class Disk implements FileTree {
        private Disk() {}

        @Override
        public boolean isFile(Path path) {
            return Files.isRegularFile(path);
        }

        @Override
        public boolean isFolder(Path path) {
            return Files.isDirectory(path);
        }

        @Override
        public boolean isLink(Path path) {
            return Files.isSymbolicLink(path);
        }

        @Override
        public List<Path> list(Path folder) {
            try (Stream<Path> entries = Files.list(folder)) {
                return entries.sorted().toList();
            } catch (IOException e) {
                throw InputException.cannot("read " + folder, e);
            }
        }

        @Override
        public byte[] bytes(Path file) {
            try (InputStream stream = Files.newInputStream(file)) {
                return SourceFiles.bytes(stream, file.toString());
            } catch (IOException e) {
                throw InputException.cannot("read " + file, e);
            }
        }

        @Override
        public ManifestFile read(Path file) {
            return SourceFiles.read(file.normalize());
        }

        /** Kustomize follows a link to the folder before it goes up with "..". The shorter name is kept where it means the same. */
        @Override
        public Path resolve(Path folder, String reference) {
            Path written = folder.resolve(reference).normalize();
            Path followed = NamedPaths.real(folder).resolve(reference).normalize();
            return NamedPaths.real(written).equals(NamedPaths.real(followed)) ? written : followed;
        }

        @Override
        public String name(Path path) {
            return path.toString();
        }
    }
}
