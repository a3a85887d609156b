package io.schedlint.cli;

import io.schedlint.cli.check.CheckCommand;
import java.util.List;

/** The subcommands, in the order of the help. */
final class Commands {
    static final List<String> NAMES =
            List.of("check", "snapshot", "audit", "explain", "what-if", "rightsize", "serve", "demo", "completion");

    private Commands() {}

    /** Returns Object so that the JVM loads no command's class to verify this one. */
    static Object create(String name) {
        return switch (name) {
            case "check" -> new CheckCommand();
            case "snapshot" -> new SnapshotCommand();
            case "serve" -> new ServeCommand();
            case "demo" -> new DemoCommand();
            case "audit" -> new AuditCommand();
            case "explain" -> new ExplainCommand();
            case "what-if" -> new WhatIfCommand();
            case "rightsize" -> new RightsizeCommand();
            case "completion" -> new CompletionCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }
}
