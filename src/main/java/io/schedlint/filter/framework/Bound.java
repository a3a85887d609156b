package io.schedlint.filter.framework;

/**
 * One rule's limit on how many pods could run if the cluster were idle and healthy. A {@code never} verdict rests on
 * the limits that are too low, and a finding about one of those is an error.
 *
 * @param subject which rule of that type: a topology key, or a quota and one of its resource names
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
    /** A host port or a disk allows only one replica on each node. */
    public static final Bound ONE_PER_NODE = new Bound(Rule.ONE_PER_NODE, "");

    public static final Bound SINGLE_POD_CLAIM = new Bound(Rule.SINGLE_POD_CLAIM, "");
    /** Too few devices, a shared claim on one node, or an error that the scheduler meets every time. */
    public static final Bound DEVICES = new Bound(Rule.DEVICES, "");

    /** Even the nodes that pools may add are not enough. */
    public static final Bound POOLS = new Bound(Rule.POOLS, "");
    /** No new pod fits beside the old ones, and the strategy lets none of those be removed. */
    public static final Bound ROLLOUT = new Bound(Rule.ROLLOUT, "");

    /** The overall upper bound. */
    public static final Bound ALL = new Bound(Rule.ALL, "");

    public static Bound onePer(String topologyKey) {
        return new Bound(Rule.ONE_PER_DOMAIN, topologyKey);
    }

    public static Bound spread(String topologyKey) {
        return new Bound(Rule.SPREAD, topologyKey);
    }
}
