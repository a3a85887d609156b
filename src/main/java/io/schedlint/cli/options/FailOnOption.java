package io.schedlint.cli.options;

import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Threshold;
import java.util.Collection;
import picocli.CommandLine.Option;

/** {@code --fail-on}. */
public final class FailOnOption {
    /** Spelled as on the command line, for the help and for completion. */
    enum Level {
        never,
        stuck,
        waits,
        unknown
    }

    @Option(
            names = "--fail-on",
            paramLabel = "LEVEL",
            description =
                    "Exit with 1 if a verdict reaches this level. From the worst: never (the default), stuck, waits, unknown. stuck is like waits, but accepts a workload that only waits for an autoscaler or for its turn in a queue.")
    public Level level = Level.never;

    public Threshold level() {
        return switch (level) {
            case never -> Threshold.NEVER;
            case stuck -> Threshold.STUCK;
            case waits -> Threshold.WAITS;
            case unknown -> Threshold.UNKNOWN;
        };
    }

    public boolean fails(Judgement judgement) {
        return level().isReachedBy(judgement);
    }

    /** The exit status. */
    public int status(Collection<Judgement> judgements) {
        return judgements.stream().anyMatch(this::fails) ? ExitStatus.FAILED : ExitStatus.FINE;
    }
}
