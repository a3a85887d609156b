package io.schedlint.render;

/**
 * How much of a GitOps repository was judged, counted in Kustomizations, HelmReleases, Applications and ApplicationSets.
 *
 * @param notRendered those that are listed as {@code unknown}, because all or a part of their manifests could not be rendered
 * @param otherClusters those whose manifests go to another cluster
 */
public record Coverage(int rendered, int notRendered, int suspended, int otherClusters) {}
