package io.schedlint.gitops.origin;

import java.util.List;
import java.util.stream.Stream;

/**
 * One value that is set as by a flag of Helm's, over all layers of values.
 *
 * @param flag such as {@code --set}
 * @param name such as {@code nodeSelector.kubernetes\.io/arch}
 */
public record ValueParameter(String flag, String name, String value, Origin origin) {
    public String argument() {
        return flag + "=" + name + "=" + value;
    }

    public List<String> path() {
        return Stream.of(name.replaceAll("(?<!\\\\)\\[(\\d+)]", ".$1").split("(?<!\\\\)\\."))
                .map(step -> step.replace("\\", ""))
                .toList();
    }
}
