package io.schedlint.kube.reports;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Json;
import io.schedlint.kube.api.Connection;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reconciles schedlint's reports in a cluster, and writes only those that changed. */
public final class ReportStore {
    private final Connection connection;
    private final @Nullable String ownerRole;

    /** @param ownerRole a ClusterRole that owns the reports, so that they are deleted with it */
    public ReportStore(Connection connection, @Nullable String ownerRole) {
        this.connection = connection;
        this.ownerRole = ownerRole;
    }

    /**
     * Does nothing if the kind is not installed. Reports that are not labelled as schedlint's are left alone.
     *
     * @param wanted the desired reports, by namespace
     * @throws IOException the first failure, once every namespace has been tried
     */
    public void reconcile(ReportApi kind, Map<String, ObjectNode> wanted) throws IOException {
        JsonNode list = connection.find(kind.groupPath()) == null ? null : connection.find(kind.listPath());
        if (list == null) {
            return;
        }
        Map<String, JsonNode> stored = new HashMap<>();
        list.path("items")
                .forEach(report -> stored.put(report.at("/metadata/namespace").asText(), report));
        JsonNode owners = wanted.isEmpty() ? null : owners();
        Set<String> namespaces = new TreeSet<>(stored.keySet());
        namespaces.addAll(wanted.keySet());
        IOException first = null;
        for (String namespace : namespaces) {
            try {
                reconcile(kind.collectionPath(namespace), stored.get(namespace), wanted.get(namespace), owners);
            } catch (InterruptedIOException closing) {
                throw closing;
            } catch (IOException refusal) {
                first = first == null ? refusal : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    private void reconcile(
            String collection, @Nullable JsonNode stored, @Nullable ObjectNode wanted, @Nullable JsonNode owners)
            throws IOException {
        String path = collection + "/" + ReportApi.NAME;
        if (wanted == null) {
            connection.delete(path);
            return;
        }
        if (stored != null
                && stored.path("results").equals(wanted.path("results"))
                && stored.path("summary").equals(wanted.path("summary"))) {
            return;
        }
        ObjectNode report = wanted.deepCopy();
        if (stored != null) {
            report.set("metadata", stored.path("metadata").deepCopy());
        }
        if (owners != null) {
            report.withObjectProperty("metadata").set("ownerReferences", owners);
        }
        if (stored == null) {
            connection.create(collection, report);
        } else {
            connection.replace(path, report);
        }
    }

    private @Nullable JsonNode owners() throws IOException {
        JsonNode role = ownerRole == null
                ? null
                : connection.find("/apis/rbac.authorization.k8s.io/v1/clusterroles/" + ownerRole);
        if (role == null) {
            return null;
        }
        ArrayNode owners = Json.NODES.arrayNode();
        owners.addObject()
                .put("apiVersion", "rbac.authorization.k8s.io/v1")
                .put("kind", "ClusterRole")
                .put("name", ownerRole)
                .put("uid", role.at("/metadata/uid").asText());
        return owners;
    }
}
