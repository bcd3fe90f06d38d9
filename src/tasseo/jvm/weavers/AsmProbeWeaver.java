import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassVisitor;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Handle;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.Type;

import tasseo.explorer.probes.MethodProbes;
import tasseo.explorer.probes.Weaver;

import java.lang.constant.MethodTypeDesc;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Weaves the explorer's probes in with the copy of ASM that JDKs 17 to 23 have inside. */
public final class AsmProbeWeaver implements Weaver {
    @Override
    public byte[] weave(byte[] original, Methods methods, ClassLoader loader) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        ClassVisitor visitor =
                new ClassVisitor(Opcodes.ASM8, writer) {
                    // This version of the API cannot copy `permits`, and running code has no need
                    // of it. The method's name depends on the JDK.
                    @SuppressWarnings("deprecation")
                    public void visitPermittedSubclassExperimental(String subclass) {}

                    public void visitPermittedSubclass(String subclass) {}

                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String type, String generic, String[] thrown) {
                        var body = new Body(super.visitMethod(access, name, type, generic, thrown));
                        if ((access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0) {
                            body.probes = methods.of(access, name, type, body);
                        }
                        return body;
                    }
                };
        new ClassReader(original).accept(visitor, 0);
        return writer.toByteArray();
    }

    @Override
    public byte[] subclass(String name, String parent, MethodTypeDesc inherited, List<Stub> stubs) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(
                Opcodes.V1_8, Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, name, null, parent, null);
        MethodTypeDesc whole = inherited;
        for (Stub stub : stubs) {
            Type result = Type.getType(stub.type().returnType().descriptorString());
            MethodVisitor code =
                    writer.visitMethod(
                            Opcodes.ACC_PUBLIC,
                            stub.name(),
                            stub.type().descriptorString(),
                            null,
                            null);
            code.visitVarInsn(Opcodes.ALOAD, 0);
            if (stub.hasAnswer()) {
                String field = "answer" + whole.parameterCount();
                writer.visitField(Opcodes.ACC_FINAL, field, result.getDescriptor(), null, null);
                code.visitFieldInsn(Opcodes.GETFIELD, name, field, result.getDescriptor());
                whole =
                        whole.insertParameterTypes(
                                whole.parameterCount(), stub.type().returnType());
            }
            code.visitInsn(result.getOpcode(Opcodes.IRETURN));
            code.visitMaxs(0, 0);
        }
        MethodVisitor code =
                writer.visitMethod(
                        Opcodes.ACC_PUBLIC, "<init>", whole.descriptorString(), null, null);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        Type[] parameters = Type.getArgumentTypes(whole.descriptorString());
        for (int at = 0, slot = 1; at < parameters.length; slot += parameters[at++].getSize()) {
            boolean isAnswer = at >= inherited.parameterCount();
            if (isAnswer) code.visitVarInsn(Opcodes.ALOAD, 0);
            code.visitVarInsn(parameters[at].getOpcode(Opcodes.ILOAD), slot);
            if (isAnswer)
                code.visitFieldInsn(
                        Opcodes.PUTFIELD, name, "answer" + at, parameters[at].getDescriptor());
        }
        code.visitMethodInsn(
                Opcodes.INVOKESPECIAL, parent, "<init>", inherited.descriptorString(), false);
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
        return writer.toByteArray();
    }

    private static final class Body extends MethodVisitor implements Code {
        private MethodProbes probes;

        Body(MethodVisitor next) {
            super(Opcodes.ASM8, next);
        }

        @Override
        public void duplicate(int words) {
            super.visitInsn(words == 1 ? Opcodes.DUP : Opcodes.DUP2);
        }

        @Override
        public void push(int value) {
            if (value == (short) value) super.visitIntInsn(Opcodes.SIPUSH, value);
            else super.visitLdcInsn(value);
        }

        @Override
        public void invokeStatic(String owner, String name, String descriptor) {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, owner, name, descriptor, false);
        }

        @Override
        public void invokeSpecial(String owner, String name, String descriptor) {
            super.visitMethodInsn(Opcodes.INVOKESPECIAL, owner, name, descriptor, false);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            probes.begin();
        }

        @Override
        public void visitLineNumber(int line, Label start) {
            probes.line(line);
            super.visitLineNumber(line, start);
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
                probes.constant(opcode - Opcodes.ICONST_0);
            } else if (probes.instruction(opcode)) {
                return;
            }
            super.visitInsn(opcode);
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            if (opcode == Opcodes.NEWARRAY) probes.instruction(opcode);
            else probes.constant(operand);
            super.visitIntInsn(opcode, operand);
        }

        @Override
        public void visitLdcInsn(Object value) {
            probes.constant(value);
            super.visitLdcInsn(value);
        }

        @Override
        public void visitVarInsn(int opcode, int slot) {
            probes.instruction(opcode);
            super.visitVarInsn(opcode, slot);
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            if (opcode == Opcodes.INSTANCEOF || opcode == Opcodes.CHECKCAST) probes.typeTest(type);
            else probes.instruction(opcode);
            super.visitTypeInsn(opcode, type);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String type) {
            probes.field(opcode, owner, name, type);
            super.visitFieldInsn(opcode, owner, name, type);
        }

        @Override
        public void visitMethodInsn(
                int opcode, String owner, String name, String type, boolean isInterface) {
            if (!probes.invoke(opcode, owner, name, type)) {
                super.visitMethodInsn(opcode, owner, name, type, isInterface);
            }
        }

        @Override
        public void visitInvokeDynamicInsn(
                String name, String type, Handle bootstrap, Object... arguments) {
            probes.instruction(Opcodes.INVOKEDYNAMIC);
            for (Object each : arguments) {
                if (each instanceof String recipe) probes.recipe(recipe);
                if (each instanceof Handle method && method.getDesc().startsWith("(")) {
                    probes.reference(method.getOwner(), method.getName(), method.getDesc());
                }
            }
            super.visitInvokeDynamicInsn(name, type, bootstrap, arguments);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            probes.jump(opcode);
            super.visitJumpInsn(opcode, target);
        }

        @Override
        public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... targets) {
            select(IntStream.rangeClosed(min, max).toArray(), targets, otherwise);
            super.visitTableSwitchInsn(min, max, otherwise, targets);
        }

        @Override
        public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
            select(keys, targets, otherwise);
            super.visitLookupSwitchInsn(otherwise, keys, targets);
        }

        private void select(int[] keys, Label[] targets, Label otherwise) {
            Label[] all = Arrays.copyOf(targets, targets.length + 1);
            all[targets.length] = otherwise;
            probes.select(keys, all);
        }
    }
}
