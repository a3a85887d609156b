package io.schedlint.model.pod;

import io.schedlint.model.node.Taint;

/** @param anyValue {@code operator: Exists} */
public record Toleration(String key, boolean anyValue, String value, String effect) {
    public static Toleration exists(String key, String effect) {
        return new Toleration(key, true, "", effect);
    }

    public boolean tolerates(Taint taint) {
        return (effect.isEmpty() || effect.equals(taint.effect()))
                && (key.isEmpty() || key.equals(taint.key()))
                && (anyValue || value.equals(taint.value()));
    }

    @Override
    public String toString() {
        return (key.isEmpty() ? "*" : key)
                + (value.isEmpty() ? "" : "=" + value)
                + (effect.isEmpty() ? "" : ":" + effect);
    }
}
