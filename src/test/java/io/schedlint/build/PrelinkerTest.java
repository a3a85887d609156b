package io.schedlint.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The JDK's own linking is the oracle. Every other test runs on prelinked classes too, except under -Pfast. */
class PrelinkerTest {
    private static final String LAMBDAS = """
            long wide = 7; double half = 0.5; String text = "abc";
            see(((Supplier<String>) () -> text + wide + half + secret).get());
            see(((LongBinaryOperator) (one, other) -> one * other + wide).applyAsLong(2, 3));
            see(((Function<String, Integer>) String::length).apply(text));
            see(((Function<Integer, Object>) text::charAt).apply(1));
            see(((Function<List<String>, Integer>) List::size).apply(List.of(text)));
            see(((Function<StringBuilder, Integer>) StringBuilder::length).apply(new StringBuilder(text)));
            see(((Function<Integer, String>) Long::toHexString).apply(-1));
            see(((Function<Character, String>) Long::toHexString).apply('a'));
            see(((Predicate<Character>) Character::isLetter).test('a'));
            see(((IntFunction<String>) Double::toHexString).apply(1));
            see(((IntFunction<Object>) Optional::of).apply(1));
            see(((ToLongFunction<String>) String::length).applyAsLong(text));
            see(((ToLongFunction<String>) Map.of(text, 3)::get).applyAsLong(text));
            see(((IntFunction<int[]>) int[]::new).apply(2).length);
            see(((UnaryOperator<int[]>) int[]::clone).apply(new int[3]).length);
            see(((Function<String, List<String>>) Arrays::asList).apply(text));
            see(((Function<Integer, Inner>) Inner::new).apply(4).later().get());
            see(((Supplier<Boolean>) () -> super.equals(this)).get());
            see(((Named) () -> text).twice().get());
            see(((Supplier<Supplier<Long>>) () -> () -> wide).get().get());
            ((Consumer<Object>) seen::add).accept(text);
            ((Consumer<String>) Long::parseLong).accept("1");
            ((Runnable) Object::new).run();
            try { ((ToIntFunction<Integer>) Integer::signum).applyAsInt(null); } catch (NullPointerException e) { see("null"); }
            try { ((Consumer) (Consumer<String>) this::see).accept(1); } catch (ClassCastException e) { see("cast"); }
            """;
    private static final String RECORDS = """
            int[] array = {};
            List<Object> all = List.of(new Empty(), new Empty(), "other",
                    new Every(true, (byte) 1, 'c', (short) 2, 3, 1L << 40, 0f, Double.NaN, "a", null),
                    new Every(true, (byte) 1, 'c', (short) 2, 3, 1L << 40, 0f, Double.NaN, new String("a"), null),
                    new Every(false, (byte) 1, 'c', (short) 2, 3, 1L << 40, 0f, Double.NaN, "a", null),
                    new Every(true, (byte) 1, 'c', (short) 2, 3, 1L << 41, 0f, Double.NaN, "a", null),
                    new Every(true, (byte) 1, 'c', (short) 2, 3, 1L << 40, -0f, Double.NaN, "a", null),
                    new Every(true, (byte) 1, 'c', (short) 2, 3, 1L << 40, 0f, Double.NaN, null, null));
            for (Object one : all) {
                see(one + " " + one.hashCode() + " " + one.equals(null));
                for (Object other : all) { see(one.equals(other)); }
            }
            see(new Every(true, (byte) 1, 'c', (short) 2, 3, 4, 0, 0, "", array).equals(new Every(true, (byte) 1, 'c', (short) 2, 3, 4, 0, 0, "", array.clone())));
            """;

    @TempDir
    Path folder;

    @Test
    void lambdasAndRecordsBehaveAsTheJdkMakesThem() throws Exception {
        compile(LAMBDAS + RECORDS);
        Object expected = run();
        assertThat(mentions("LambdaMetafactory")).isPositive();
        Prelinker.main(new String[] {folder.toString()});
        assertThat(mentions("LambdaMetafactory")).isZero();
        assertThat(run()).isEqualTo(expected);
    }

    @Test
    void aSecondRunKeepsWhatTheFirstMade() throws Exception {
        compile(LAMBDAS);
        Object expected = run();
        Prelinker.main(new String[] {folder.toString()});
        Prelinker.main(new String[] {folder.toString()});
        assertThat(run()).isEqualTo(expected);
    }

    @Test
    void theClassesOfLambdasThatWereEditedAwayGo() throws Exception {
        compile(LAMBDAS);
        Prelinker.main(new String[] {folder.toString()});
        compile("see(((IntSupplier) () -> 1).getAsInt());");
        Prelinker.main(new String[] {folder.toString()});
        assertThat(classFiles().stream().map(file -> file.getFileName().toString()))
                .filteredOn(name -> name.startsWith("Sample" + LambdaClass.MARK))
                .hasSize(1);
        assertThat(run()).isEqualTo(List.of(1));
    }

    private void compile(String statements) throws IOException {
        Path source = Files.writeString(folder.resolve("Sample.java"), """
                import java.util.*;
                import java.util.function.*;
                @SuppressWarnings("unchecked")
                public class Sample implements java.util.concurrent.Callable<Object> {
                    record Empty() {}
                    record Every(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text, int[] array) {}
                    interface Named { String name(); default Supplier<String> twice() { return () -> name() + name(); } }
                    private class Inner {
                        private final long number;
                        private Inner(long number) { this.number = number; }
                        Supplier<String> later() { return () -> secret + number; }
                    }
                    private final List<Object> seen = new ArrayList<>();
                    private String secret = "secret";
                    private void see(Object value) { seen.add(value); }
                    public Object call() { %s return seen; }
                }
                """.formatted(statements));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-g", "-proc:none", "--release", "17", source.toString()))
                .isZero();
    }

    private Object run() throws Exception {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            return ((Callable<?>) loader.loadClass("Sample").getConstructor().newInstance()).call();
        }
    }

    private int mentions(String name) throws IOException {
        int count = 0;
        for (Path file : classFiles()) {
            count += Files.readString(file, StandardCharsets.ISO_8859_1).contains(name) ? 1 : 0;
        }
        return count;
    }

    private List<Path> classFiles() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".class")).toList();
        }
    }
}
