package io.schedlint.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileRewriterTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void keepsTheEncodingTheModeAndTheLink(String encoding) throws Exception {
        Charset charset = Charset.forName(encoding);
        Path file = Files.write(folder.resolve("real.yaml"), "\uFEFFa: é\n".getBytes(charset));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.yaml"), file);

        FileRewriter.write(link, "\uFEFFa: é\n", "\uFEFFa: ü\n");

        assertThat(link).isSymbolicLink();
        assertThat(file).hasBinaryContent("\uFEFFa: ü\n".getBytes(charset));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("real.yaml", "link.yaml");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a: 1\n", "a: 1000\n"})
    void everyHardLinkGetsTheNewTextAndMayBeInTheInputToo(String text) throws Exception {
        Path file = Files.writeString(folder.resolve("app.yaml"), "a: 10\n");
        Path link = Files.createLink(folder.resolve("link.yaml"), file);

        FileRewriter.write(file, "a: 10\n", text);
        assertThat(Files.readString(link)).isEqualTo(text);

        FileRewriter.write(link, "a: 10\n", text);
        assertThat(Files.isSameFile(file, link)).isTrue();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("app.yaml", "link.yaml");
    }

    @Test
    void leavesAFileThatWasSavedMeanwhile() throws Exception {
        Path file = Files.writeString(folder.resolve("app.yaml"), "a: 2\n");
        assertThatThrownBy(() -> FileRewriter.write(file, "a: 1\n", "a: 3\n")).hasMessageContaining("changed");
        assertThat(file).hasContent("a: 2\n");
    }

    @Test
    void leavesAFileWhoseBytesWouldBeLost() throws Exception {
        byte[] latin = "# é\na: 1\n".getBytes(StandardCharsets.ISO_8859_1);
        Path file = Files.write(folder.resolve("app.yaml"), latin);
        assertThatThrownBy(() -> FileRewriter.write(file, new String(latin, StandardCharsets.UTF_8), "a: 3\n"))
                .hasMessageContaining("not valid UTF-8");
        assertThat(file).hasBinaryContent(latin);
    }
}
