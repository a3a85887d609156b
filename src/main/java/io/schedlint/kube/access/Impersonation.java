package io.schedlint.kube.access;

import io.schedlint.document.json.Field;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds the headers for a kubeconfig user's {@code as}. Without them we could read what kubectl may not. */
final class Impersonation {
    private Impersonation() {}

    static List<Map.Entry<String, String>> headers(KubeconfigEntry user) {
        List<Map.Entry<String, String>> headers = new ArrayList<>();
        add("User", user.get("as"), headers);
        add("Uid", user.get("as-uid"), headers);
        user.get("as-groups").elements().forEach(group -> add("Group", group, headers));
        Field extras = user.get("as-user-extra");
        for (String key : extras.keys()) {
            String escaped = URLEncoder.encode(key, StandardCharsets.UTF_8).replace("+", "%20");
            extras.get(key).elements().forEach(value -> add("Extra-" + escaped, value, headers));
        }
        if (!headers.isEmpty() && user.text("as").isEmpty()) {
            user.get("as").refuse("is missing, and as-uid, as-groups and as-user-extra need it");
        }
        return List.copyOf(headers);
    }

    private static void add(String name, Field value, List<Map.Entry<String, String>> headers) {
        // The HTTP client would send a question mark for such a character, and so name someone else.
        if (!value.text().matches("[ -~]*")) {
            value.refuse("a character outside ASCII is not supported here");
        }
        if (!value.text().isEmpty()) {
            headers.add(Map.entry("Impersonate-" + name, value.text()));
        }
    }
}
