package io.schedlint.build;

import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A record's {@code equals} and {@code hashCode}, with the results that {@link java.lang.runtime.ObjectMethods} gives. */
final class RecordMethods {
    private static final Type OBJECTS = Type.getType(Objects.class);

    private final GeneratorAdapter code;
    private final Type record;
    private final List<Handle> fields;

    private RecordMethods(MethodNode method, InvokeDynamicInsnNode site) {
        code = new GeneratorAdapter(method, method.access, method.name, method.desc);
        record = (Type) site.bsmArgs[0];
        fields = Stream.of(site.bsmArgs).skip(2).map(Handle.class::cast).toList();
    }

    static boolean replace(InvokeDynamicInsnNode site) {
        return site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods") && !site.name.equals("toString");
    }

    /** In place of the method's body, which is that one call. */
    static void write(MethodNode method, InvokeDynamicInsnNode site) {
        method.instructions.clear();
        method.localVariables = null;
        RecordMethods methods = new RecordMethods(method, site);
        if (site.name.equals("equals")) {
            methods.writeEquals();
        } else {
            methods.writeHashCode();
        }
    }

    private void writeHashCode() {
        code.push(0);
        for (Handle field : fields) {
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadThis();
            Type type = read(field);
            code.invokeStatic(helperOf(type), new Method("hashCode", Type.INT_TYPE, new Type[] {type}));
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
        code.returnValue();
    }

    private void writeEquals() {
        Label same = code.newLabel();
        Label different = code.newLabel();
        code.loadThis();
        code.loadArg(0);
        code.ifCmp(record, GeneratorAdapter.EQ, same);
        code.loadArg(0);
        code.instanceOf(record);
        code.ifZCmp(GeneratorAdapter.EQ, different);
        for (int index = fields.size() - 1; index >= 0; index--) {
            code.loadThis();
            read(fields.get(index));
            code.loadArg(0);
            code.checkCast(record);
            Type type = read(fields.get(index));
            Type[] pair = {type, type};
            if (type.getSort() == Type.OBJECT) {
                code.invokeStatic(OBJECTS, new Method("equals", Type.BOOLEAN_TYPE, pair));
                code.ifZCmp(GeneratorAdapter.EQ, different);
            } else {
                code.invokeStatic(helperOf(type), new Method("compare", Type.INT_TYPE, pair));
                code.ifZCmp(GeneratorAdapter.NE, different);
            }
        }
        answer(same, true);
        answer(different, false);
    }

    private void answer(Label at, boolean result) {
        code.mark(at);
        code.visitFrame(Opcodes.F_NEW, 2, new Object[] {record.getInternalName(), "java/lang/Object"}, 0, null);
        code.push(result);
        code.returnValue();
    }

    /** Returns the field's type if that is primitive, and else Object. */
    private Type read(Handle field) {
        Type type = Type.getType(field.getDesc());
        code.getField(record, field.getName(), type);
        return type.getSort() < Type.ARRAY ? type : Type.getType(Object.class);
    }

    /** Objects, or a primitive type's wrapper. */
    private static Type helperOf(Type type) {
        return type.getSort() == Type.OBJECT
                ? OBJECTS
                : Type.getType(MethodType.fromMethodDescriptorString("()" + type.getDescriptor(), null)
                        .wrap()
                        .returnType());
    }
}
