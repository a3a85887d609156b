package io.schedlint.cli.options;

import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import java.util.Collection;
import picocli.CommandLine.Option;

/** {@code --fail-on}. */
public final class FailOnOption {
    /** Spelled as on the command line, for the help and for completion. */
    enum Level {
        never,
        waits,
        unknown
    }

    @Option(
            names = "--fail-on",
            paramLabel = "VERDICT",
            description = "Exit with 1 on this verdict or a worse one: never (the default), waits or unknown.")
    public Level level = Level.never;

    public Verdict threshold() {
        return switch (level) {
            case never -> Verdict.NEVER;
            case waits -> Verdict.WAITS;
            case unknown -> Verdict.UNKNOWN;
        };
    }

    /** The exit status. Waived findings do not count. */
    public int status(Collection<Judgement> judgements) {
        for (Judgement judgement : judgements) {
            if (judgement.effectiveVerdict().isAtLeast(threshold())) {
                return ExitStatus.FAILED;
            }
        }
        return ExitStatus.FINE;
    }
}
