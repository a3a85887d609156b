package io.schedlint.model.device;

/** A selector expression for devices. Two selectors with the same text are equal. */
public interface DeviceSelector {
    enum Answer {
        YES,
        NO,
        /** It is certain that the scheduler gets an error too. */
        FAILS,
        /** schedlint cannot evaluate the expression. */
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

    /** A selector with other text, in the same expression language. */
    DeviceSelector rewritten(String other);
}
