package io.schedlint.prediction;

/**
 * How a prediction turned out wrong. The texts quote the cluster, so code that displays them must escape them.
 *
 * @param difference what happened, and what differed from the assumptions behind the verdict
 * @param remedy what to do; it introduces the setting if there is one
 * @param setting a line of YAML to paste; empty if no setting helps
 * @param isExcused whether it ran on a new node with no sign of an autoscaler, perhaps added on schedlint's advice
 */
public record Misprediction(String difference, String remedy, String setting, boolean isExcused) {
    private static final int LONGEST_TEXT = 1000;
    private static final int LONGEST_SETTING = 8000;

    /** These texts stay in memory, and a pod spec may be a megabyte. A long setting is dropped, as half is useless. */
    public Misprediction {
        difference = difference.length() > LONGEST_TEXT ? difference.substring(0, LONGEST_TEXT) + "..." : difference;
        setting = setting.length() > LONGEST_SETTING ? "" : setting;
    }
}
