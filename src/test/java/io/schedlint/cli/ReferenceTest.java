package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.Io;
import io.schedlint.testing.TestDocuments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The reference must have every flag, setting, metric and alert. FindingsPageTest does the same for finding codes. */
class ReferenceTest {
    private static String page(String name) {
        return Io.read(Path.of("docs/reference", name + ".md"));
    }

    /** The first cell of each table row, which is where the reference defines a name. */
    private static String definitions(String page) {
        return page(page)
                .lines()
                .filter(line -> line.startsWith("| `"))
                .map(line -> line.substring(0, line.indexOf(" | ")))
                .collect(Collectors.joining("\n"));
    }

    private static List<String> missingFrom(String text, List<String> names) {
        return names.stream()
                .filter(name -> !Pattern.compile("(?<![\\w-])" + Pattern.quote(name) + "(?![\\w-])")
                        .matcher(text)
                        .find())
                .toList();
    }

    private static Stream<String> matches(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(found -> found.group(1));
    }

    @Test
    void hasEveryFlagAndNoOther() {
        List<String> flags = Main.commandLine().getSubcommands().values().stream()
                .flatMap(command -> command.getCommandSpec().options().stream())
                .filter(option -> !option.hidden() && !option.usageHelp() && !option.versionHelp())
                .flatMap(option -> Arrays.stream(option.names()))
                .toList();

        assertThat(missingFrom(page("commands"), flags)).isEmpty();
        assertThat(matches("`(--?[\\w-]+)", definitions("commands")))
                .contains("--fail-on")
                .isSubsetOf(flags);
    }

    /** ValuesSchemaTest holds the schema to the settings that the program reads. */
    @Test
    void hasEverySetting() {
        JsonNode schema = TestDocuments.parse(Io.read(Path.of("deploy/values.schema.json")));
        List<String> keys = Stream.of("settings", "nodePool", "podAddition", "workloadKind", "podSet")
                .flatMap(name -> schema.get("definitions").get(name).findValues("properties").stream())
                .flatMap(JsonNode::propertyStream)
                .map(Map.Entry::getKey)
                .toList();
        String withoutTheExample = page("settings").replaceAll("(?s)```.*?```", "");

        assertThat(keys).contains("nodePools", "maxNodes");
        assertThat(missingFrom(withoutTheExample, keys)).isEmpty();
    }

    @Test
    void hasEveryMetricAndNoOther() throws IOException {
        List<String> meters;
        try (Stream<Path> sources = Files.walk(Path.of("src/main/java"))) {
            meters = sources.filter(Files::isRegularFile)
                    .flatMap(source -> matches("\"(schedlint(\\.[a-z]+)+)\"", Io.read(source)))
                    .map(meter -> meter.replace('.', '_'))
                    .toList();
        }

        // Prometheus adds the unit and the type to a meter's name.
        assertThat(matches("`(schedlint_\\w+?)(_seconds)?(_total)?`", definitions("monitoring")))
                .contains("schedlint_reviews")
                .hasSameElementsAs(meters);
    }

    @Test
    void hasEveryAlertAndNoOther() {
        assertThat(matches("`(Schedlint\\w+)`", definitions("monitoring")))
                .contains("SchedlintDown")
                .hasSameElementsAs(matches("alert: (\\w+)", Io.read(Path.of("deploy/files/alerts.yaml")))
                        .toList());
    }
}
