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
            paramLabel = "VERDICT",
            description =
                    "Exit with 1 on this verdict or a worse one: never (the default), stuck, waits or unknown. stuck is like waits, but passes a workload that only waits for an autoscaler.")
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
