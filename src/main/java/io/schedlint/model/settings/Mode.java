package io.schedlint.model.settings;

import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the webhook does with a verdict, from the mildest to the strictest. */
public enum Mode {
    OFF,
    AUDIT,
    WARN,
    ENFORCE,
    STRICT;

    public static final String LABEL = "schedlint.io/mode";

    /** Ignores case. Returns null if the text is not a mode. */
    public static @Nullable Mode parse(String text) {
        for (Mode mode : values()) {
            if (mode.name().equalsIgnoreCase(text)) {
                return mode;
            }
        }
        return null;
    }

    public String title() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether this mode denies the workload. The caller handles the requests that are never denied. */
    public boolean denies(Judgement judgement) {
        Verdict verdict = judgement.effectiveVerdict();
        return switch (this) {
            case OFF, AUDIT, WARN -> false;
            case ENFORCE -> verdict == Verdict.NEVER;
            case STRICT ->
                verdict == Verdict.NEVER
                        || (verdict == Verdict.WAITS
                                && !judgement.waitsRoutinely()
                                && judgement.findings().stream()
                                        .noneMatch(finding -> finding.code().mayResolveUnseen()));
        };
    }
}
