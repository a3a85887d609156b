package io.schedlint.filter.framework;

/**
 * One rule's limit on how many pods could run on the cluster idle and healthy. A {@code never} rests on those that are too
 * low, and a finding is an error if it is about one of them.
 *
 * @param subject which rule of the kind: a topology key, or a quota and one of its names
 */
public record Bound(Rule rule, String subject) {
    public enum Rule {
        REFUSAL,
        QUOTA,
        NO_NODE,
        ROOM,
        ONE_PER_NODE,
        ONE_PER_DOMAIN,
        SPREAD,
        SINGLE_POD_CLAIM,
        DEVICES,
        POOLS,
        ROLLOUT,
        ALL
    }

    /** The API server refuses every pod. */
    public static final Bound REFUSAL = new Bound(Rule.REFUSAL, "");
    /** Some replica passes the filters on no node. */
    public static final Bound NO_NODE = new Bound(Rule.NO_NODE, "");

    public static final Bound ROOM = new Bound(Rule.ROOM, "");
    /** By a host port or a disk. */
    public static final Bound ONE_PER_NODE = new Bound(Rule.ONE_PER_NODE, "");

    public static final Bound SINGLE_POD_CLAIM = new Bound(Rule.SINGLE_POD_CLAIM, "");
    /** Too few devices, a shared claim on one node, or an error that the scheduler meets every time. */
    public static final Bound DEVICES = new Bound(Rule.DEVICES, "");

    /** What pools may add does not make up for the nodes. */
    public static final Bound POOLS = new Bound(Rule.POOLS, "");
    /** No new pod fits beside the old ones, and none of those may go. */
    public static final Bound ROLLOUT = new Bound(Rule.ROLLOUT, "");

    /** The ceiling as a whole. */
    public static final Bound ALL = new Bound(Rule.ALL, "");

    public static Bound onePer(String topologyKey) {
        return new Bound(Rule.ONE_PER_DOMAIN, topologyKey);
    }

    public static Bound spread(String topologyKey) {
        return new Bound(Rule.SPREAD, topologyKey);
    }
}
