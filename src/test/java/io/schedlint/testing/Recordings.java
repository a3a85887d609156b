package io.schedlint.testing;

import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.provider.Arguments;

/** Reads a gzipped file of recordings, one on each line, as the name and the recording for a parameterized test. */
public final class Recordings {
    private Recordings() {}

    public static Stream<Arguments> in(String resource) throws IOException {
        try (InputStream bytes = new GZIPInputStream(Recordings.class.getResourceAsStream(resource))) {
            return new String(bytes.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .map(TestDocuments::parse)
                    .map(recording -> arguments(recording.get("name").asText(), recording));
        }
    }
}
