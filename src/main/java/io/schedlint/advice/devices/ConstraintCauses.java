package io.schedlint.advice.devices;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.devices.DevicesByNode;
import io.schedlint.filter.devices.PodDeviceClaim;
import io.schedlint.model.NearMiss;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceNeeds;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Fix;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Explains a ResourceClaim whose requests can each be allocated, but not together or under its constraints. */
final class ConstraintCauses {
    private final Evidence evidence;
    private final NodeSet nodes;

    ConstraintCauses(Evidence evidence) {
        this.evidence = evidence;
        nodes = evidence.candidateNodes().nodes;
    }

    static void drop(PodDeviceClaim need, DeviceNeeds.Constraint constraint, Remedies fix) {
        DeviceRequestSubject.rewrite(
                fix,
                need.claim(),
                Fix.Rank.CONCESSION,
                "without " + constraint,
                constraint.isDistinct()
                        ? "the devices may have the same value of that attribute"
                        : "the devices may have different values of that attribute",
                needs -> needs.replacing(constraint, null));
    }

    Cause of(PodDeviceClaim need) {
        DevicesByNode byNode = evidence.chain().devices().byNode();
        Cause cause = Cause.of(Code.DEVICE_COUNT, DeviceRequestSubject.field(evidence, need));
        for (DeviceNeeds.Constraint constraint : need.claim().needs().constraints()) {
            PodDeviceClaim without = new PodDeviceClaim(
                    need.index(), need.claim().with(need.claim().needs().replacing(constraint, null)), need.requests());
            if (nodes.stream().anyMatch(node -> byNode.fits(List.of(without), node))) {
                return broken(cause, need, constraint).curedBy(fix -> drop(need, constraint, fix));
            }
        }
        return cause.saying(
                        "each request of %s could be allocated by itself, but no node that the pod may use has the devices for all of them"
                                .formatted(need.claim().title()))
                .hint("ask for fewer devices, or add a node that has them all");
    }

    private Cause broken(Cause cause, PodDeviceClaim need, DeviceNeeds.Constraint constraint) {
        List<DeviceRequestSubject> bound = need.choices()
                .filter(choice -> constraint.binds(choice.request()))
                .map(choice -> new DeviceRequestSubject(evidence, need, choice))
                .toList();
        String attribute = constraint.attribute();
        for (DeviceRequestSubject subject : bound) {
            List<String> names = subject.devices(subject.choice().matches().possible()).stream()
                    .flatMap(device -> device.attributes().keySet().stream())
                    .distinct()
                    .sorted()
                    .toList();
            if (!names.contains(attribute)) {
                String meant = names.stream()
                        .filter(name -> Device.shortName(name).equals(Device.shortName(attribute)))
                        .findFirst()
                        .orElseGet(() -> NearMiss.among(attribute, names));
                return cause.saying("%s has %s, and no %s of class %s has that attribute"
                                .formatted(
                                        need.claim().title(),
                                        constraint,
                                        subject.noun(),
                                        subject.request().className()))
                        .hint(Prose.didYouMean(
                                meant, "remove the constraint, or name an attribute that the devices have"))
                        .curedBy(fix -> Stream.ofNullable(meant)
                                .forEach(other -> DeviceRequestSubject.rewrite(
                                        fix,
                                        need.claim(),
                                        Fix.Rank.REPAIR,
                                        "with %s instead of %s".formatted(other, attribute),
                                        "",
                                        needs -> needs.replacing(
                                                constraint,
                                                new DeviceNeeds.Constraint(
                                                        constraint.requests(), other, constraint.isDistinct())))));
            }
        }
        Cause hinted = cause.hint("ask for fewer devices, or remove the constraint");
        if (bound.size() > 1 || constraint.isDistinct()) {
            return hinted.saying("no node that the pod may use has devices for %s that all have %s %s"
                    .formatted(need.claim().title(), constraint.isDistinct() ? "a different" : "the same", attribute));
        }
        DeviceRequestSubject subject = bound.get(0);
        int most = nodes.stream()
                .map(node -> mostAlike(subject.devices(subject.matchingOn(node)), attribute))
                .max()
                .orElse(0);
        return hinted.saying("%s asks for %s with the same %s, but no node has more than %s with the same value"
                        .formatted(subject.title(), subject.what(), attribute, most))
                .curedBy(fix -> {
                    if (most > 0 && !subject.request().wantsAll()) {
                        subject.askFor(most, fix);
                        int count = subject.request().count();
                        Device model = subject
                                .devices(subject.choice().matches().possible())
                                .stream()
                                .filter(device -> device.value(attribute) != null)
                                .findFirst()
                                .orElseThrow();
                        subject.addNodes(
                                nodes,
                                model,
                                count,
                                ", with %s with the same %s".formatted(Prose.count(count, subject.noun()), attribute),
                                fix);
                    }
                });
    }

    private static int mostAlike(List<Device> some, String attribute) {
        return some.stream()
                .map(device -> device.attributes().get(attribute))
                .filter(Objects::nonNull)
                .collect(Collectors.groupingBy(value -> value, Collectors.counting()))
                .values()
                .stream()
                .mapToInt(Long::intValue)
                .max()
                .orElse(0);
    }
}
