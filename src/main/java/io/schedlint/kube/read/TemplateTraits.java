package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.engine.admission.security.PodSecurity;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.workload.Traits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads the fields of a pod template that decide whether its pods can be created. */
final class TemplateTraits {
    private static final String SECURITY = """
  securityContext{privileged allowPrivilegeEscalation capabilities procMount runAsNonRoot runAsUser sysctls{name}
   seccompProfile{type} appArmorProfile{type} seLinuxOptions{type user role} windowsOptions{hostProcess}}""";

    /** Includes the fields that the Pod Security check reads from the manifest. */
    static final String FIELDS = Metadata.SWITCHES + "metadata{annotations{openshift.io/required-scc}} "
            + "spec{serviceAccountName serviceAccount os hostPID hostIPC @ containers{@} initContainers{@} volumes{csi{driver} "
                    .replace("@", SECURITY)
            + String.join("{} ", PodSecurity.RESTRICTED_VOLUMES) + "{}}} ";

    private TemplateTraits() {}

    static Traits read(Field template, boolean showsSecurity) {
        Field spec = template.get("spec");
        List<Traits.Flaw> flaws = new ArrayList<>();
        Set<String> labels = new HashSet<>(template.at("/metadata/labels").keys());
        rules(spec).forEach(rule -> findRepeatedKeys(rule, labels, flaws));
        for (String list : List.of("containers", "initContainers")) {
            for (Field container : spec.get(list).elements()) {
                // The view does not keep the images of a stored template.
                String image = container.node().path("image").asText("");
                if (!image.equals(image.strip())) {
                    flaws.add(new Traits.Flaw(
                            container.pointer() + "/image", Traits.Flaw.Type.IMAGE_HAS_WHITE_SPACE, image));
                }
            }
        }
        return new Traits(
                spec.get("serviceAccountName").word(spec.get("serviceAccount").word()),
                spec.at("/os/name").word(),
                Metadata.switches(template),
                spec
                        .get("volumes")
                        .list(volume -> volume.get("csi").get("driver").word())
                        .stream()
                        .filter(driver -> !driver.isEmpty())
                        .distinct()
                        .toList(),
                List.copyOf(flaws),
                showsSecurity);
    }

    /** Every spread constraint and pod affinity term, hard or soft. */
    private static List<Field> rules(Field spec) {
        List<Field> rules =
                new ArrayList<>(spec.get("topologySpreadConstraints").elements());
        for (String side : List.of("podAffinity", "podAntiAffinity")) {
            Field affinity = spec.get("affinity").get(side);
            rules.addAll(affinity.get(PodSpecs.REQUIRED).elements());
            rules.addAll(affinity.get(PodSpecs.PREFERRED).list(preference -> preference.get("podAffinityTerm")));
        }
        return rules;
    }

    /** The API server adds the pod's value of each key to the selector, and then finds the key there twice. */
    private static void findRepeatedKeys(Field rule, Set<String> labels, List<Traits.Flaw> flaws) {
        List<Field> keys = rule.get("matchLabelKeys").elements();
        LabelSelector selector = keys.isEmpty() ? null : Selectors.labelSelector(rule.get("labelSelector"));
        for (Field key : keys) {
            if (selector != null && labels.contains(key.text()) && selector.mentions(Set.of(key.text()))) {
                flaws.add(new Traits.Flaw(key.pointer(), Traits.Flaw.Type.LABEL_KEY_IS_REPEATED, key.text()));
            }
        }
    }
}
