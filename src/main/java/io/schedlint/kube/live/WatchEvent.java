package io.schedlint.kube.live;

import com.fasterxml.jackson.core.JsonParser;
import io.schedlint.kube.api.ApiException;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.read.StoredObjects.Stored;
import io.schedlint.kube.read.WatchedKind;
import java.io.IOException;

record WatchEvent(String type, Stored stored) {
    /**
     * The parser is on the event's opening brace, and is left on its closing one.
     *
     * @throws ApiException if the watch cannot go on from here
     */
    static WatchEvent read(JsonParser parser, WatchedKind kind) throws IOException {
        String type = "";
        Stored stored = null;
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            parser.nextToken();
            if (field.equals("type")) {
                type = parser.getText();
            } else if (field.equals("object") && parser.isExpectedStartObjectToken()) {
                stored = StoredObjects.readWatched(kind, parser);
            } else {
                parser.skipChildren();
            }
        }
        if (stored == null || type.equals("ERROR") || stored.resourceVersion().isEmpty()) {
            // This is nearly always 410 Gone, and listing again recovers from the other errors too.
            throw ApiException.gone();
        }
        return new WatchEvent(type, stored);
    }
}
