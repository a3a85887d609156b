package io.schedlint.filter.framework;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Behaviour;
import org.jspecify.annotations.Nullable;

/** Why a filter rejects a node, in kube-scheduler's words. */
public enum Reason {
    CORDONED("NodeUnschedulable", "node(s) were unschedulable"),
    OTHER_NAME("NodeName", "node(s) didn't match the requested node name"),
    TAINTED(
            "TaintToleration",
            "node(s) had untolerated taint(s)",
            Behaviour.MESSAGE_NAMES_THE_TAINT,
            "node(s) had untolerated taint %s"),
    NOT_NAMED("NodeAffinity", "node(s) didn't satisfy plugin(s) [NodeAffinity]"),
    NOT_SELECTED("NodeAffinity", "node(s) didn't match Pod's node affinity/selector"),
    PORT_TAKEN("NodePorts", "node(s) didn't have free ports for the requested pod ports"),
    TOO_MANY_PODS("NodeResourcesFit", "Too many pods"),
    INSUFFICIENT("NodeResourcesFit", "Insufficient %s"),
    DISK_CONFLICT("VolumeRestrictions", "node(s) had no available disk"),
    CLAIM_IN_USE(
            "VolumeRestrictions",
            "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod",
            Behaviour.MESSAGE_SAYS_CLAIM_HAS_SAME_NAME,
            "node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode"),
    DRIVER_MISSING("NodeVolumeLimits", "%s CSI driver is not installed on the node"),
    TOO_MANY_VOLUMES("NodeVolumeLimits", "node(s) exceed max volume count"),
    VOLUME_ELSEWHERE(
            "VolumeBinding",
            "node(s) didn't match PersistentVolume's node affinity",
            Behaviour.MESSAGE_SAYS_VOLUME_CONFLICT,
            "node(s) had volume node affinity conflict"),
    NO_VOLUME("VolumeBinding", "node(s) didn't find available persistent volumes to bind"),
    NO_STORAGE("VolumeBinding", "node(s) did not have enough free storage"),
    VOLUME_ZONE("VolumeZone", "node(s) had no available volume zone"),
    SPREAD_KEY_MISSING(
            "PodTopologySpread", "node(s) didn't match pod topology spread constraints (missing required label)"),
    SKEW("PodTopologySpread", "node(s) didn't match pod topology spread constraints"),
    NO_PARTNER("InterPodAffinity", "node(s) didn't match pod affinity rules"),
    AVOIDED("InterPodAffinity", "node(s) didn't match pod anti-affinity rules"),
    REPELLED("InterPodAffinity", "node(s) didn't satisfy existing pods anti-affinity rules"),
    NO_DEVICES("DynamicResources", "cannot allocate all claims"),
    DEVICES_ELSEWHERE("DynamicResources", "resourceclaim not available on the node");

    private final String filter;
    private final String text;
    private final @Nullable Behaviour older;
    private final String olderText;

    Reason(String filter, String text) {
        this(filter, text, null, "");
    }

    Reason(String filter, String text, @Nullable Behaviour older, String olderText) {
        this.older = older;
        this.olderText = olderText;
        this.filter = filter;
        this.text = text;
    }

    public String filter() {
        return filter;
    }

    String text(ClusterView view, String subject) {
        return (older != null && view.has(older) ? olderText : text).replace("%s", subject);
    }
}
