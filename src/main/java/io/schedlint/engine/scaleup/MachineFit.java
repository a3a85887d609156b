package io.schedlint.engine.scaleup;

import io.schedlint.cluster.autoscaling.Machine;

/** @param pods how many replicas the machine holds beside its DaemonSet pods */
record MachineFit(Machine machine, long pods) {}
