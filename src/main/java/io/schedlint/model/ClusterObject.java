package io.schedlint.model;

/** Any object that a cluster view stores. */
public interface ClusterObject {
    ObjectKey key();
}
