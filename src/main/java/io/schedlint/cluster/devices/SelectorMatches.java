package io.schedlint.cluster.devices;

import io.schedlint.model.Effort;
import io.schedlint.model.device.DeviceSelector;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The result of a list of selectors for each device of an inventory. A device in none of the sets does not match. */
public final class SelectorMatches {
    /** @param index of the selector among those of its class or request */
    public record Problem(int device, boolean isOfClass, int index, DeviceSelector.Result result) {}

    private final DeviceInventory inventory;
    private final List<DeviceSelector> selectors;
    private final @Nullable SelectorMatches ofClass;
    private final BitSet yes = new BitSet();
    private final BitSet failing = new BitSet();
    private final BitSet unknown = new BitSet();
    private final int firstUnmodelled;
    private final boolean isLocal;

    /** @param ofClass the results of the DeviceClass's selectors; null if these are the class's own selectors */
    SelectorMatches(DeviceInventory inventory, @Nullable SelectorMatches ofClass, List<DeviceSelector> selectors) {
        this.inventory = inventory;
        this.ofClass = ofClass;
        this.selectors = selectors;
        for (int device = 0; device < inventory.size(); device++) {
            Effort.spend(1);
            DeviceSelector.Answer answer = ofClass == null ? DeviceSelector.Answer.YES : ofClass.answer(device);
            for (int index = 0; index < selectors.size() && isPossible(answer); index++) {
                DeviceSelector.Answer next =
                        selectors.get(index).test(inventory.device(device)).answer();
                // After a selector with an unknown result, the scheduler may never reach one that fails.
                answer = answer == DeviceSelector.Answer.YES || next == DeviceSelector.Answer.NO ? next : answer;
            }
            yes.set(device, answer == DeviceSelector.Answer.YES);
            failing.set(device, answer == DeviceSelector.Answer.FAILS);
            unknown.set(device, answer == DeviceSelector.Answer.UNKNOWN);
        }
        firstUnmodelled = possible()
                .filter(device -> !inventory.device(device).unmodelled().isEmpty())
                .findFirst()
                .orElse(-1);
        isLocal = possible().allMatch(device -> inventory.device(device).reach().isLocal());
    }

    public boolean has(int device) {
        return yes.get(device);
    }

    public boolean mayHave(int device) {
        return yes.get(device) || unknown.get(device);
    }

    public boolean failsOn(int device) {
        return failing.get(device);
    }

    /** The devices that match or may match. */
    public IntStream possible() {
        Effort.spend(inventory.size() / 8);
        return IntStream.concat(yes.stream(), unknown.stream());
    }

    public boolean isEmpty() {
        return yes.isEmpty() && unknown.isEmpty();
    }

    public IntStream failing() {
        return failing.stream();
    }

    public boolean failsOnAny() {
        return !failing.isEmpty();
    }

    /** Whether every device that may match is local to one node. */
    public boolean isLocal() {
        return isLocal;
    }

    /** A device that may match and whose allocation is not modelled; -1 if there is none. */
    public int firstUnmodelled() {
        return firstUnmodelled;
    }

    /** The reason for the first unknown result; null if there is none. */
    public @Nullable Problem uncertainty() {
        return unknown.isEmpty() ? null : problem(unknown.nextSetBit(0));
    }

    /** For a device that fails or is unknown. */
    public Problem problem(int device) {
        if (ofClass != null && !ofClass.has(device)) {
            return ofClass.problem(device);
        }
        return IntStream.range(0, selectors.size())
                .mapToObj(index -> new Problem(
                        device, ofClass == null, index, selectors.get(index).test(inventory.device(device))))
                .filter(problem -> problem.result().answer() != DeviceSelector.Answer.YES)
                .findFirst()
                .orElseThrow();
    }

    private DeviceSelector.Answer answer(int device) {
        return yes.get(device)
                ? DeviceSelector.Answer.YES
                : failing.get(device)
                        ? DeviceSelector.Answer.FAILS
                        : unknown.get(device) ? DeviceSelector.Answer.UNKNOWN : DeviceSelector.Answer.NO;
    }

    private static boolean isPossible(DeviceSelector.Answer answer) {
        return answer == DeviceSelector.Answer.YES || answer == DeviceSelector.Answer.UNKNOWN;
    }
}
