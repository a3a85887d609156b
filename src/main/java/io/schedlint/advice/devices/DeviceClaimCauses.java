package io.schedlint.advice.devices;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.filter.devices.AllocationError;
import io.schedlint.filter.devices.DynamicResources;
import io.schedlint.filter.devices.PodDeviceClaims;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.Kind;
import io.schedlint.model.NearMiss;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.device.DeviceClass;
import io.schedlint.model.device.DeviceNeeds;
import io.schedlint.model.device.DeviceRequest;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Fix;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Explains a ResourceClaim that rules out every node: it or its DeviceClass is missing, or allocation fails. */
public final class DeviceClaimCauses {
    private DeviceClaimCauses() {}

    public static List<Cause> explain(Evidence evidence) {
        List<Cause> causes = new ArrayList<>();
        evidence.chain().devices().needs().obstacles().stream()
                .limit(Prose.MOST_LISTED)
                .forEach(obstacle -> causes.add(of(evidence, obstacle)));
        AllocationError failure = evidence.chain().failure();
        if (failure != null) {
            causes.add(of(new DeviceRequestSubject(evidence, failure.need(), failure.choice()), failure));
        }
        return causes;
    }

    private static Cause of(Evidence evidence, PodDeviceClaims.Obstacle obstacle) {
        ObjectKey key = obstacle.key();
        String field = evidence.field("resourceClaims/" + obstacle.index());
        String message = DynamicResources.schedulerMessage(obstacle);
        DeviceClaim claim = obstacle.claim();
        DeviceRequest request = obstacle.request();
        if (claim == null) {
            return missing(evidence, key, field).saying(message);
        }
        if (request == null) {
            return Cause.of(Code.CLAIM_MISSING, field)
                    .saying(message)
                    .hint("the pod stays Pending until this is resolved");
        }
        List<String> classes = evidence.view().devices().inventory().classes().stream()
                .map(DeviceClass::name)
                .toList();
        String meant = NearMiss.among(request.className(), classes);
        return Cause.of(Code.DRIVER_MISSING, field)
                .saying("%s asks for the DeviceClass %s, which does not exist"
                        .formatted(claim.title(), request.className()))
                .hint(Prose.didYouMean(
                        meant,
                        "install the driver that provides this class"
                                + (classes.isEmpty() ? "" : "; the cluster has " + Prose.list(classes))))
                .curedBy(fix -> Stream.ofNullable(meant)
                        .forEach(other -> DeviceRequestSubject.rewrite(
                                fix,
                                claim,
                                Fix.Rank.REPAIR,
                                "with the class %s instead of %s".formatted(other, request.className()),
                                "",
                                needs -> needs.changing(request.name(), each -> each.withClass(other)))));
    }

    private static Cause missing(Evidence evidence, ObjectKey key, String field) {
        boolean isTemplate = key.kind().equals(Kind.RESOURCE_CLAIM_TEMPLATE);
        String own = isTemplate ? "resourceClaimTemplateName" : "resourceClaimName";
        String other = isTemplate ? "resourceClaimName" : "resourceClaimTemplateName";
        Kind otherKind = isTemplate ? Kind.RESOURCE_CLAIM : Kind.RESOURCE_CLAIM_TEMPLATE;
        Cause cause = Cause.of(Code.CLAIM_MISSING, field + "/" + own);
        if (evidence.view().find(new ObjectKey(otherKind, key.namespace(), key.name()), DeviceClaim.class) != null) {
            return cause.hint("there is a %s of that name: did you mean %s?".formatted(otherKind.title(), other))
                    .curedBy(fix -> fix.repair(
                            "write %s instead of %s".formatted(other, own),
                            fix.patch().set(field + "/" + other, key.name()).remove(field + "/" + own)));
        }
        String meant = NearMiss.among(
                key.name(),
                evidence.view().list(key.kind(), key.namespace(), DeviceClaim.class).stream()
                        .filter(claim -> claim.ownerPod().isEmpty())
                        .map(claim -> claim.key().name())
                        .toList());
        return cause.hint(Prose.didYouMean(
                        meant,
                        "create the " + key.kind().title()
                                + "; until then the pod stays Pending, with no message from the scheduler"))
                .curedBy(fix -> Stream.ofNullable(meant)
                        .forEach(name -> fix.repair(
                                "use %s %s instead of %s".formatted(key.kind().title(), name, key.name()),
                                fix.patch().set(field + "/" + own, name))));
    }

    private static Cause of(DeviceRequestSubject subject, AllocationError failure) {
        String fails = "; this error stops the scheduler from placing the pod on any node";
        String node = failure.node().name();
        Cause cause = subject.cause(Code.DEVICE_ERROR).about(Bound.DEVICES);
        return switch (failure.type()) {
            case SELECTOR ->
                new DeviceSelectorCauses(subject).failing(failure.device()).about(Bound.DEVICES);
            case CONSTRAINT ->
                cause.saying("%s asks for %s under a constraint on %s, which the devices on %s do not meet%s"
                                .formatted(subject.title(), subject.what(), failure.subject(), node, fails))
                        .hint("ask for a fixed count of devices, or remove the constraint")
                        .curedBy(fix -> failure.need().claim().needs().constraints().stream()
                                .filter(constraint -> constraint.attribute().equals(failure.subject()))
                                .forEach(constraint -> ConstraintCauses.drop(failure.need(), constraint, fix)));
            case TOO_MANY ->
                cause.saying("%s asks for more than the %s devices that a ResourceClaim can hold%s%s"
                                .formatted(
                                        failure.need().index() < 0
                                                ? subject.title()
                                                : failure.need().claim().title(),
                                        DeviceNeeds.MOST_DEVICES,
                                        subject.request().wantsAll() ? " on " + node : "",
                                        fails))
                        .hint("ask for fewer devices, or divide them among several ResourceClaims");
            case UNSETTLED_POOL ->
                subject.cause(Code.DEVICE_UNAVAILABLE)
                        .saying("the device pool %s on %s lacks a ResourceSlice or lists a device twice%s"
                                .formatted(failure.subject(), node, fails))
                        .hint("check the driver's log; the error ends once the driver has published the whole pool");
        };
    }
}
