package io.schedlint.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A real etcd, kube-apiserver, controller manager and scheduler on loopback. Nodes are API objects only. */
public final class ControlPlane implements AutoCloseable {
    // Without kubelets, these controllers would taint every node, evict its pods and hold volumes for ever.
    private static final String CONTROLLERS = "*,-node-lifecycle-controller,-taint-eviction-controller,"
            + "-pod-garbage-collector-controller,-persistentvolumeclaim-protection-controller,"
            + "-persistentvolume-protection-controller,-ttl-controller";
    private static ControlPlane shared;

    private final Path folder = Io.temporaryFolder();
    private final Pki pki = Pki.generate(folder.resolve("pki"));
    private final HttpClient http = pki.client();
    private final String token = UUID.randomUUID().toString();
    private final int port = Io.freePort();
    private final String etcd = "http://127.0.0.1:" + Io.freePort();
    private final String peer = "http://127.0.0.1:" + Io.freePort();
    private final Path kubeconfig = writeKubeconfig("admin", token);
    private final Map<String, Process> processes = new HashMap<>();
    private final Contents contents = new Contents(this);

    /** The API server's answer to a request that it did not carry out. */
    public static final class Refusal extends RuntimeException {
        private final int status;
        private final String body;

        private Refusal(int status, String body) {
            super(status + " " + body);
            this.status = status;
            this.body = body;
        }

        /** The sentence that kubectl would show. */
        public String reason() {
            return TestDocuments.parse(body).path("message").asText();
        }

        public int status() {
            return status;
        }
    }

    private ControlPlane() {}

    /** The plane that all test classes share, emptied. */
    public static synchronized ControlPlane shared() {
        if (shared == null) {
            shared = start();
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
        } else {
            shared.reset();
        }
        return shared;
    }

    /** A plane of the caller's own, for tests that break it. */
    public static ControlPlane start() {
        return start(false);
    }

    /** @param syncs whether etcd waits for the disk, as a real one does */
    public static ControlPlane start(boolean syncs) {
        // Skips the test before anything is left to clean up.
        Tools.kubernetes("etcd");
        ControlPlane plane = new ControlPlane();
        try {
            plane.startEtcd(syncs);
            plane.startApiServer();
            plane.startControllers();
            return plane;
        } catch (RuntimeException | AssertionError e) {
            plane.close();
            throw e;
        }
    }

    private void startEtcd(boolean syncs) {
        spawn(
                "etcd",
                "--data-dir=" + folder.resolve("etcd"),
                "--unsafe-no-fsync=" + !syncs,
                "--listen-client-urls=" + etcd,
                "--advertise-client-urls=" + etcd,
                "--listen-peer-urls=" + peer,
                "--initial-advertise-peer-urls=" + peer,
                "--initial-cluster=default=" + peer);
    }

    public void startApiServer() {
        Path identity = Io.write(folder.resolve("webhook-client.yaml"), """
                {apiVersion: v1, kind: Config, users: [{name: "*", user: {client-certificate: "%s", client-key: "%s"}}]}
                """.formatted(pki.certificate(), pki.key()));
        Path admission = Io.write(folder.resolve("admission.yaml"), """
                apiVersion: apiserver.config.k8s.io/v1
                kind: AdmissionConfiguration
                plugins:
                  - name: ValidatingAdmissionWebhook
                    configuration: {apiVersion: apiserver.config.k8s.io/v1, kind: WebhookAdmissionConfiguration, kubeConfigFile: "%s"}
                """.formatted(identity));
        spawn(
                "kube-apiserver",
                "--etcd-servers=" + etcd,
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--secure-port=" + port,
                "--endpoint-reconciler-type=none",
                "--service-cluster-ip-range=127.1.0.0/24",
                "--tls-cert-file=" + pki.certificate(),
                "--tls-private-key-file=" + pki.key(),
                "--token-auth-file=" + Io.write(folder.resolve("tokens.csv"), token + ",admin,admin,system:masters\n"),
                "--authorization-mode=RBAC",
                "--service-account-issuer=https://schedlint.invalid",
                "--service-account-key-file=" + pki.certificate(),
                "--service-account-signing-key-file=" + pki.key(),
                "--admission-control-config-file=" + admission,
                "--allow-privileged",
                "--disable-admission-plugins=TaintNodesByCondition,StorageObjectInUseProtection");
        awaitPath("/readyz");
    }

