package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.Io;
import io.schedlint.testing.TestDocuments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** The manual must mention every flag, setting and metric. FindingsPageTest does the same for finding codes. */
class ReferenceTest {
    private static String manual() throws IOException {
        try (Stream<Path> pages = Files.list(Path.of("docs"))) {
            return pages.filter(page -> page.toString().endsWith(".md"))
                    .map(Io::read)
                    .collect(Collectors.joining("\n"));
        }
    }

    private static List<String> missingFrom(String text, Stream<String> names) {
        return names.distinct()
                .filter(name -> !Pattern.compile("(?<![\\w-])" + Pattern.quote(name) + "(?![\\w-])")
                        .matcher(text)
                        .find())
                .toList();
    }

    @Test
    void hasEveryFlag() throws IOException {
        List<String> flags = Main.commandLine().getSubcommands().values().stream()
                .flatMap(command -> command.getCommandSpec().options().stream())
                .filter(option -> !option.hidden() && !option.usageHelp() && !option.versionHelp())
                .map(CommandLine.Model.OptionSpec::shortestName)
                .toList();

        assertThat(flags).contains("--fail-on");
        assertThat(missingFrom(manual(), flags.stream())).isEmpty();
    }

    /** ValuesSchemaTest holds the schema to the settings that the program reads. */
    @Test
    void hasEverySetting() {
        JsonNode schema = TestDocuments.parse(Io.read(Path.of("deploy/values.schema.json")));
        List<String> settings = schema.at("/definitions/settings/properties")
                .propertyStream()
                .map(Map.Entry::getKey)
                .toList();

        assertThat(settings).contains("nodePools");
        assertThat(missingFrom(Io.read(Path.of("docs/configuration.md")), settings.stream()))
                .isEmpty();
    }

    @Test
    void hasEveryMetric() throws IOException {
        Pattern meter = Pattern.compile("\"(schedlint(\\.[a-z]+)+)\"");
        List<String> metrics;
        try (Stream<Path> sources = Files.walk(Path.of("src/main/java/io/schedlint/server"))) {
            metrics = sources.filter(Files::isRegularFile)
                    .flatMap(source -> meter.matcher(Io.read(source)).results())
                    .map(found ->
                            found.group(1).substring("schedlint.".length()).replace('.', '_'))
                    .toList();
        }
        // Prometheus adds the unit and the type to a meter's name, and a table may leave out the prefix.
        String names = manual().replace("`schedlint_", "`").replaceAll("(_seconds)?(_total)?[`{]", "`");

        assertThat(metrics).contains("reviews");
        assertThat(metrics).allMatch(metric -> names.contains("`" + metric + "`"));
    }
}
