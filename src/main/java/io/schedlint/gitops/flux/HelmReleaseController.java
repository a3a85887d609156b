package io.schedlint.gitops.flux;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.InputException;
import io.schedlint.gitops.build.ChartFiles;
import io.schedlint.gitops.build.HelmBuild;
import io.schedlint.gitops.build.Manifests;
import io.schedlint.gitops.build.RenderedObject;
import io.schedlint.gitops.controller.Controller;
import io.schedlint.gitops.controller.RenderContext;
import io.schedlint.gitops.controller.SyncPolicy;
import io.schedlint.model.workload.Hook;
import io.schedlint.model.workload.Installer;
import io.schedlint.render.FileSet;
import io.schedlint.render.MissingToolException;
import io.schedlint.render.Trees;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Flux's helm-controller. */
public final class HelmReleaseController implements Controller {
    private static final int LONGEST_NAME = 53;

    @Override
    public Manifests render(RenderedObject installer, RenderContext context) {
        boolean needsSecrets = HiddenValues.firstThatMatters(
                                installer.spec().path("values"),
                                installer.unseen().variables())
                        != null
                && !HiddenValues.mayName(
                        installer.spec().path("values"), installer.unseen().variables());
        RenderedObject release = needsSecrets ? installer.withSecrets() : installer;
        FluxSpecs.requireKnown(installer, Set.of("values", "postRenderers", "commonMetadata"));
        ReleaseValues values = new ReleaseValues(release, context.catalog());
        HelmBuild build = new HelmBuild(
                chart(release, context),
                releaseName(release),
                release.text("/spec/targetNamespace", release.namespace()));
        values.addTo(build);
        for (String index : Trees.steps(release.spec().path("postRenderers"))) {
            build.addPostRenderer(
                    release.spec().at("/postRenderers/" + index + "/kustomize"),
                    release.origin().below("spec", "postRenderers", index, "kustomize"));
        }
        try {
            return build.run(
                            context.builder(),
                            release.origin(),
                            !release.text("/spec/postRenderStrategy", "").equals("nohooks"))
                    .filter(object -> release.spec().at("/test/enable").asBoolean() || !HelmBuild.isTest(object))
                    .map(object -> object.with(object.document(), object.origin(), values.unseen()))
                    .map(object -> FluxSpecs.withCommonMetadata(object, release));
        } catch (InputException e) {
            throw values.unseen().isConfidential() && !(e instanceof MissingToolException)
                    ? new InputException(
                            "it fails to render, and the message is not shown because it could quote a value from a Secret")
                    : e;
        }
    }

    static String releaseName(RenderedObject release) {
        String target = release.text("/spec/targetNamespace", "");
        String name =
                release.text("/spec/releaseName", target.isEmpty() ? release.name() : target + "-" + release.name());
        return name.length() <= LONGEST_NAME
                ? name
                : name.substring(0, 40) + "-" + FileSet.digest(name).substring(0, 12);
    }

    private static ChartFiles chart(RenderedObject release, RenderContext context) {
        JsonNode reference = release.spec().path("chartRef");
        if (reference.isObject()) {
            return new FluxSources(context).chart(FluxSources.keyOf(reference, release.namespace()));
        }
        JsonNode template = release.spec().at("/chart/spec");
        ChartFiles chart = new FluxSources(context).chart(template, release.namespace());
        boolean goesByVersion = chart.fetched() == null
                && !template.path("reconcileStrategy").asText().equals("Revision");
        ChartFiles earlier = goesByVersion ? earlierChart(release, context) : null;
        // Flux rolls out an edit of such a chart only together with a new version.
        return earlier != null && earlier.version().equals(chart.version()) ? earlier : chart;
    }

    /** Null unless the same release had the same chart before the change, and the chart's files have changed since. */
    private static @Nullable ChartFiles earlierChart(RenderedObject release, RenderContext context) {
        RenderContext base = context.base().get();
        RenderedObject before =
                base == null ? null : base.catalog().find(release.kind(), release.namespace(), release.name());
        if (base == null
                || before == null
                || !before.spec().path("chart").equals(release.spec().path("chart"))) {
            return null;
        }
        try {
            JsonNode template = release.spec().at("/chart/spec");
            ChartFiles earlier = new FluxSources(base).chart(template, release.namespace());
            return earlier.hasSameFiles(new FluxSources(context).chart(template, release.namespace())) ? null : earlier;
        } catch (InputException noChartThen) {
            return null;
        }
    }

    @Override
    public SyncPolicy policy(RenderedObject installer) {
        JsonNode spec = installer.spec();
        boolean isSuspended = spec.path("suspend").asBoolean();
        return new SyncPolicy(
                Installer.Tool.HELM,
                FluxSpecs.destination(installer),
                isSuspended,
                true,
                !isSuspended,
                false,
                !spec.at("/install/disableWait").asBoolean()
                        && !spec.at("/upgrade/disableWait").asBoolean(),
                List.of(),
                FluxSpecs.dependsOn(installer));
    }

    @Override
    public Treatment treatment(RenderedObject object) {
        return new Treatment(
                true,
                false,
                !object.document().at("/metadata/annotations").has(Hook.HELM)
                        && !object.isMarked("helm.sh/resource-policy", "keep"));
    }
}
