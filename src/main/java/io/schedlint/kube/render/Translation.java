package io.schedlint.kube.render;

import org.jspecify.annotations.Nullable;

/** A fix in the source's terms or, if there is none, the reason. */
public record Translation(@Nullable SourceFix fix, String whyNot) {
    public static Translation of(SourceFix fix) {
        return new Translation(fix, "");
    }

    public static Translation none(String whyNot) {
        return new Translation(null, whyNot);
    }
}