    private void startControllers() {
        spawn(
                "kube-controller-manager",
                "--kubeconfig=" + kubeconfig,
                "--leader-elect=false",
                "--secure-port=0",
                "--controllers=" + CONTROLLERS,
                "--use-service-account-credentials",
                "--kube-api-qps=500",
                "--kube-api-burst=500",
                "--pvclaimbinder-sync-period=1s");
        Path configuration = Io.write(folder.resolve("scheduler.yaml"), """
                apiVersion: kubescheduler.config.k8s.io/v1
                kind: KubeSchedulerConfiguration
                clientConnection: {kubeconfig: "%s", qps: 500, burst: 500}
                leaderElection: {leaderElect: false}
                podInitialBackoffSeconds: 1
                podMaxBackoffSeconds: 1
                """.formatted(kubeconfig));
        spawn("kube-scheduler", "--config=" + configuration, "--secure-port=0");
        awaitPath("/api/v1/namespaces/default/serviceaccounts/default");
    }

    private void spawn(String program, Object... flags) {
        processes.put(
                program, Command.of(Tools.kubernetes(program)).with(flags).start(folder.resolve(program + ".log")));
    }

    void awaitPath(String path) {
        Io.await(path).ignoreExceptions().failFast(this::assertAlive).until(() -> get(path) != null);
    }

    private void assertAlive() {
        processes.forEach((program, process) -> {
            if (!process.isAlive()) {
                throw new AssertionError(program + " ended: " + Io.read(folder.resolve(program + ".log")));
            }
        });
    }

    public void stopControllers() {
        Command.kill(processes.remove("kube-controller-manager"));
    }

    public void stopApiServer() {
        Command.kill(processes.remove("kube-apiserver"));
    }

    /** A restarted API server answers watches from before the restart with 410 Gone, if anything changed since. */
    public void restartApiServer() {
        stopApiServer();
        startApiServer();
    }

    /** Connections stay open, and nothing arrives on them. */
    public void freezeApiServer() {
        signal("kube-apiserver", "STOP");
    }

    public void thawApiServer() {
        signal("kube-apiserver", "CONT");
    }

    private void signal(String program, String signal) {
        Command.of("sh", "-c", "kill -" + signal + " " + processes.get(program).pid())
                .run()
                .succeeded();
    }

    public void backUp() {
        signal("etcd", "STOP");
        Command.of("cp", "-r", folder.resolve("etcd"), folder.resolve("backup"))
                .run()
                .succeeded();
        signal("etcd", "CONT");
    }

    /** Puts etcd back to the backup, resource versions and all, with the API server stopped meanwhile. */
    public void restore(int writesBeforeTheApiServerIsBack) {
        stopApiServer();
        Command.kill(processes.remove("etcd"));
        Io.deleteTree(folder.resolve("etcd"));
        Io.unchecked(() -> Files.move(folder.resolve("backup"), folder.resolve("etcd")));
        startEtcd(false);
        HttpRequest.Builder write = HttpRequest.newBuilder(URI.create(etcd + "/v3/kv/put"))
                .POST(HttpRequest.BodyPublishers.ofString("{\"key\":\"eA==\"}"));
        for (int count = 0; count < writesBeforeTheApiServerIsBack; count++) {
            Io.await("etcd").pollDelay(Duration.ZERO).ignoreExceptions().until(() -> send(write) != null);
        }
        startApiServer();
    }

    /** Drops etcd's history, so that earlier resource versions are too old for it. */
    public void compact() {
        String revision =
                get("/api/v1/namespaces").at("/metadata/resourceVersion").asText();
        send(HttpRequest.newBuilder(URI.create(etcd + "/v3/kv/compaction"))
                .POST(HttpRequest.BodyPublishers.ofString("{\"revision\":" + revision + "}")));
    }

