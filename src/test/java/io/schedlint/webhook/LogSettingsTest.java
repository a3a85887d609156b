package io.schedlint.webhook;

import java.nio.file.Path;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import io.schedlint.testing.Io;
import static org.assertj.core.api.Assertions.assertThat;
import io.vertx.core.impl.btc.BlockedThreadChecker;
import java.io.StringReader;
import java.util.Properties;

class LogSettingsTest {
 /** The category is the checker's own, which has not kept to its class's name. */
 @Test
 void vertxsStackTracesOfSlowThreadsAreOff() throws IOException {
  Properties settings = new Properties();
  settings.load(new StringReader(Io.read(Path.of("src/main/resources/application.properties"))));

  assertThat(settings).containsEntry("quarkus.log.category.\"" + BlockedThreadChecker.LOGGER_NAME + "\".level", "OFF");
 }
}
