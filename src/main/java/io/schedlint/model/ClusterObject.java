package io.schedlint.model;

/** Anything that a cluster view stores. */
public interface ClusterObject {
    ObjectKey key();
}
