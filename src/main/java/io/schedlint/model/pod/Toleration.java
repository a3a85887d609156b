package io.schedlint.model.pod;

import io.schedlint.model.Requirement;
import io.schedlint.model.node.Taint;
import java.util.List;

public record Toleration(String key, Match match, String value, String effect) {
    /** The operator. The last two compare the taint's number with the toleration's. */
    public enum Match {
        EQUAL,
        EXISTS,
        GT,
        LT
    }

    public static Toleration exists(String key, String effect) {
        return new Toleration(key, Match.EXISTS, "", effect);
    }

    public boolean tolerates(Taint taint) {
        return (effect.isEmpty() || effect.equals(taint.effect()))
                && (key.isEmpty() || key.equals(taint.key()))
                && accepts(taint.value());
    }

    public boolean accepts(String taintValue) {
        return switch (match) {
            case EQUAL -> value.equals(taintValue);
            case EXISTS -> true;
            case GT -> new Requirement(key, Requirement.Operator.GREATER, List.of(value)).accepts(taintValue);
            case LT -> new Requirement(key, Requirement.Operator.LESS, List.of(value)).accepts(taintValue);
        };
    }

    @Override
    public String toString() {
        String sign = match == Match.GT ? ">" : match == Match.LT ? "<" : "=";
        return (key.isEmpty() ? "*" : key)
                + (value.isEmpty() ? "" : sign + value)
                + (effect.isEmpty() ? "" : ":" + effect);
    }
}
