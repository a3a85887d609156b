package io.schedlint.cli.options;

import io.schedlint.document.InputException;
import io.schedlint.server.tls.Certificates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A throwaway certificate for 127.0.0.1, in a private directory that is deleted when the program ends. */
public record LoopbackPair(Path certificate, Path key) {
    public static LoopbackPair write() {
        try {
            Path folder = Files.createTempDirectory("schedlint-tls-");
            LoopbackPair pair = new LoopbackPair(folder.resolve("tls.crt"), folder.resolve("tls.key"));
            for (Path path : List.of(folder, pair.certificate, pair.key)) {
                path.toFile().deleteOnExit();
            }
            Certificates.writeLoopbackPair(pair.certificate, pair.key);
            return pair;
        } catch (IOException e) {
            throw InputException.cannot("write a temporary certificate", e);
        }
    }

    public Certificates open() {
        return Certificates.fromFiles(certificate, key);
    }
}
