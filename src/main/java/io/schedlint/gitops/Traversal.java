package io.schedlint.gitops;

import io.schedlint.document.InputException;
import io.schedlint.gitops.InstallerRun.Target;
import io.schedlint.gitops.argo.ApplicationController;
import io.schedlint.gitops.argo.ApplicationSetController;
import io.schedlint.gitops.build.Manifests;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.controller.Catalog;
import io.schedlint.gitops.controller.Controller;
import io.schedlint.gitops.controller.RenderContext;
import io.schedlint.gitops.controller.SyncPolicy;
import io.schedlint.gitops.flux.HelmReleaseController;
import io.schedlint.gitops.flux.KustomizationController;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Installer;
import io.schedlint.render.MissingToolException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Renders the installers of one cluster level by level, on all processors, until none is left. */
final class Traversal {
    private static final int MOST_LEVELS = 12;
    private static final int MOST_INSTALLERS = 2_000;
    private static final int MOST_PASSES = 10;

    private static final Map<Kind, Controller> CONTROLLERS = Map.of(
            Installer.KUSTOMIZATION, new KustomizationController(),
            Installer.HELM_RELEASE, new HelmReleaseController(),
            Installer.APPLICATION, new ApplicationController(),
            Installer.APPLICATION_SET, new ApplicationSetController());

    private static final Controller UNSUPPORTED = new Controller() {
        @Override
        public Manifests render(RenderedObject installer, RenderContext context) {
            throw new InputException(
                    "schedlint cannot render a " + installer.kind().title());
        }

        @Override
        public SyncPolicy policy(RenderedObject installer) {
            return SyncPolicy.NONE;
        }
    };

    private final EntryPoint entry;
    private final Set<String> destinations;
    private final Function<Catalog, RenderContext> contexts;
    private final Consumer<String> progress;

    private final Map<ObjectKey, InstallerRun> runs = new LinkedHashMap<>();
    private RenderContext context;
    private int finished;

    /** @param destinations the names and URLs of the judged cluster; the empty string is the one that Argo CD runs in */
    Traversal(
            EntryPoint entry,
            Set<String> destinations,
            Function<Catalog, RenderContext> contexts,
            Consumer<String> progress) {
        this.entry = entry;
        this.destinations = destinations;
        this.contexts = contexts;
        this.progress = progress;
        this.context = contexts.apply(new Catalog(entry.objects().objects()));
    }

    /** It knows all rendered objects once {@link #run} has returned. */
    RenderContext context() {
        return context;
    }

    /** Returns the installers, each after its parent. Another pass costs little, since the tools' output is remembered. */
    List<InstallerRun> run() {
        ExecutorService threads =
                Executors.newFixedThreadPool(Math.min(16, Runtime.getRuntime().availableProcessors() + 1));
        try {
            for (int pass = 1; !pass(threads, pass == MOST_PASSES); pass++) {
                context = contexts.apply(new Catalog(context.catalog().known()));
            }
            return List.copyOf(runs.values());
        } finally {
            threads.shutdownNow();
        }
    }

    /** Returns false if something was rendered without an object that turned up later. */
    private boolean pass(ExecutorService threads, boolean isLast) {
        runs.clear();
        finished = 0;
        List<InstallerRun> waiting = new ArrayList<>(discover(entry.applied(), null));
        while (!waiting.isEmpty()) {
            // Charts are the slow part, so they wait until the ConfigMaps and sources are known.
            List<InstallerRun> level = waiting.stream()
                    .filter(run -> !run.key().kind().equals(Installer.HELM_RELEASE))
                    .toList();
            if (level.isEmpty() && !isLast && context.catalog().isStale()) {
                return false;
            }
            level = level.isEmpty() ? List.copyOf(waiting) : level;
            Set<ObjectKey> keys = level.stream().map(InstallerRun::key).collect(Collectors.toSet());
            waiting.removeIf(run -> keys.contains(run.key()));
            for (InstallerRun run : renderAll(level, threads)) {
                runs.put(run.key(), run);
                waiting.addAll(discover(run.manifests().objects(), run));
            }
        }
        context.catalog().retainOnly(entry.objects().objects());
        return isLast || !context.catalog().isStale();
    }

