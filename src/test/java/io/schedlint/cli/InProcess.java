package io.schedlint.cli;

import io.schedlint.testing.Result;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** Runs a command in the tests' own JVM. */
final class InProcess {
    private InProcess() {}

    /** @param line words with single spaces between them */
    static Result run(String line, Object... more) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Stream.concat(
                        Stream.of(line.split(" ", -1)), Stream.of(more).map(Object::toString))
                .toArray(String[]::new);
        return new Result(Main.run(new PrintWriter(out), new PrintWriter(err), words), out.toString(), err.toString());
    }
}
