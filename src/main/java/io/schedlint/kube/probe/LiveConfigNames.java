package io.schedlint.kube.probe;

import io.schedlint.kube.api.Connection;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.ConfigNames;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Asks the API server for the metadata of single Secrets and ConfigMaps. It never lists them, and never reads their data. */
public final class LiveConfigNames implements ConfigNames {
    private static final int MOST_REQUESTS = 200;
    private static final Pattern NAME = Pattern.compile("[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?");

    private final Connection connection;
    private final Map<ObjectKey, Boolean> missing = new HashMap<>();
    private boolean isUnreachable;

    public LiveConfigNames(Connection connection) {
        this.connection = connection;
    }

    @Override
    public boolean isMissing(ObjectKey key) {
        return missing.size() < MOST_REQUESTS
                ? missing.computeIfAbsent(key, this::ask)
                : missing.getOrDefault(key, false);
    }

    private boolean ask(ObjectKey key) {
        if (isUnreachable
                || !NAME.matcher(key.namespace()).matches()
                || !NAME.matcher(key.name()).matches()) {
            return false;
        }
        String plural = key.kind().equals(Kind.SECRET) ? "secrets" : "configmaps";
        try {
            return !connection.exists("/api/v1/namespaces/" + key.namespace() + "/" + plural + "/" + key.name());
        } catch (IOException e) {
            // Without the right to read it, nothing is known. A note is not worth waiting for a failing server again.
            isUnreachable = Connection.isTemporary(e);
            return false;
        }
    }
}
