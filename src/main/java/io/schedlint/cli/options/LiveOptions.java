package io.schedlint.cli.options;

import com.fasterxml.jackson.core.JsonParser;
import io.schedlint.config.SettingsFile;
import io.schedlint.kube.api.Connection;
import io.schedlint.kube.live.ClusterLister;
import io.schedlint.kube.live.Listing;
import io.schedlint.kube.read.WatchedKind;
import io.schedlint.model.Kind;
import io.schedlint.model.settings.Settings;
import io.schedlint.report.UnreadableKindEffects;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code --kubeconfig}, {@code --context} and {@code --config}. */
public class LiveOptions {
    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description =
                    "The kubeconfig file. Default: $KUBECONFIG, then ~/.kube/config, then the pod's service account.")
    public @Nullable Path kubeconfig;

    @Option(names = "--context", paramLabel = "NAME", description = "The kubeconfig context to use.")
    public @Nullable String context;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description =
                    "schedlint's settings file, which can declare node pools that have no nodes yet, among other things.")
    public @Nullable Path config;

    public @Spec(Spec.Target.MIXEE) CommandSpec command;

    private @Nullable Settings settings;
    private Consumer<String> warnings = message -> StandardError.print(err(), message);

    public Settings settings() {
        if (settings == null) {
            settings = config == null ? Settings.DEFAULTS : SettingsFile.read(config);
        }
        return settings;
    }

    public Connection connect() {
        return Connection.open(kubeconfig, context);
    }

    /** @throws MissingKindException as soon as a required kind cannot be listed */
    public Listing list(Connection connection, RequiredKinds required, ClusterLister.Visitor visitor) {
        try (LoadCounter progress = new LoadCounter(err())) {
            return ClusterLister.list(connection, settings().cluster(), new ClusterLister.Visitor() {
                @Override
                public void visit(WatchedKind kind, JsonParser parser) throws IOException {
                    visitor.visit(kind, parser);
                    progress.saw(kind.kind());
                }

                @Override
                public void unreadable(Kind kind, String reason) {
                    required.refuseIfRequired(kind, reason);
                }
            });
        }
    }

    public void printUnreadable(Map<Kind, String> unreadable) {
        for (String line : UnreadableKindEffects.describe(unreadable)) {
            warn(line);
        }
    }

    /** Sends later warnings to {@code receiver} instead of standard error. */
    public void sendWarningsTo(Consumer<String> receiver) {
        warnings = receiver;
    }

    public void warn(String message) {
        warnings.accept(message);
    }

    public PrintWriter err() {
        return command.commandLine().getErr();
    }
}
