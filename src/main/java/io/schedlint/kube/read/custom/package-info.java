/** Turns an operator's resource into the pod templates that it stands for. */
@NullMarked
package io.schedlint.kube.read.custom;

import org.jspecify.annotations.NullMarked;
