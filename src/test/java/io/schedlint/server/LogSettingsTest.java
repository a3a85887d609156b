package io.schedlint.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.Io;
import io.vertx.core.impl.btc.BlockedThreadChecker;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class LogSettingsTest {
    /** The category is the checker's own, which has not kept to its class's name. */
    @Test
    void vertxsStackTracesOfSlowThreadsAreOff() throws IOException {
        Properties settings = new Properties();
        settings.load(new StringReader(Io.read(Path.of("src/main/resources/application.properties"))));

        assertThat(settings)
                .containsEntry("quarkus.log.category.\"" + BlockedThreadChecker.LOGGER_NAME + "\".level", "OFF");
    }
}
