package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.engine.admission.security.PodSecurity;
import io.schedlint.model.Effort;
import io.schedlint.model.pod.SecuritySettings;
import java.util.ArrayList;
import java.util.List;

/** Reads the security settings of a pod or a template. A value of the wrong type counts as absent. */
final class SecurityContexts {
    private static final String CONTEXT =
            "securityContext{runAsUser runAsNonRoot fsGroup privileged capabilities{add} seccompProfile{type} sysctls{name}}";

    static final String FIELDS =
            "spec{hostPID hostIPC hostUsers volumes{hostPath{}} @ containers{@} initContainers{@}} "
                    .replace("@", CONTEXT);

    private SecurityContexts() {}

    static SecuritySettings read(JsonNode spec, boolean hasHostPorts, String constraint) {
        JsonNode ofPod = spec.path("securityContext");
        boolean exceedsBaseline = hasHostPorts
                || spec.path("hostNetwork").booleanValue()
                || spec.path("hostPID").booleanValue()
                || spec.path("hostIPC").booleanValue()
                || exceedsBaseline(ofPod);
        for (JsonNode volume : spec.path("volumes")) {
            exceedsBaseline |= volume.hasNonNull("hostPath");
        }
        List<SecuritySettings.User> users = new ArrayList<>(0);
        for (String list : List.of("initContainers", "containers")) {
            for (int index = 0; index < spec.path(list).size(); index++) {
                Effort.spend(2);
                JsonNode container = spec.path(list).path(index);
                JsonNode own = container.path("securityContext");
                exceedsBaseline |= exceedsBaseline(own);
                boolean isOwn = own.hasNonNull("runAsUser");
                long id = id((isOwn ? own : ofPod).path("runAsUser"));
                if (id >= 0) {
                    users.add(new SecuritySettings.User(
                            container.path("name").asText(""),
                            (isOwn ? list + "/" + index + "/" : "") + "securityContext/runAsUser",
                            id,
                            (own.hasNonNull("runAsNonRoot") ? own : ofPod)
                                    .path("runAsNonRoot")
                                    .booleanValue()));
                }
            }
        }
        List<String> sysctls = new ArrayList<>(0);
        ofPod.path("sysctls").forEach(sysctl -> sysctls.add(sysctl.path("name").asText("")));
        SecuritySettings settings = new SecuritySettings(
                List.copyOf(users),
                id(ofPod.path("fsGroup")),
                List.copyOf(sysctls),
                exceedsBaseline,
                !spec.path("hostUsers").asBoolean(true),
                constraint);
        return settings.equals(SecuritySettings.NONE) ? SecuritySettings.NONE : settings;
    }

    private static boolean exceedsBaseline(JsonNode context) {
        for (JsonNode added : context.path("capabilities").path("add")) {
            if (!PodSecurity.BASELINE_CAPABILITIES.contains(added.asText(""))) {
                return true;
            }
        }
        return context.path("privileged").booleanValue()
                || context.path("seccompProfile").path("type").asText("").equals("Unconfined");
    }

    private static long id(JsonNode value) {
        return value.isIntegralNumber() ? value.longValue() : -1;
    }
}
