package io.schedlint.engine.refusal;

/**
 * A field that a Pod Security level forbids or demands.
 *
 * @param container empty for the pod as a whole
 */
public record PodSecurityViolation(String pointer, String container, Rule rule) {
    /**
     * @param field the path below the pod's spec or the container, or the type of a volume; else empty
     * @param value the one that is demanded or forbidden, or the name of a volume
     */
    public record Rule(Type type, String field, Object value) {}

    public enum Type {
        DEMANDED_VALUE,
        FORBIDDEN_VALUE,
        VOLUME,
        SYSCTL,
        APP_ARMOR_ANNOTATION,
        CAPABILITY,
        HOST_PORT
    }
}
