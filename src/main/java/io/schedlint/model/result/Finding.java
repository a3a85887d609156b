package io.schedlint.model.result;

/**
 * One cause, or one note. The texts quote names and values from manifests and clusters as they are: whoever shows them
 * makes them safe for the medium.
 *
 * @param field the place in the manifest, such as {@code spec.template.spec.containers[0].resources}
 * @param message what is wrong, in a sentence with no capital and no full stop
 * @param hint what to change, in the same form
 */
public record Finding(Code code, Severity severity, String field, String message, String hint) {}
