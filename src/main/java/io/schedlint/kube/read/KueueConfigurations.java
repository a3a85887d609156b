package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.InputException;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.FieldAllowList;
import io.schedlint.document.json.Json;
import io.schedlint.document.text.Documents;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.KueueConfiguration;
import java.util.Set;

/** Reads Kueue's Configuration from the text in its ConfigMap. */
final class KueueConfigurations {
    static final String KEY = "controller_manager_config.yaml";

    private static final FieldAllowList FIELDS = FieldAllowList.of("""
            kind manageJobsWithoutQueueName managedJobsNamespaceSelector integrations{frameworks} fairSharing
            resources{excludeResourcePrefixes transformations quotaCheckStrategy}""");

    private KueueConfigurations() {}

    static KueueConfiguration read(ObjectKey key, String text) {
        try {
            Field file = Field.strict(Documents.single(text, KEY).value());
            Field frameworks = file.at("/integrations/frameworks");
            // In v1beta1 fair sharing has a switch. Later it is on if it is configured at all.
            Field switched = file.at("/fairSharing/enable");
            return !file.get("kind").text().equals(Kueue.CONFIGURATION.title())
                    ? KueueConfiguration.notUnderstood(key)
                    : new KueueConfiguration(
                            key,
                            true,
                            frameworks.isPresent() ? Set.copyOf(frameworks.words()) : Set.of("batch/job"),
                            file.get("manageJobsWithoutQueueName").flag(),
                            Selectors.labelSelector(file.get("managedJobsNamespaceSelector")),
                            file.at("/resources/excludeResourcePrefixes").words(),
                            file.at("/resources/transformations").list(KueueConfigurations::transformation),
                            file.at("/resources/quotaCheckStrategy").text().equals("IgnoreUndeclared"),
                            switched.isPresent()
                                    ? switched.flag()
                                    : file.get("fairSharing").isPresent());
        } catch (InputException e) {
            return KueueConfiguration.notUnderstood(key);
        }
    }

    private static KueueConfiguration.Transformation transformation(Field rule) {
        return new KueueConfiguration.Transformation(
                rule.get("input").word(),
                rule.get("strategy").text().equals("Replace"),
                rule.get("multiplyBy").word(),
                rule.get("outputs").resources());
    }

    /** Leaves only the settings that are read in a ConfigMap that a snapshot saves. */
    static void trim(ObjectNode saved) {
        String kept;
        try {
            kept = Json.text(FIELDS.trim(
                    Documents.single(saved.path("data").path(KEY).asText(), KEY).value()));
        } catch (InputException e) {
            kept = "";
        }
        saved.putObject("data").put(KEY, kept);
    }
}
