package io.schedlint.document.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.schedlint.document.json.Json;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an unquoted YAML scalar means to kubectl, which reads YAML 1.1 without dates and base 60. */
final class Scalars {
    private static final int LONGEST_NUMBER = 100;
    private static final Pattern INTEGER =
            Pattern.compile("([-+]?)(?:0[xX](\\p{XDigit}+)|0[oO]?([0-7]+)|0[bB]([01]+))");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(?:\\.\\d+|\\d+(?:\\.\\d*)?)(?:[eE][-+]?\\d+)?");
    private static final int[] RADIXES = {16, 8, 2};

    private Scalars() {}

    static JsonNode resolve(String text) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> NullNode.getInstance();
            case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON" -> BooleanNode.TRUE;
            case "n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF" -> BooleanNode.FALSE;
            default -> mayBeNumber(text) ? number(text) : TextNode.valueOf(text);
        };
    }

    private static boolean mayBeNumber(String text) {
        char first = text.charAt(0);
        return text.length() <= LONGEST_NUMBER
                && ((first >= '0' && first <= '9') || first == '-' || first == '+' || first == '.');
    }

    private static JsonNode number(String text) {
        String digits = text.replace("_", "");
        Matcher integer = INTEGER.matcher(digits);
        if (integer.matches()) {
            for (int base = 0; base < RADIXES.length; base++) {
                if (integer.group(base + 2) != null) {
                    return Json.number(
                            new BigInteger(integer.group(1) + integer.group(base + 2), RADIXES[base]).toString());
                }
            }
        }
        // A number that overflows a double stays a string, so a commit hash such as 12e4567 is a valid label.
        return DECIMAL.matcher(digits).matches() && Double.isFinite(Double.parseDouble(digits))
                ? Json.number(digits)
                : TextNode.valueOf(text);
    }
}
