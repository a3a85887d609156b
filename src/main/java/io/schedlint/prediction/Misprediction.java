package io.schedlint.prediction;

/**
 * How a prediction turned out wrong. Its texts quote the cluster: whoever shows them makes them safe for the medium.
 *
 * @param difference what happened, and what differed from the picture that the verdict rested on
 * @param remedy what to do, which leads up to the setting if there is one
 * @param setting a line of YAML to paste; empty where no setting helps
 * @param isExcused it ran on a new node that shows no sign of an autoscaler, which someone may have added on our advice
 */
public record Misprediction(String difference, String remedy, String setting, boolean isExcused) {
    private static final int LONGEST_TEXT = 1000;
    private static final int LONGEST_SETTING = 8000;

    /** They are kept, and a pod's spec may be a megabyte long. Half a setting would be of no use. */
    public Misprediction {
        difference = difference.length() > LONGEST_TEXT ? difference.substring(0, LONGEST_TEXT) + "..." : difference;
        setting = setting.length() > LONGEST_SETTING ? "" : setting;
    }
}
