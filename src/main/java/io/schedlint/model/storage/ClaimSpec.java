package io.schedlint.model.storage;

import io.schedlint.model.LabelSelector;
import io.schedlint.model.Quantity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param className from the beta annotation, else the field; null asks for the default class, and empty for none
 * @param volumeMode Filesystem unless stated
 * @param attributesClass {@code volumeAttributesClassName}
 */
public record ClaimSpec(
        @Nullable String className,
        Quantity size,
        List<String> accessModes,
        String volumeMode,
        String attributesClass,
        @Nullable LabelSelector selector,
        String volumeName) {

    public boolean isForOnePod() {
        return accessModes.contains("ReadWriteOncePod");
    }

    public boolean isForOneNode() {
        return accessModes.equals(List.of("ReadWriteOnce"));
    }

    public ClaimSpec naming(String volume) {
        return with(accessModes, volume);
    }

    public ClaimSpec withClass(String other) {
        return new ClaimSpec(other, size, accessModes, volumeMode, attributesClass, selector, volumeName);
    }

    ClaimSpec with(List<String> modes, String volume) {
        return new ClaimSpec(className, size, modes, volumeMode, attributesClass, selector, volume);
    }
}
