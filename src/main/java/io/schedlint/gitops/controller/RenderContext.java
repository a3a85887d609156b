package io.schedlint.gitops.controller;

import io.schedlint.gitops.build.Builder;
import io.schedlint.gitops.files.FolderTree;
import io.schedlint.gitops.files.RepositoryIdentity;
import io.schedlint.model.ObjectKey;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a controller has at hand.
 *
 * @param ownSource the Flux source that the named folder is read from; null if that is not known
 * @param base the same for the revision that the change starts from; null without one
 */
public record RenderContext(
        FolderTree repository,
        RepositoryIdentity identity,
        @Nullable ObjectKey ownSource,
        Builder builder,
        Catalog catalog,
        Supplier<@Nullable RenderContext> base) {}
