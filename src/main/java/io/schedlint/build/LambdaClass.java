package io.schedlint.build;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The class that {@link java.lang.invoke.LambdaMetafactory} would make for one lambda or method reference. */
final class LambdaClass {
    static final String MARK = "$Lambda$";

    private static final String FACTORY = "of";
    private static final String CAPTURED = "captured";
    private static final Type OBJECT = Type.getType(Object.class);

    private final ClassNode node = new ClassNode();
    private final InvokeDynamicInsnNode site;
    private final Type self;
    private final Type[] captured;

    /** @param host of the nest that it joins, so that it may call the lambda's private body */
    LambdaClass(String name, ClassNode host, InvokeDynamicInsnNode site) {
        this.site = site;
        self = Type.getObjectType(name);
        captured = Type.getArgumentTypes(site.desc);
        String[] interfaces = {Type.getReturnType(site.desc).getInternalName()};
        node.visit(host.version, ACC_FINAL | ACC_SYNTHETIC, name, null, OBJECT.getInternalName(), interfaces);
        node.visitNestHost(host.name);
        host.visitNestMember(name);
        writeFactory();
        writeCall();
    }

    /** Not those of {@code altMetafactory}, which are serializable or need bridges. */
    static boolean replaces(InvokeDynamicInsnNode site) {
        return site.bsm.getName().equals("metafactory");
    }

    ClassNode node() {
        return node;
    }

    MethodInsnNode creation() {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, node.name, FACTORY, site.desc);
    }

    private void writeFactory() {
        Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
        GeneratorAdapter code = new GeneratorAdapter(ACC_PRIVATE, constructor, null, null, node);
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int index = 0; index < captured.length; index++) {
            node.visitField(ACC_PRIVATE | ACC_FINAL, CAPTURED + index, captured[index].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(index);
            code.putField(self, CAPTURED + index, captured[index]);
        }
        code.returnValue();

        code = new GeneratorAdapter(ACC_STATIC, new Method(FACTORY, site.desc), null, null, node);
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor);
        code.returnValue();
    }

    private void writeCall() {
        Type erased = (Type) site.bsmArgs[0];
        Handle target = (Handle) site.bsmArgs[1];
        Type[] arguments = ((Type) site.bsmArgs[2]).getArgumentTypes();
        GeneratorAdapter code =
                new GeneratorAdapter(ACC_PUBLIC, new Method(site.name, erased.getDescriptor()), null, null, node);
        Type owner = Type.getObjectType(target.getOwner());
        Type result = Type.getReturnType(target.getDesc());
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        int opcode = Opcodes.INVOKESTATIC;
        if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            opcode = Opcodes.INVOKESPECIAL;
            result = owner;
            code.newInstance(owner);
            code.dup();
        } else if (target.getTag() != Opcodes.H_INVOKESTATIC) {
            opcode = target.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
            parameters.add(0, owner);
        }
        for (int index = 0; index < captured.length; index++) {
            code.loadThis();
            code.getField(self, CAPTURED + index, captured[index]);
        }
        for (int index = 0; index < arguments.length; index++) {
            code.loadArg(index);
            convert(code, erased.getArgumentTypes()[index], arguments[index]);
            convert(code, arguments[index], parameters.get(captured.length + index));
        }
        code.visitMethodInsn(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        // A result that nobody wants may stay on the stack.
        if (erased.getReturnType().getSort() != Type.VOID) {
            convert(code, result, erased.getReturnType());
        }
        code.returnValue();
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (isPrimitive(from) && isPrimitive(to)) {
            code.cast(from, to);
        } else if (isPrimitive(from)) {
            code.valueOf(from);
        } else if (isPrimitive(to) && from.equals(Type.getType(Character.class))) {
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else if (isPrimitive(to)) {
            code.unbox(to);
        } else if (!from.equals(to)) {
            code.checkCast(to);
        }
    }

    private static boolean isPrimitive(Type type) {
        return type.getSort() < Type.ARRAY;
    }
}
