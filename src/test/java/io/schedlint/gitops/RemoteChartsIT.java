package io.schedlint.gitops;

import static io.schedlint.gitops.SampleRepository.application;
import static io.schedlint.gitops.SampleRepository.helmRelease;
import static io.schedlint.gitops.SampleRepository.kustomization;
import static io.schedlint.gitops.SampleRepository.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.schedlint.gitops.SampleRepository.Checked;
import io.schedlint.testing.Command;
import io.schedlint.testing.Io;
import io.schedlint.testing.Tools;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fetches charts from a Helm repository and from crane's OCI registry, both on loopback. */
class RemoteChartsIT {
    @TempDir
    Path folder;

    private SampleRepository repository;

    @BeforeEach
    void createRepository() {
        repository = new SampleRepository(folder);
    }

    private final List<AutoCloseable> servers = new ArrayList<>();

    @AfterEach
    void stopServers() throws Exception {
        for (AutoCloseable server : servers) {
            server.close();
        }
    }

    /** Version 1.N.0 has N replicas. */
    private void packageVersions() {
        for (int minor = 1; minor <= 2; minor++) {
            repository
                    .write("chart/values.yaml", "replicas: " + minor)
                    .helm("package", "chart", "--version=1." + minor + ".0", "--destination=../served");
        }
    }

    /** Serves the packages, and records the Authorization header of each request. */
    private String serve(boolean needsLogin, List<String> logins) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String login = exchange.getRequestHeaders().getFirst("Authorization");
            logins.add(Objects.toString(login, ""));
            byte[] body = Files.readAllBytes(
                    folder.resolve("served" + exchange.getRequestURI().getPath()));
            exchange.sendResponseHeaders(needsLogin && login == null ? 401 : 200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        servers.add(() -> server.stop(0));
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private static String fromRepository(String url, String version) {
        return object(
                        "source.toolkit.fluxcd.io/v1",
                        "HelmRepository",
                        "vendor",
                        "spec: {insecure: true, url: '" + url + "'}")
                + helmRelease(
                        "cart",
                        "chart: {spec: {chart: service, version: '" + version
                                + "', sourceRef: {kind: HelmRepository, name: vendor}}}");
    }

    private void assertReplicas(String manifests, int replicas, boolean isFetched) {
        assertThat(repository.write("cluster/all.yaml", manifests).check().outcomes())
                .singleElement()
                .asString()
                .endsWith("/cart schedulable " + replicas);
        assertThat(repository.commands().contains("helm pull")).isEqualTo(isFetched);
    }

    @Test
    void aVersionIsFetchedOnceAndARangeEachTime() throws IOException {
        packageVersions();
        repository.helm("repo", "index", "../served");
        String url = serve(false, new ArrayList<>());

        assertReplicas(fromRepository(url, "1.1.0"), 1, true);
        assertReplicas(fromRepository(url, "1.1.0"), 1, false);
        assertReplicas(fromRepository(url, "1.x"), 2, true);
        assertReplicas(fromRepository(url, "1.x"), 2, true);
        assertReplicas(
                object(
                        "argoproj.io/v1alpha1",
                        "Application",
                        "cart",
                        "spec: {source: {chart: service, targetRevision: 1.1.0, repoURL: '" + url + "'}}"),
                1,
                false);

        repository.write(
                "umbrella/Chart.yaml",
                "{apiVersion: v2, name: umbrella, version: 1.0.0, dependencies: [{name: service, version: 1.1.0, repository: '"
                        + url + "'}]}");
        assertReplicas(application("cart", "umbrella", "helm: {valuesObject: {service: {replicas: 3}}}"), 3, false);
    }

    @Test
    void credentialsGoOnlyToTheRepositoryThatTheyWereMadeFor() throws IOException {
        packageVersions();
        repository.helm("repo", "index", "../served");
        List<String> elsewhere = Collections.synchronizedList(new ArrayList<>());
        String own = serve(true, Collections.synchronizedList(new ArrayList<>()));
        String other = serve(false, elsewhere);
        repository.helm("repo", "add", "vendor", own, "--username=me", "--password=hush");

        assertReplicas(fromRepository(own, "1.1.0"), 1, true);
        assertReplicas(fromRepository(other, "1.1.0"), 1, true);
        assertThat(elsewhere).isNotEmpty().containsOnly("");
    }

    @Test
    void aRemoteBaseIsNotFetched() throws IOException {
        List<String> requests = Collections.synchronizedList(new ArrayList<>());
        String url = serve(false, requests) + "/more.yaml";
        Checked checked = repository
                .write("web/kustomization.yaml", "resources: [web.yaml, '" + url.replace("://", "://me:hush@") + "']")
                .write("cluster/all.yaml", kustomization("apps", "web", ""))
                .check();

        assertThat(checked.outcomes()).containsExactly("shop/web schedulable 1", "flux-system/apps unknown 0");
        assertThat(checked.messages()).contains(url + " is outside the repository");
        assertThat(requests).isEmpty();
    }

    @Test
    void aRegistryIsAskedByTagRangeOrDigest() {
        packageVersions();
        Path crane = Tools.packaged("crane", "0.21.6");
        String host = "127.0.0.1:" + Io.freePort();
        Process registry =
                Command.of(crane, "registry", "serve", "--address=" + host).start(folder.resolve("registry.log"));
        servers.add(() -> Command.kill(registry));
        Io.await("the registry")
                .until(() -> Io.read(folder.resolve("registry.log")).contains("serving"));
        for (String version : List.of("1.1.0", "1.2.0")) {
            repository.helm(
                    "push", "../served/service-" + version + ".tgz", "oci://" + host + "/charts", "--plain-http");
        }
        String digest = Command.of(crane, "digest", host + "/charts/service:1.1.0")
                .environment("DOCKER_CONFIG", folder)
                .run()
                .succeeded()
                .out()
                .strip();
        UnaryOperator<String> byRef = ref -> object(
                        "source.toolkit.fluxcd.io/v1",
                        "OCIRepository",
                        "service",
                        "spec: {insecure: true, url: 'oci://" + host + "/charts/service', ref: {" + ref + "}}")
                + helmRelease("cart", "chartRef: {kind: OCIRepository, name: service}");

        assertReplicas(byRef.apply("tag: 1.1.0"), 1, true);
        assertReplicas(fromRepository("oci://" + host + "/charts", "1.1.0"), 1, false);
        assertReplicas(byRef.apply("semver: 1.x"), 2, true);

        assertReplicas(byRef.apply("tag: 1.2.0, digest: '" + digest + "'"), 1, true);
        assertReplicas(byRef.apply("digest: '" + digest + "'"), 1, false);
    }
}
