package io.schedlint.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns lambdas, and records' {@code equals} and {@code hashCode}, into plain code. JDK 17 otherwise links each on its first
 * use, even with a class archive, and that was a quarter of the time of a {@code check}. The tools that do this either
 * refuse Java 17's classes (ProGuard, Retrolambda) or are not on Maven Central (R8).
 */
public final class Prelinker {
    private final Path folder;
    private final Map<String, ClassNode> classes = new HashMap<>();
    private final Map<String, ClassNode> changed = new HashMap<>();

    private Prelinker(Path folder) {
        this.folder = folder;
    }

    /** Takes a folder of classes, and rewrites those that have been compiled since its last run. */
    public static void main(String[] arguments) throws IOException {
        Prelinker prelinker = new Prelinker(Path.of(arguments[0]));
        prelinker.read();
        for (ClassNode type : prelinker.classes.values()) {
            prelinker.dropIfLeftOver(type);
        }
        prelinker.classes.values().stream()
                .sorted(Comparator.comparing(type -> type.name))
                .forEach(prelinker::link);
        prelinker.write();
    }

    private void read() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, 0);
                classes.put(type.name, type);
            }
        }
    }

    /** Maven deletes only the classes that the compiler wrote. */
    private void dropIfLeftOver(ClassNode type) throws IOException {
        ClassNode host = classes.get(type.nestHostClass);
        if (type.name.contains(LambdaClass.MARK)
                && (host == null || host.nestMembers == null || !host.nestMembers.contains(type.name))) {
            Files.delete(fileOf(type));
        }
    }

    private void link(ClassNode type) {
        int lambdas = 0;
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (!(instruction instanceof InvokeDynamicInsnNode site)) {
                    continue;
                }
                if (LambdaClass.replaces(site)) {
                    ClassNode host =
                            type.nestHostClass == null ? type : Objects.requireNonNull(classes.get(type.nestHostClass));
                    LambdaClass lambda = new LambdaClass(type.name + LambdaClass.MARK + lambdas++, host, site);
                    method.instructions.set(site, lambda.creation());
                    List.of(type, host, lambda.node()).forEach(each -> changed.put(each.name, each));
                } else if (RecordMethods.replace(site)) {
                    RecordMethods.write(method, site);
                    changed.put(type.name, type);
                }
            }
        }
    }

    private void write() throws IOException {
        for (ClassNode type : changed.values()) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            Files.write(fileOf(type), writer.toByteArray());
        }
    }

    private Path fileOf(ClassNode type) {
        return folder.resolve(type.name + ".class");
    }
}
