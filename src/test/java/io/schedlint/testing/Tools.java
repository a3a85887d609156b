package io.schedlint.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Finds the programs that tests need. A missing one skips the test, or fails it when CI=true. */
public final class Tools {
    private static final List<String> KUBERNETES =
            List.of("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubectl", "helm");
    private static final Optional<String> CHOSEN_VERSION =
            Optional.ofNullable(System.getenv("SCHEDLINT_TEST_KUBERNETES"));
    private static final String VERSION = CHOSEN_VERSION.orElse("1.34.3");
    private static Boolean kubernetesIsOnPath;

    private Tools() {}

    /** A program on PATH; {@code howToGet} completes the message when it is not there. */
    public static Path require(String program, String howToGet) {
        return onPath(program).orElseGet(() -> missing(program + " is not on PATH: " + howToGet));
    }

    /** One of etcd, the kube-* servers, kubectl and helm. */
    public static synchronized Path kubernetes(String program) {
        if (kubernetesIsOnPath == null) {
            kubernetesIsOnPath =
                    KUBERNETES.stream().allMatch(name -> onPath(name).isPresent())
                            && (CHOSEN_VERSION.isEmpty()
                                    || Command.of("kube-apiserver", "--version")
                                            .run()
                                            .out()
                                            .contains("v" + VERSION));
        }
        return kubernetesIsOnPath
                ? onPath(program).orElseThrow()
                : installed(
                                "kubernetes-" + VERSION,
                                String.join(", ", KUBERNETES) + " on PATH (Kubernetes " + VERSION + ")",
                                "etcd",
                                "kubernetes-server=" + VERSION,
                                "kubernetes-client=" + VERSION,
                                "kubernetes-helm")
                        .resolve("bin")
                        .resolve(program);
    }

    /** A program on PATH, or else from the conda-forge package of the same name. */
    public static synchronized Path packaged(String program, String version) {
        return onPath(program)
                .orElseGet(() -> installed(program + "-" + version, program + " on PATH", program + "=" + version)
                        .resolve("bin")
                        .resolve(program));
    }

    /** @param alternative what to put where, if there is no micromamba */
    private static Path installed(String name, String alternative, String... packages) {
        Path cache = Optional.ofNullable(System.getenv("XDG_CACHE_HOME"))
                .map(Path::of)
                .orElse(Path.of(System.getProperty("user.home"), ".cache"));
        Path home = cache.resolve("schedlint/" + name);
        Path complete = home.resolve("complete");
        if (Files.exists(complete)) {
            return home;
        }
        Path micromamba = require("micromamba", "install it, or put " + alternative);
        return Io.unchecked(() -> {
            Path lockFile = Files.createDirectories(home.getParent()).resolve("install.lock");
            try (FileChannel lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                if (!Files.exists(complete)) {
                    Command.of(micromamba, "create", "-y", "-q", "-p", home, "-c", "conda-forge")
                            .with((Object[]) packages)
                            .run()
                            .succeeded();
                    Files.createFile(complete);
                }
            }
            return home;
        });
    }

    private static Optional<Path> onPath(String program) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private static Path missing(String message) {
        if ("true".equals(System.getenv("CI"))) {
            throw new AssertionError(message);
        }
        // Maven does not print why a test was skipped.
        System.err.println("Skipping: " + message);
        return abort(message);
    }
}
