package io.schedlint.advice.devices;

import io.schedlint.advice.cause.Remedies;
import io.schedlint.cluster.devices.SelectorMatches;
import io.schedlint.model.NearMiss;
import io.schedlint.model.device.Device;
import io.schedlint.model.result.Fix;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Guesses what a device selector meant, and tries each guess on the devices. */
final class SelectorGuesses {
    static final int MOST_TRIED = 8;

    /** A correction of one typo in a selector. */
    record Guess(String was, String meant, UnaryOperator<String> edit) {}

    private final DeviceRequestSubject subject;
    private final List<Device> devices;
    private final Set<String> names;

    /** @param names the names of the devices' attributes and capacities */
    SelectorGuesses(DeviceRequestSubject subject, List<Device> devices, Set<String> names) {
        this.subject = subject;
        this.devices = devices;
        this.names = names;
    }

    void repair(@Nullable Guess guess, Remedies fix) {
        if (guess != null) {
            subject.change(
                    fix,
                    Fix.Rank.REPAIR,
                    guess.was.isEmpty()
                            ? "with " + guess.meant + " before its selector"
                            : "with %s instead of %s".formatted(guess.meant, guess.was),
                    "",
                    request -> request.withSelectors(request.selectors().stream()
                            .map(selector -> selector.rewritten(guess.edit.apply(selector.text())))
                            .toList()));
        }
    }

    Guess guard(String missing, String failing) {
        boolean isAttribute =
                devices.stream().anyMatch(device -> device.attributes().containsKey(missing));
        String test = "has(device.%s['%s'].%s) &&"
                .formatted(isAttribute ? "attributes" : "capacity", Device.domain(missing), Device.shortName(missing));
        return new Guess("", test, text -> text.equals(failing) ? test + " (" + text + ")" : text);
    }

    /** Returns null if no typo in a literal explains why the selector matches nothing. */
    @Nullable
    Guess forUnmatched(String text, List<String> read) {
        return firstThatHelps(text, ofLiterals(text, read));
    }

    /** Guesses what was meant by a name that no device has; null if no guess matches a device. */
    @Nullable
    Guess forMissing(String missing, String text) {
        return firstThatHelps(text, ofName(missing, text));
    }

    /** Guesses the attribute value, driver or domain that each literal may be a typo of. */
    private Stream<Guess> ofLiterals(String text, List<String> read) {
        List<String> values = devices.stream()
                .flatMap(device -> read.stream().map(device::value))
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .distinct()
                .toList();
        List<String> domains = Stream.concat(
                        names.stream().map(Device::domain),
                        devices.stream().map(device -> device.id().driver()))
                .distinct()
                .toList();
        return SelectorExpressions.literals(text).stream().limit(MOST_TRIED).flatMap(literal -> {
            String written = literal.substring(1, literal.length() - 1);
            String meant = domains.contains(written)
                    ? null
                    : text.contains("[" + literal + "]") || text.contains("device.driver")
                            ? (domains.size() == 1 && written.contains(".")
                                    ? domains.get(0)
                                    : NearMiss.among(written, domains))
                            : null;
            return Stream.of(meant, domains.contains(written) ? null : NearMiss.among(written, values))
                    .filter(Objects::nonNull)
                    .map(other -> literal.charAt(0) + other + literal.charAt(0))
                    .map(other -> new Guess(literal, other, each -> each.replace(literal, other)));
        });
    }

    /** Guesses that the name is misspelt, or belongs to another domain. */
    private Stream<Guess> ofName(String missing, String text) {
        String name = Device.shortName(missing);
        String meant = NearMiss.among(
                name, names.stream().map(Device::shortName).distinct().toList());
        return Stream.concat(
                Stream.ofNullable(meant)
                        .map(other -> new Guess(name, other, each -> SelectorExpressions.renamed(each, name, other))),
                ofLiterals(text, List.of()));
    }

    private @Nullable Guess firstThatHelps(String text, Stream<Guess> guesses) {
        return guesses.filter(guess -> {
                    SelectorMatches after = matching(List.of(guess.edit.apply(text)));
                    return after.possible().anyMatch(after::has);
                })
                .findFirst()
                .orElse(null);
    }

    SelectorMatches matching(List<String> texts) {
        return subject.inventory()
                .matching(
                        subject.choice().deviceClass(),
                        texts.stream()
                                .map(subject.request().selectors().get(0)::rewritten)
                                .toList());
    }
}
