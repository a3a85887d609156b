package io.schedlint.engine.admission.security;

import io.schedlint.engine.refusal.PodSecurityViolation;
import io.schedlint.engine.refusal.PodSecurityViolation.Rule;
import io.schedlint.engine.refusal.PodSecurityViolation.Type;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.ManifestField;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Checks a template against the Pod Security levels baseline and restricted, for one Kubernetes minor version. */
public final class PodSecurity {
    public static final String LABEL = Namespace.POD_SECURITY_LEVEL;
    public static final String BASELINE = "baseline";
    public static final String RESTRICTED = "restricted";
    public static final List<String> RESTRICTED_VOLUMES = List.of("""
  hostPath nfs iscsi rbd cephfs glusterfs fc flexVolume flocker gitRepo cinder quobyte scaleIO storageos portworxVolume
  awsElasticBlockStore gcePersistentDisk azureDisk azureFile vsphereVolume photonPersistentDisk""".split("\\s+"));

    public static final List<String> BASELINE_CAPABILITIES = List.of(
            "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT"
                    .split(" "));

    private static final List<String> HANDLERS =
            List.of("livenessProbe", "readinessProbe", "startupProbe", "lifecycle/postStart", "lifecycle/preStop");

    private final ManifestField spec;
    private final List<ManifestField> containers;
    private final int minor;
    private final boolean isRestricted;
    private final boolean hasOwnUsers;
    private final List<PodSecurityViolation> breaches = new ArrayList<>();

    private PodSecurity(ManifestField template, boolean isRestricted, int minor) {
        this.isRestricted = isRestricted;
        this.minor = minor;
        spec = template.at("spec");
        containers = Stream.concat(
                        spec.at("containers").elements(),
                        spec.at("initContainers").elements())
                .toList();
        hasOwnUsers = minor >= 35 && spec.at("hostUsers").is("false");
        checkPod(template);
        containers.forEach(this::checkContainer);
        if (isRestricted) {
            checkDemands();
        }
    }

    /** Empty if the namespace enforces no level, or if the template's security settings are not known. */
    public static List<PodSecurityViolation> breaches(
            Workload workload, Namespace namespace, KubernetesVersion cluster) {
        String level = namespace.labels().getOrDefault(LABEL, "");
        Manifest manifest = workload.manifest();
        if (!(level.equals(BASELINE) || level.equals(RESTRICTED))
                || manifest == null
                || !workload.source().isExact()
                || !workload.template().traits().showsSecurity()) {
            return List.of();
        }
        String pinned = namespace.labels().getOrDefault(LABEL + "-version", "");
        int minor = Math.min(
                cluster.minor(),
                pinned.matches("v1\\.\\d{1,3}") ? Integer.parseInt(pinned.substring(3)) : Integer.MAX_VALUE);
        String pointer = workload.source().template();
        return new PodSecurity(ManifestField.of(manifest, pointer), level.equals(RESTRICTED), minor).breaches;
    }

    private void checkPod(ManifestField template) {
        Stream.of("hostNetwork", "hostPID", "hostIPC").forEach(field -> allow(spec, field, "", "false"));
        spec.at("volumes")
                .elements()
                .forEach(volume -> (isRestricted ? RESTRICTED_VOLUMES : List.of("hostPath"))
                        .stream()
                                .filter(type -> volume.at(type).value() != null)
                                .forEach(type -> report(
                                        spec,
                                        volume.at(type),
                                        new Rule(
                                                Type.VOLUME,
                                                type,
                                                volume.at("name").text()))));
        spec.at("securityContext/sysctls")
                .elements()
                .filter(sysctl -> !Sysctls.isSafe(sysctl.at("name").text(), minor))
                .forEach(sysctl -> report(
                        spec,
                        sysctl,
                        new Rule(Type.SYSCTL, "", sysctl.at("name").text())));
        template.at("metadata/annotations")
                .under("container.apparmor.security.beta.kubernetes.io/")
                .filter(profile ->
                        !profile.is("", "runtime/default") && !profile.text().startsWith("localhost/"))
                .forEach(profile -> report(spec, profile, new Rule(Type.APP_ARMOR_ANNOTATION, "", profile.text())));
        checkContext(spec);
    }

