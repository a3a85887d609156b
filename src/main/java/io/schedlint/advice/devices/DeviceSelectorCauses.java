package io.schedlint.advice.devices;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.devices.SelectorGuesses.Guess;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.devices.SelectorMatches;
import io.schedlint.model.Effort;
import io.schedlint.model.Quantity;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceNeeds;
import io.schedlint.model.device.DeviceRequest;
import io.schedlint.model.device.DeviceSelector;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Fix;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Explains a selector that matches no device of its class, or that fails on some. */
final class DeviceSelectorCauses {

    /** An attribute with more values than this identifies individual devices and not models. */
    private static final int MOST_MODELS = 8;

    private final DeviceRequestSubject subject;
    private final List<Device> devices;
    private final Set<String> names = new TreeSet<>();
    private final SelectorGuesses guesses;

    DeviceSelectorCauses(DeviceRequestSubject subject) {
        this.subject = subject;
        devices = subject.devices(
                IntStream.concat(subject.ofClass().possible(), subject.ofClass().failing()));
        Effort.spend(8L * devices.size());
        Set<String> seen = new HashSet<>();
        for (Device device : devices) {
            seen.addAll(device.attributes().keySet());
            seen.addAll(device.capacity().keySet());
        }
        names.addAll(seen);
        guesses = new SelectorGuesses(subject, devices, names);
    }

    /** Explains a selector that matches nothing, although the class has devices. */
    Cause unmatched() {
        List<String> conditions = subject.request().selectors().stream()
                .flatMap(selector -> SelectorExpressions.conditions(selector.text()).stream())
                .toList();
        String unmet = conditions.stream()
                .limit(SelectorGuesses.MOST_TRIED)
                .filter(condition -> guesses.matching(List.of(condition)).isEmpty())
                .findFirst()
                .orElse(null);
        String text = unmet != null ? unmet : String.join(" && ", conditions);
        List<String> read = SelectorExpressions.reads(text, names);
        Guess guess = guesses.forUnmatched(text, read);
        String theirs = read.isEmpty()
                ? "devices in that class: " + DeviceRequestSubject.countAndNodes(devices)
                : "the devices have " + values(devices, read);
        return subject.cause(Code.DEVICE_SELECTOR)
                .saying("no device of class %s matches %s, which %s selects; %s"
                        .formatted(
                                subject.request().className(),
                                SelectorExpressions.brief(text),
                                subject.title(),
                                theirs))
                .hint(Prose.didYouMean(
                        guess == null ? null : guess.meant(),
                        "change the selector to match existing devices, or add nodes with matching devices"))
                .curedBy(fix -> guesses.repair(guess, fix))
                .curedBy(fix -> conditions.stream()
                        .limit(SelectorGuesses.MOST_TRIED)
                        .filter(each -> guess == null && (unmet == null || each.equals(unmet)))
                        .forEach(dropped -> subject.change(
                                fix,
                                Fix.Rank.CONCESSION,
                                "without " + SelectorExpressions.brief(dropped),
                                "the pod may get devices that do not meet that condition",
                                request -> without(request, dropped))))
                .curedBy(fix -> supply(text, guess == null ? read : List.of(), fix));
    }

    Cause failing(int device) {
        SelectorMatches.Problem problem = subject.choice().matches().problem(device);
        String missing = problem.result().missing();
        List<Device> failing = subject.devices(subject.choice().matches().failing());
        String whose = "the selector of "
                + (problem.isOfClass() ? "DeviceClass " + subject.request().className() : subject.title());
        Cause cause = subject.cause(Code.DEVICE_ERROR);
        DeviceSelector selector = (problem.isOfClass()
                        ? subject.choice().deviceClass().selectors()
                        : subject.request().selectors())
                .get(problem.index());
        if (missing.isEmpty()) {
            List<String> read = SelectorExpressions.reads(selector.text(), names);
            return cause.saying(
                            "%s, %s, fails on %s (%s); this error stops the scheduler from placing the pod on any node"
                                    .formatted(
                                            whose,
                                            SelectorExpressions.brief(selector.text()),
                                            describe(failing),
                                            problem.result().problem()))
                    .hint(
                            read.isEmpty()
                                    ? "correct the expression"
                                    : types(subject.inventory().device(device), read));
        }
        boolean isKnown = names.contains(missing);
        Guess guess = problem.isOfClass()
                ? null
                : isKnown ? guesses.guard(missing, selector.text()) : guesses.forMissing(missing, selector.text());
        String otherwise = isKnown
                ? "test for the attribute first with has()"
                : "the devices have "
                        + Prose.list(
                                names.stream().map(Device::shortName).distinct().toList());
        return cause.saying("%s reads %s, which %s; this error stops the scheduler from placing the pod on any node"
                        .formatted(
                                whose,
                                "the attribute "
                                        + (names.stream().map(Device::domain).anyMatch(Device.domain(missing)::equals)
                                                ? Device.shortName(missing)
                                                : missing),
                                isKnown
                                        ? describe(failing) + Prose.agreeing(failing.size(), " lacks", " lack")
                                        : "no device of class "
                                                + subject.request().className() + " has"))
                .hint(Prose.didYouMean(guess == null || isKnown ? null : guess.meant(), otherwise))
                .curedBy(fix -> guesses.repair(guess, fix));
    }

