package io.schedlint.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The Helm chart, rendered as the release "schedlint" in the namespace "schedlint". */
public final class OwnChart {
    public static final String NAME = "schedlint";

    private OwnChart() {}

    /** Each value is a {@code key=value} for {@code --set}. */
    public static Command template(String... values) {
        Command command = Command.of(
                Tools.kubernetes("helm"), "template", NAME, "deploy", "--namespace", NAME, "--kube-version", "1.34.3");
        for (String value : values) {
            command.with("--set", value);
        }
        return command;
    }

    public static List<ObjectNode> objects(String... values) {
        return TestDocuments.objects(template(values).run().succeeded().out());
    }

    public static ObjectNode object(String kind, String... values) {
        return objects(values).stream()
                .filter(object -> object.path("kind").asText().equals(kind))
                .findFirst()
                .orElseThrow();
    }

    /** The files that a kubelet would make of a pod's own annotations, by name. */
    public static Map<String, String> mountedFiles(JsonNode pod) {
        Map<String, String> files = new HashMap<>();
        for (JsonNode item : pod.at("/spec/volumes").findPath("downwardAPI").path("items")) {
            String annotation = item.at("/fieldRef/fieldPath").asText().split("'")[1];
            files.put(
                    item.get("path").asText(),
                    pod.at("/metadata/annotations").get(annotation).asText());
        }
        return files;
    }

    /** Applies what the server needs in order to run: its namespace, rights, Lease and Secret. */
    public static void installRights(ControlPlane plane) {
        plane.apply("{\"apiVersion\":\"v1\",\"kind\":\"Namespace\",\"metadata\":{\"name\":\"" + NAME + "\"}}")
                .succeeded();
        Command rights = template()
                .with("-s", "templates/rbac.yaml", "-s", "templates/lease.yaml", "-s", "templates/certificates.yaml");
        plane.apply(rights.run().succeeded().out()).succeeded();
    }
}
