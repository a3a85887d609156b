package io.schedlint.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.kube.read.WatchedKinds;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The Kustomization, HelmRelease or Application for which a reconciler applies an object.
 *
 * @param serviceAccount the account that Flux impersonates, which the owner must name if the request really came from
 *     Flux; empty if the requester is known to be the reconciler
 */
public record GitopsOwner(Reconciler reconciler, String namespace, String name, String serviceAccount) {
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9.-]{0,252}");
    private static final Pattern ACCOUNT = Pattern.compile(Requesters.SERVICE_ACCOUNT + "([^:]+):([^:]+)");

    /**
     * Anyone can write the labels that name an owner. Only the reconciler's own are read, since it overwrites those.
     *
     * @param reconcilerUsers the reconcilers' users, besides those of a default install
     * @return null if the requester is no reconciler, or the object names no owner
     */
    static @Nullable GitopsOwner of(ReviewRequest request, List<String> reconcilerUsers) {
        Reconciler reconciler = Reconciler.claimedBy(request);
        if (reconciler == null) {
            return null;
        }
        Matcher account = ACCOUNT.matcher(request.user());
        String home = account.matches() ? account.group(1) : "";
        GitopsOwner owner = reconciler == Reconciler.ARGO_CD
                ? application(request, home.isEmpty() ? "argocd" : home)
                : labelled(request, reconciler);
        if (!NAME.matcher(owner.namespace).matches()
                || !NAME.matcher(owner.name).matches()) {
            return null;
        }
        if (reconciler.user.equals(request.user()) || reconcilerUsers.contains(request.user())) {
            return owner;
        }
        return reconciler != Reconciler.ARGO_CD && owner.namespace.equals(home)
                ? new GitopsOwner(reconciler, home, owner.name, account.group(2))
                : null;
    }

    private static GitopsOwner labelled(ReviewRequest request, Reconciler flux) {
        JsonNode labels = request.object().at("/metadata/labels");
        String group = WatchedKinds.groupOf(flux.apiVersion());
        return new GitopsOwner(
                flux,
                labels.path(group + "/namespace").asText(),
                labels.path(group + "/name").asText(),
                "");
    }

    /** The annotation is APP:GROUP/KIND:NAMESPACE/NAME. APP is NAMESPACE_NAME outside Argo CD's own namespace. */
    private static GitopsOwner application(ReviewRequest request, String home) {
        JsonNode metadata = request.object().path("metadata");
        String id = metadata.path("annotations")
                .path("argocd.argoproj.io/tracking-id")
                .asText();
        String itself = ":%s/%s:%s/%s".formatted(request.group(), request.kind(), request.namespace(), request.name());
        String application = id.isEmpty()
                ? metadata.path("labels").path("app.kubernetes.io/instance").asText()
                : id.endsWith(itself) ? id.substring(0, id.length() - itself.length()) : "";
        int split = application.indexOf('_');
        return new GitopsOwner(
                Reconciler.ARGO_CD,
                split < 0 ? home : application.substring(0, split),
                application.substring(split + 1),
                "");
    }

    /** Its path on the API server. */
    public String path() {
        return "/apis/%s/namespaces/%s/%ss/%s"
                .formatted(reconciler.apiVersion(), namespace, reconciler.kind().toLowerCase(Locale.ROOT), name);
    }

    /** Whether the stored object shows that the request came from its reconciler. */
    public boolean isConfirmedBy(JsonNode stored) {
        return serviceAccount.isEmpty()
                || serviceAccount.equals(stored.at("/spec/serviceAccountName").asText());
    }
}
