package io.schedlint.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.testing.ControlPlane;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bin/record",
        description = "Plays written cases on a control plane of its own, and writes into each what Kubernetes did.")
public final class RecordCommand implements Callable<Integer> {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    @Parameters(
            paramLabel = "CASE",
            arity = "1..*",
            description = "The name of a case in src/test/resources/corpus/written, or a path that ends in .yaml.")
    List<String> cases;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new RecordCommand())
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    System.err.println("bin/record: " + failure.getMessage());
                    return 2;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() {
        // The script runs in the project's root, and passes on where it was called from.
        Path caller = Path.of(System.getProperty("record.from", ""));
        List<CaseFile> files = cases.stream()
                .map(each -> each.endsWith(".yaml") ? CaseFile.read(caller.resolve(each)) : CaseFile.named(each))
                .toList();
        try (ControlPlane plane = ControlPlane.start()) {
            for (CaseFile file : files) {
                System.out.print(file.name() + ": ");
                System.out.flush();
                CaseRecorder.Recording recording = new CaseRecorder(plane, file).record();
                file.write(recording);
                System.out.println(summary(recording));
            }
        }
        return 0;
    }

    private static String summary(CaseRecorder.Recording recording) {
        List<String> verdicts = recording
                .truth()
                .get("verdicts")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        return "%s of %s placed, %s%s"
                .formatted(
                        recording.truth().get("placed"),
                        recording.truth().get("wanted"),
                        String.join(" or ", verdicts),
                        verdicts.size() > 1 ? " (pins.yaml must choose)" : "");
    }
}
