package io.schedlint.model.node;

public record Taint(String key, String value, String effect) {
    public static final String NO_SCHEDULE = "NoSchedule";
    public static final String NO_EXECUTE = "NoExecute";
    public static final Taint CORDON = new Taint("node.kubernetes.io/unschedulable", "", NO_SCHEDULE);

    /** Whether it keeps pods off the node, which PreferNoSchedule does not. */
    public boolean blocks() {
        return effect.equals(NO_SCHEDULE) || effect.equals(NO_EXECUTE);
    }

    public boolean marksControlPlane() {
        return isControlPlaneKey(key);
    }

    public static boolean isControlPlaneKey(String key) {
        return key.equals("node-role.kubernetes.io/control-plane") || key.equals("node-role.kubernetes.io/master");
    }

    @Override
    public String toString() {
        return key + (value.isEmpty() ? "" : "=" + value) + ":" + effect;
    }
}