    private void checkContainer(ManifestField container) {
        allow(container, "securityContext/privileged", "", "false");
        if (isRestricted || !hasOwnUsers) {
            allow(container, "securityContext/procMount", "", "Default");
        }
        List<String> allowed = isRestricted && minor >= 22 ? List.of("NET_BIND_SERVICE") : BASELINE_CAPABILITIES;
        container
                .at("securityContext/capabilities/add")
                .elements()
                .filter(added -> !allowed.contains(added.text()))
                .forEach(added -> report(container, added, new Rule(Type.CAPABILITY, "", added.text())));
        container
                .at("ports")
                .elements()
                .map(port -> port.at("hostPort"))
                .filter(port -> !port.is("", "0"))
                .forEach(port -> report(container, port, new Rule(Type.HOST_PORT, "", port.text())));
        for (String handler : minor >= 34 ? HANDLERS : List.<String>of()) {
            Stream.of("/httpGet/host", "/tcpSocket/host").forEach(host -> allow(container, handler + host, ""));
        }
        checkContext(container);
    }

    /** Checks the securityContext fields that both a pod and a container can set. */
    private void checkContext(ManifestField owner) {
        allow(owner, "securityContext/windowsOptions/hostProcess", "", "false");
        allow(owner, "securityContext/appArmorProfile/type", "", "RuntimeDefault", "Localhost");
        allow(
                owner,
                "securityContext/seLinuxOptions/type",
                "",
                "container_t",
                "container_init_t",
                "container_kvm_t",
                minor >= 31 ? "container_engine_t" : "");
        allow(owner, "securityContext/seLinuxOptions/user", "");
        allow(owner, "securityContext/seLinuxOptions/role", "");
        if (minor >= 19) {
            allow(owner, "securityContext/seccompProfile/type", "", "RuntimeDefault", "Localhost");
        }
        if (isRestricted && !hasOwnUsers) {
            allow(owner, "securityContext/runAsNonRoot", "", "true");
            ManifestField user = owner.at("securityContext/runAsUser");
            if (minor >= 23 && user.is("0")) {
                report(owner, user, new Rule(Type.FORBIDDEN_VALUE, "securityContext/runAsUser", user.text()));
            }
        }
    }

    private void checkDemands() {
        boolean isLinux = minor < 25 || !spec.at("os/name").is("windows");
        if (!hasOwnUsers) {
            demandOfAll("securityContext/runAsNonRoot", true);
        }
        if (isLinux && minor >= 19) {
            demandOfAll("securityContext/seccompProfile/type", "RuntimeDefault");
        }
        for (ManifestField container : isLinux ? containers : List.<ManifestField>of()) {
            if (minor >= 8
                    && !container.at("securityContext/allowPrivilegeEscalation").is("false")) {
                demand(container, "securityContext/allowPrivilegeEscalation", false);
            }
            if (minor >= 22
                    && container
                            .at("securityContext/capabilities/drop")
                            .elements()
                            .noneMatch(dropped -> dropped.is("ALL"))) {
                demand(container, "securityContext/capabilities/drop", List.of("ALL"));
            }
        }
    }

    /** The pod-level setting applies to each container that has none. */
    private void demandOfAll(String path, Object value) {
        if (spec.at(path).is("")
                && containers.stream().anyMatch(container -> container.at(path).is(""))) {
            demand(spec, path, value);
        }
    }

    private void demand(ManifestField owner, String path, Object value) {
        report(owner, owner.at(path), new Rule(Type.DEMANDED_VALUE, path, value));
    }

    private void allow(ManifestField owner, String path, String... values) {
        ManifestField setting = owner.at(path);
        if (!setting.is(values)) {
            report(owner, setting, new Rule(Type.FORBIDDEN_VALUE, path, setting.text()));
        }
    }

    private void report(ManifestField owner, ManifestField setting, Rule rule) {
        breaches.add(
                new PodSecurityViolation(setting.pointer(), owner.at("name").text(), rule));
    }
}