    /** Returns the new installers that have to be rendered. One that is known already ends a loop, such as the bootstrap's. */
    private List<InstallerRun> discover(List<RenderedObject> objects, @Nullable InstallerRun parent) {
        List<InstallerRun> found = new ArrayList<>();
        for (RenderedObject object : objects) {
            Target home = parent != null
                    ? parent.target()
                    : destinations.contains("") || !EntryPoint.isOfArgoCd(object)
                            ? Target.JUDGED_CLUSTER
                            : Target.ARGO_CD_CLUSTER;
            if (home == Target.JUDGED_CLUSTER) {
                context.catalog().add(object);
            }
            if (Installer.KINDS.contains(object.kind())
                    && !runs.containsKey(object.key())
                    && (parent == null || parent.controller().treatment(object).isApplied())) {
                Controller controller = CONTROLLERS.getOrDefault(object.kind(), UNSUPPORTED);
                SyncPolicy policy = controller.policy(object);
                InstallerRun run = new InstallerRun(
                        object, parent, controller, policy, target(object, policy, home), Manifests.of(List.of()));
                if (runs.size() == MOST_INSTALLERS) {
                    throw new InputException("the repository has more than " + MOST_INSTALLERS
                            + " Kustomizations, HelmReleases and Applications; point --gitops at a smaller part of it");
                }
                runs.put(run.key(), run);
                if (run.isActive()) {
                    found.add(run);
                }
            }
        }
        return found;
    }

    /** @param home the cluster that the installer itself is in */
    private Target target(RenderedObject installer, SyncPolicy policy, Target home) {
        if (!policy.destination().isEmpty()) {
            return destinations.contains(policy.destination()) ? Target.JUDGED_CLUSTER : Target.OTHER_CLUSTER;
        }
        // Argo CD takes Applications only from its own namespace by default, so only what goes there is searched for
        // more.
        boolean mayHoldApplications = installer.kind().equals(Installer.APPLICATION_SET)
                || (installer.kind().equals(Installer.APPLICATION)
                        && (installer
                                        .text("/spec/destination/namespace", installer.namespace())
                                        .equals(installer.namespace())
                                || ApplicationController.sources(installer).stream()
                                        .anyMatch(source -> context.identity().isAt(source.url())
                                                && !source.path().isEmpty())));
        return home == Target.ARGO_CD_CLUSTER && !mayHoldApplications ? Target.OTHER_CLUSTER : home;
    }

    private List<InstallerRun> renderAll(List<InstallerRun> level, ExecutorService threads) {
        List<Future<InstallerRun>> results = level.stream()
                .map(run -> threads.submit(() -> run.with(render(run))))
                .toList();
        List<InstallerRun> done = new ArrayList<>();
        try {
            for (Future<InstallerRun> result : results) {
                String title = level.get(done.size()).installer().title();
                do {
                    progress.accept("rendering %s (%s of %s so far)".formatted(title, finished + 1, runs.size()));
                } while (!endsSoon(result));
                done.add(result.get());
                finished++;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InputException("rendering was interrupted");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        }
        return done;
    }

    private static boolean endsSoon(Future<?> result) throws InterruptedException, ExecutionException {
        try {
            result.get(200, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        }
    }

    private Manifests render(InstallerRun run) {
        List<InstallerRun> lineage = run.lineage();
        if (lineage.size() > MOST_LEVELS
                || lineage.stream()
                        .skip(1)
                        .anyMatch(above ->
                                above.installer().spec().equals(run.installer().spec()))) {
            return Manifests.none(
                    "it is part of a loop of Kustomizations, HelmReleases or Applications that deploy each other");
        }
        try {
            return run.controller().render(run.installer(), context);
        } catch (MissingToolException e) {
            throw e;
        } catch (InputException e) {
            return Manifests.none(String.valueOf(e.getMessage()));
        }
    }
}
