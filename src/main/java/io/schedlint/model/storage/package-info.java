/** PersistentVolumeClaims, PersistentVolumes, StorageClasses and the CSI objects. */
@NullMarked
package io.schedlint.model.storage;

import org.jspecify.annotations.NullMarked;