    public JsonNode get(String path) {
        return call("GET", path, null);
    }

    /** One request as the administrator. PATCH is a JSON merge patch; the body is JSON text, a tree, a map or null. */
    public JsonNode call(String method, String path, Object body) {
        return send(HttpRequest.newBuilder(URI.create(url() + path))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", method.equals("PATCH") ? "application/merge-patch+json" : "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body == null ? "" : TestDocuments.json(body))));
    }

    private JsonNode send(HttpRequest.Builder request) {
        HttpResponse<String> response = Io.unchecked(
                () -> http.send(request.timeout(Duration.ofMinutes(1)).build(), HttpResponse.BodyHandlers.ofString()));
        if (response.statusCode() >= 400) {
            throw new Refusal(response.statusCode(), response.body());
        }
        return TestDocuments.parse(response.body().startsWith("{") ? response.body() : "{}");
    }

    public Result kubectl(Object... arguments) {
        return kubectlCommand().with(arguments).run();
    }

    /** {@code kubectl apply -f -}. */
    public Result apply(String yaml, Object... arguments) {
        return kubectlCommand()
                .with("apply", "-f", "-")
                .with(arguments)
                .input(yaml)
                .run();
    }

    public Command kubectlCommand() {
        return Command.of(
                Tools.kubernetes("kubectl"), "--kubeconfig=" + kubeconfig, "--cache-dir=" + folder.resolve("cache"));
    }

    public Result helm(Object... arguments) {
        return Command.of(Tools.kubernetes("helm"), "--kubeconfig=" + kubeconfig)
                .with(arguments)
                .environment("HOME", folder)
                .run();
    }

    /** Creates what a cluster holds already: nodes keep their status, and pods their phase. */
    public void load(String yaml) {
        contents.load(TestDocuments.objects(yaml));
    }

    public void load(Path file) {
        load(Io.read(file));
    }

    /** Every object of a kind, such as "Pod", in all namespaces. */
    public List<JsonNode> list(String kind) {
        return contents.list(BuiltInKind.named(kind));
    }

    /** Does once what kubelets would: bound pods become Running and Ready, and deleted ones go. */
    public void runKubelets() {
        contents.runKubelets();
    }

    /** Plays the kubelets until controllers and scheduler have nothing left to do, and returns all pods. */
    public List<JsonNode> settle() {
        return settle(Duration.ofMillis(1500));
    }

    public List<JsonNode> settle(Duration quiet) {
        return contents.settle(quiet);
    }

    public void reset() {
        contents.clear();
    }

    public String url() {
        return "https://127.0.0.1:" + port;
    }

    /** Signed the API server's certificate, which it also shows to webhooks as its client certificate. */
    public Path authority() {
        return pki.authority();
    }

    /** A folder that goes with the plane. */
    public Path folder() {
        return folder;
    }

    /** The administrator's. */
    public Path kubeconfig() {
        return kubeconfig;
    }

    public Path kubeconfigOf(String namespace, String serviceAccount) {
        String path = "/api/v1/namespaces/" + namespace + "/serviceaccounts/" + serviceAccount + "/token";
        return writeKubeconfig(
                namespace + "." + serviceAccount,
                call("POST", path, "{\"spec\":{}}").at("/status/token").asText());
    }

    private Path writeKubeconfig(String user, String bearer) {
        return Io.write(folder.resolve(user + ".kubeconfig"), """
                apiVersion: v1
                kind: Config
                current-context: test
                clusters: [{name: test, cluster: {server: "%s", certificate-authority: "%s"}}]
                users: [{name: test, user: {token: "%s"}}]
                contexts: [{name: test, context: {cluster: test, user: test}}]
                """.formatted(url(), pki.authority(), bearer));
    }

    @Override
    public void close() {
        processes.values().forEach(Command::kill);
        Io.deleteTree(folder);
    }
}
