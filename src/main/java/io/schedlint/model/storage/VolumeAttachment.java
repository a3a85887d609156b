package io.schedlint.model.storage;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;

/** @param driver {@code spec.attacher} */
public record VolumeAttachment(String name, String driver, String nodeName, String volumeName)
        implements ClusterObject {
    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.VOLUME_ATTACHMENT, name);
    }
}
