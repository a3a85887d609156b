package io.schedlint.gitops;

import io.schedlint.document.InputException;
import io.schedlint.document.json.Json;
import io.schedlint.gitops.argo.ApplicationController;
import io.schedlint.gitops.argo.ApplicationSource;
import io.schedlint.gitops.build.Builder;
import io.schedlint.gitops.build.ChartFiles;
import io.schedlint.gitops.build.HelmBuild;
import io.schedlint.gitops.build.KustomizeBuild;
import io.schedlint.gitops.build.Manifests;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.files.ConfinedTree;
import io.schedlint.gitops.files.RepositoryIdentity;
import io.schedlint.gitops.flux.FluxSources;
import io.schedlint.gitops.flux.KustomizationController;
import io.schedlint.gitops.flux.SourceIgnore;
import io.schedlint.gitops.origin.Origin;
import io.schedlint.gitops.origin.ValuesLayer;
import io.schedlint.gitops.origin.WrittenOrigin;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Installer;
import io.schedlint.render.SourceLine;
import io.schedlint.render.helm.Helm;
import io.schedlint.render.kustomize.KustomizeInputs;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The file or folder that the user named, and what it says about the repository.
 *
 * @param objects all that it holds
 * @param applied those that are followed or judged
 * @param ownSource the Flux source that the folder is read from; null if that is not known
 */
record EntryPoint(
        Manifests objects,
        List<RenderedObject> applied,
        RepositoryIdentity identity,
        @Nullable ObjectKey ownSource) {
    static EntryPoint read(ConfinedTree files, Path path, RepositoryIdentity identity, Builder builder) {
        Manifests all = render(files, path, builder);
        List<RenderedObject> installers = all.objects().stream()
                .filter(object -> Installer.KINDS.contains(object.kind()))
                .toList();
        if (installers.isEmpty()) {
            throw new InputException(
                    files.name(path)
                            + " contains no Flux Kustomization or HelmRelease, and no Argo CD Application; for other manifests, use -f or -k");
        }
        return installers.stream().allMatch(EntryPoint::isOfArgoCd)
                ? new EntryPoint(
                        all,
                        installers.stream()
                                .map(object -> new RenderedObject(object.document(), "argocd", object.origin()))
                                .toList(),
                        argoIdentity(files, path, installers, identity),
                        null)
                : ofFlux(all, files, path, identity);
    }

    static boolean isOfArgoCd(RenderedObject object) {
        return object.kind().group().equals(Installer.APPLICATION.group());
    }

    /** Unlike Flux, it passes over YAML that is no manifest, since value files often lie beside Applications. */
    private static Manifests render(ConfinedTree files, Path path, Builder builder) {
        Supplier<SourceLine> here = () -> new SourceLine(files.name(path), null, 1, "", false);
        if (!files.isFolder(path)) {
            return Manifests.in(files.read(path), "default");
        }
        if (KustomizeInputs.fileIn(files, path) != null) {
            return new KustomizeBuild(files, path, KustomizeInputs.read(files, path)).run(builder, "default", here);
        }
        if (ChartFiles.isChart(files, path)) {
            HelmBuild build = new HelmBuild(ChartFiles.in(files, path), Helm.UNNAMED, "argocd");
            Path values = path.resolve("values.yaml");
            Origin origin = WrittenOrigin.ofFile(files.read(path.resolve("Chart.yaml")), Json.NODES.objectNode());
            build.add(
                    files.isFile(values)
                            ? ValuesLayer.of(files.read(values))
                            : ValuesLayer.of(Json.NODES.objectNode(), origin));
            return build.run(builder, origin, true);
        }
        return Manifests.join(
                KustomizationController.scan(
                                files,
                                path,
                                new SourceIgnore(files, null),
                                folder -> !ChartFiles.isChart(files, folder))
                        .stream()
                        .map(entry -> render(files, entry, builder))
                        .toList());
    }

    /** The Kustomization that builds the folder itself may patch it, so its output takes the place of the folder's. */
    private static EntryPoint ofFlux(Manifests all, ConfinedTree files, Path path, RepositoryIdentity identity) {
        Map<ObjectKey, RenderedObject> byKey = new HashMap<>();
        all.objects().forEach(object -> byKey.put(object.key(), object));
        Set<ObjectKey> sources = new HashSet<>();
        for (RenderedObject object : all.objects()) {
            if (!object.kind().equals(Installer.KUSTOMIZATION)) {
                continue;
            }
            ObjectKey key = FluxSources.keyOf(object.spec().path("sourceRef"), object.namespace());
            RenderedObject source = byKey.get(key);
            sources.add(key);
            boolean isOwn = source == null
                    || key.name().equals("flux-system")
                    || mayBeOwn(identity, source.text("/spec/url", ""), path);
            if (isOwn && isAt(files, object.text("/spec/path", ""), path::equals)) {
                return new EntryPoint(all, List.of(object), bootstrapped(identity, source), key);
            }
        }
        ObjectKey only = sources.size() == 1 ? sources.iterator().next() : null;
        RenderedObject source = byKey.get(FluxSources.BOOTSTRAP);
        boolean isOwn = only != null && only.kind().equals(FluxSources.GIT_REPOSITORY) && !byKey.containsKey(only);
        return new EntryPoint(all, all.objects(), bootstrapped(identity, source), isOwn ? only : null);
    }

    private static RepositoryIdentity bootstrapped(RepositoryIdentity identity, @Nullable RenderedObject source) {
        return source == null || !source.kind().equals(FluxSources.GIT_REPOSITORY)
                ? identity
                : identity.bootstrappedFrom(source.text("/spec/url", ""), FluxSources.revision(source));
    }

    /** An Application that manages the named folder shows the URL and the revision. Without git, so does the first whose folder is here. */
    private static RepositoryIdentity argoIdentity(
            ConfinedTree files, Path path, List<RenderedObject> installers, RepositoryIdentity identity) {
        List<ApplicationSource> sources = installers.stream()
                .filter(object -> object.kind().equals(Installer.APPLICATION))
                .flatMap(object -> ApplicationController.sources(object).stream())
                .filter(source -> !source.path().isEmpty())
                .toList();
        for (ApplicationSource source : sources) {
            if (isAt(
                    files,
                    source.path(),
                    folder -> path.startsWith(folder) && mayBeOwn(identity, source.url(), folder))) {
                return identity.bootstrappedFrom(source.url(), source.revision());
            }
        }
        if (!identity.urls().isEmpty()) {
            return identity;
        }
        Stream<String> generators = installers.stream()
                .flatMap(object -> object.spec().findValues("git").stream())
                .map(git -> git.path("repoURL").asText());
        return Stream.concat(
                        sources.stream()
                                .filter(source -> isAt(
                                        files,
                                        source.path(),
                                        folder -> !folder.equals(ConfinedTree.ROOT) && files.isFolder(folder)))
                                .map(ApplicationSource::url),
                        generators)
                .findFirst()
                .map(identity::alsoAt)
                .orElse(identity);
    }

    /** Without git's remotes only the folder's name is a sign, and the root has none. */
    private static boolean mayBeOwn(RepositoryIdentity identity, String url, Path folder) {
        return identity.isAt(url) || (identity.urls().isEmpty() && !folder.equals(ConfinedTree.ROOT));
    }

    private static boolean isAt(ConfinedTree files, String path, Predicate<Path> test) {
        try {
            return test.test(files.fromRoot(path));
        } catch (InputException outside) {
            return false;
        }
    }
}