    /** Offers nodes with a device like an existing one, but with one value changed to what the selector names. */
    private void supply(String text, List<String> read, Remedies fix) {
        Device model = devices.get(0);
        int count =
                Math.min(DeviceNeeds.MOST_DEVICES, Math.max(1, subject.request().count()));
        for (String name : read) {
            for (String literal : SelectorExpressions.literals(text).stream()
                    .limit(SelectorGuesses.MOST_TRIED)
                    .toList()) {
                Object value = like(model.value(name), literal.substring(1, literal.length() - 1));
                if (value != null
                        && subject.request().selectors().stream()
                                .allMatch(selector ->
                                        selector.test(model.with(name, value)).equals(DeviceSelector.Result.YES))) {
                    subject.addNodes(
                            subject.evidence().candidateNodes().nodes,
                            model.with(name, value),
                            count,
                            ", with %s whose %s is %s"
                                    .formatted(Prose.count(count, "device"), Device.shortName(name), value),
                            fix);
                    return;
                }
            }
        }
    }

    /** Parses the text as a value of the sample's type; null if that fails. */
    private static @Nullable Object like(@Nullable Object sample, String text) {
        try {
            return sample instanceof Quantity
                    ? Quantity.parse(text)
                    : sample instanceof Device.Version
                            ? new Device.Version(text)
                            : sample instanceof String ? text : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private static DeviceRequest without(DeviceRequest request, String dropped) {
        return request.withSelectors(request.selectors().stream()
                .flatMap(selector -> SelectorExpressions.conditions(selector.text()).stream()
                        .filter(condition -> !condition.equals(dropped))
                        .map(selector::rewritten))
                .toList());
    }

    /** Such as "the 4 devices with model t4", using the first string attribute that sets them apart. */
    private String describe(List<Device> some) {
        String which = some.size() == 1 ? "the device" : "the " + some.size() + " devices";
        for (String name : names.stream()
                .sorted(Comparator.comparing(each -> !each.matches("(?i).*/(model|product).*")))
                .toList()) {
            Effort.spend(2L * devices.size());
            Set<Object> values = some.stream()
                    .map(device ->
                            Objects.requireNonNullElse(device.attributes().get(name), 0))
                    .collect(Collectors.toSet());
            if (some.size() < devices.size()
                    && values.size() <= MOST_MODELS
                    && values.stream().allMatch(String.class::isInstance)
                    && devices.stream()
                                    .filter(device ->
                                            values.contains(device.attributes().get(name)))
                                    .count()
                            == some.size()) {
                return "%s with %s %s"
                        .formatted(
                                which,
                                Device.shortName(name),
                                Prose.list(values.stream()
                                        .map(String::valueOf)
                                        .sorted()
                                        .toList()));
            }
        }
        List<String> nodes = some.stream()
                .map(device -> device.reach().nodeName())
                .distinct()
                .sorted()
                .toList();
        return which + (nodes.contains("") ? " of " + some.get(0).id().driver() : " on " + Prose.list(nodes));
    }

    /** Such as "h100 (8 on 2 nodes) and t4 (4)", the commonest first. */
    private static String values(List<Device> devices, List<String> read) {
        Map<String, List<Device>> groups = devices.stream()
                .collect(Collectors.groupingBy(
                        device -> read.stream()
                                .map(name -> device.value(name) == null
                                        ? "no " + Device.shortName(name)
                                        : (read.size() > 1 ? Device.shortName(name) + " " : "") + device.value(name))
                                .collect(Collectors.joining(" with ")),
                        TreeMap::new,
                        Collectors.toList()));
        return Prose.list(
                groups.entrySet().stream()
                        .sorted(Comparator.comparing(group -> -group.getValue().size()))
                        .map(group -> "%s (%s)"
                                .formatted(group.getKey(), DeviceRequestSubject.countAndNodes(group.getValue()))),
                groups.size());
    }

    private static String types(Device device, List<String> read) {
        return "check the types: "
                + Prose.list(read.stream()
                        .map(name -> {
                            Object value = device.value(name);
                            return Device.shortName(name) + " is "
                                    + (value instanceof Device.Version
                                            ? "a version, compared as in .isGreaterThan(semver('1.2.3'))"
                                            : value instanceof Quantity
                                                    ? "a quantity, compared as in .isGreaterThan(quantity('1Gi'))"
                                                    : value instanceof Long
                                                            ? "a number"
                                                            : value instanceof Boolean
                                                                    ? "true or false"
                                                                    : value == null ? "absent" : "a string");
                        })
                        .toList());
    }
}
