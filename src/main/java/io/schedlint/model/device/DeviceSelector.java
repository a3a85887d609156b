package io.schedlint.model.device;

/** An expression about a device. Two with the same text are equal. */
public interface DeviceSelector {
    enum Answer {
        YES,
        NO,
        /** It is certain that the scheduler gets an error too. */
        FAILS,
        /** It is beyond us. */
        UNKNOWN
    }

    /**
     * @param problem why it fails or is unknown
     * @param missing the name that it read and the device lacks; empty for another problem
     */
    record Result(Answer answer, String problem, String missing) {
        public static final Result YES = new Result(Answer.YES, "", "");
        public static final Result NO = new Result(Answer.NO, "", "");
    }

    String text();

    Result test(Device device);

    /** Another in the same language. */
    DeviceSelector rewritten(String other);
}
