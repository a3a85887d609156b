package io.schedlint.config;

import com.fasterxml.jackson.databind.node.BooleanNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.InvalidFieldException;
import io.schedlint.document.text.Documents;
import io.schedlint.document.text.Syntax;
import io.schedlint.kube.read.KindEntries;
import io.schedlint.kube.read.Selectors;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.DeclaredPool;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.InjectedContainers;
import io.schedlint.model.pod.PodAdditions;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.settings.Mode;
import io.schedlint.model.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the configuration file. Every unknown key is an error, so that a typo cannot silently leave a default. */
public final class SettingsFile {
    private static final int MOST_BYTES = 1 << 20;

    private SettingsFile() {}

    /** @throws InputException with the place and the cause */
    public static Settings read(Path file) {
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] bytes = stream.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new InputException(file + ": the configuration is larger than 1 MiB");
            }
            return parse(Documents.decode(bytes), file.toString());
        } catch (IOException e) {
            throw InputException.cannot("read the configuration " + file, e);
        }
    }

    public static Settings parse(String text, String file) {
        Syntax document = Documents.single(text, file);
        refuseRepeats(document, file);
        try {
            return settings(Field.strict(document.value()));
        } catch (InvalidFieldException e) {
            throw document.locate(file, e);
        }
    }

    private static Settings settings(Field file) {
        file.allowOnly("""
                defaultMode exemptNamespaces exemptUsers exemptGroups controllerUsers reconcilerFieldManagers \
                reconcilerUsers revealOtherNamespaces reviewBudgetMillis \
                staleAfterSeconds events audit nodePools provisioning passingTaints schedulerNames podAdditions \
                extendedResourceToleration podNodeSelector autoscalerStatus kueueConfig kubernetesVersion workloadKinds""");
        Settings defaults = Settings.DEFAULTS;
        Field audit = file.get("audit").allowOnly("intervalSeconds writeReports exposeReport");
        Field exempt = file.get("exemptNamespaces");
        return new Settings(
                mode(file.get("defaultMode")),
                exempt.isPresent() ? exempt.words() : defaults.exemptNamespaces(),
                file.get("exemptUsers").words(),
                file.get("exemptGroups").words(),
                file.get("controllerUsers").words(),
                file.get("reconcilerFieldManagers").words(),
                file.get("reconcilerUsers").words(),
                flag(file.get("revealOtherNamespaces"), defaults.revealOtherNamespaces()),
                positive(file.get("reviewBudgetMillis"), defaults.reviewBudgetMillis()),
                positive(file.get("staleAfterSeconds"), defaults.staleAfterSeconds()),
                flag(file.get("events"), defaults.events()),
                new Settings.Audit(
                        audit.get("intervalSeconds").count(defaults.audit().intervalSeconds()),
                        flag(audit.get("writeReports"), defaults.audit().writeReports()),
                        flag(audit.get("exposeReport"), defaults.audit().exposeReport())),
                cluster(file));
    }

    private static ClusterSettings cluster(Field file) {

        Field toleration = file.get("extendedResourceToleration");
        Field selector = file.get("podNodeSelector");
        Set<String> poolNames = new HashSet<>();
        return new ClusterSettings(
                file.get("nodePools").list(pool -> pool(pool, poolNames)),
                provisioning(file.get("provisioning")),
                file.get("passingTaints").words(),
                file.get("schedulerNames").words(),
                file.get("podAdditions").list(SettingsFile::addition),
                toleration.isPresent() ? toleration.flag() : null,
                selector.isPresent() ? selector.flag() : null,
                configMap(file.get("autoscalerStatus"), ClusterSettings.DEFAULTS.autoscalerStatus()),
                configMap(file.get("kueueConfig"), ClusterSettings.DEFAULTS.kueueConfig()),
                version(file.get("kubernetesVersion")),
                KindEntries.read(file.get("workloadKinds")));
    }

    private static ObjectKey configMap(Field field, ObjectKey usual) {
        field.allowOnly("namespace name");
        return new ObjectKey(
                usual.kind(),
                field.get("namespace").word(usual.namespace()),
                field.get("name").word(usual.name()));
    }

    private static @Nullable KubernetesVersion version(Field field) {
        KubernetesVersion version = KubernetesVersion.parse(field.node().asText());
        if (version == null && field.isPresent()) {
            field.expected("a version in quotes, such as \"1.34\"");
        }
        return version;
    }

    private static Mode mode(Field field) {
        // YAML reads a bare off as false.
        if (field.node().equals(BooleanNode.FALSE)) {
            return Mode.OFF;
        }
        Mode mode = field.isPresent() ? Mode.parse(field.node().asText()) : Settings.DEFAULTS.defaultMode();
        if (mode == null) {
            field.expected("one of off, audit, warn, enforce, strict");
        }
        return Objects.requireNonNull(mode);
    }

    private static ClusterSettings.Provisioning provisioning(Field field) {
        String name = field.oneOf("detect", "none", "gke-autopilot", "gke-auto-provisioning", "fargate", "any");
        return ClusterSettings.Provisioning.valueOf(
                name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    private static DeclaredPool pool(Field pool, Set<String> names) {
        pool.allowOnly("name maxNodes labels taints allocatable");
        String name = pool.get("name").required().text();
        if (!names.add(name)) {
            pool.get("name").refuse("another pool is already called " + name);
        }
        return new DeclaredPool(
                name,
                pool.get("maxNodes").required().count(0),
                pool.get("labels").textMap(),
                pool.get("taints").list(taint -> Selectors.taint(taint.allowOnly("key value effect"))),
                pool.get("allocatable").resources());
    }

    private static ClusterSettings.Declared addition(Field addition) {
        addition.allowOnly("namespaces tolerations nodeSelector schedulerName containers initContainers");
        return new ClusterSettings.Declared(
                addition.get("namespaces").words(),
                new PodAdditions(
                        Set.copyOf(addition.get("tolerations")
                                .list(entry -> Selectors.toleration(
                                        entry.allowOnly("key operator value effect tolerationSeconds")))),
                        false,
                        addition.get("nodeSelector").textMap(),
                        addition.get("schedulerName").text(),
                        new InjectedContainers(
                                addition.get("containers").list(each -> container(each, false)),
                                addition.get("initContainers").list(each -> container(each, true)))));
    }

    private static Container container(Field container, boolean isInit) {
        container.allowOnly("name resources restartPolicy");
        Field resources = container.get("resources").allowOnly("requests limits");
        return new Container(
                container.get("name").required().text(),
                resources.get("requests").resources(),
                resources.get("limits").resources(),
                List.of(),
                container.get("restartPolicy").oneOf("", "Always").equals("Always") && isInit);
    }

    private static boolean flag(Field field, boolean fallback) {
        return field.isPresent() ? field.flag() : fallback;
    }

    private static int positive(Field field, int fallback) {
        int value = Objects.requireNonNullElse(field.integer(), fallback);
        if (value < 1) {
            field.expected("1 or more");
        }
        return value;
    }

    private static void refuseRepeats(Syntax syntax, String file) {
        Set<String> seen = new HashSet<>();
        for (Syntax key : syntax.keys()) {
            if (!seen.add(key.value().asText())) {
                throw Documents.fault(
                        file, key.line(), key.column(), key.value().asText() + " is set twice");
            }
        }
        syntax.children().forEach(child -> refuseRepeats(child, file));
    }
}
