package io.schedlint.document.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads one stored object, and truncates the lists and maps that exceed a limit. Their remainder is skipped, so the
 * following objects can still be read. The fields directly under {@code metadata} and {@code spec} always come through,
 * because they identify the object. What {@link #skipChildren} skips does not count towards a limit.
 */
public final class TruncatingParser extends JsonParserDelegate {
    public static final int MOST_VALUES = 50_000;
    public static final int LONGEST_LIST = 10_000;
    public static final int LARGEST_MAP = 1_000;
    public static final int DEEPEST = 100;

    private final int objectDepth;
    private int values;
    private boolean hasTruncated;

    /** @param parser inside the object, or on its opening brace */
    public TruncatingParser(JsonParser parser) {
        super(parser);
        objectDepth = parser.getParsingContext().getNestingDepth();
    }

    public boolean hasTruncated() {
        return hasTruncated;
    }

    @Override
    public @Nullable JsonToken nextToken() throws IOException {
        JsonToken token = delegate.nextToken();
        if (token == null || token.isStructEnd()) {
            return token;
        }
        JsonStreamContext context = delegate.getParsingContext();
        JsonStreamContext holder = token.isStructStart() ? context.getParent() : context;
        boolean startsEntry = token == JsonToken.FIELD_NAME || holder.inArray();
        if (startsEntry && isPastLimit(holder)) {
            hasTruncated = true;
            while (token != null && !token.isStructEnd()) {
                token = delegate.skipChildren().nextToken();
            }
        }
        return token;
    }

    @Override
    public @Nullable String nextFieldName() throws IOException {
        return nextToken() == JsonToken.FIELD_NAME ? currentName() : null;
    }

    private boolean isPastLimit(JsonStreamContext holder) {
        int depth = holder.getNestingDepth() - objectDepth;
        return (++values > MOST_VALUES && depth > 1)
                || holder.getEntryCount() > (holder.inArray() ? LONGEST_LIST : LARGEST_MAP)
                || depth > DEEPEST;
    }
}
