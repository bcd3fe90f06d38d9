import java.util.List;
import java.util.Map;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassVisitor;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;
import tasseo.sandbox.Weaving;
import tasseo.sandbox.Weaving.Call;

/** Weaves the guards in with the copy of ASM that JDKs 17 to 23 have inside. */
public final class AsmWeaver {
    private AsmWeaver() {}

    public static void main(String[] arguments) throws Exception {
        Weaving.save(AsmWeaver::weave, arguments[0]);
    }

    private static byte[] weave(byte[] original, Map<String, List<Call>> calls) {
        ClassReader reader = new ClassReader(original);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(
                new ClassVisitor(Opcodes.ASM8, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access,
                            String name,
                            String descriptor,
                            String signature,
                            String[] thrown) {
                        MethodVisitor method =
                                super.visitMethod(access, name, descriptor, signature, thrown);
                        List<Call> first = calls.get(name + descriptor);
                        return first == null ? method : startingWith(first, method);
                    }
                },
                0);
        return writer.toByteArray();
    }

    private static MethodVisitor startingWith(List<Call> calls, MethodVisitor method) {
        return new MethodVisitor(Opcodes.ASM8, method) {
            @Override
            public void visitCode() {
                super.visitCode();
                for (Call call : calls) {
                    for (int i = 0; i < call.slots().size(); i++) {
                        boolean isInt = call.type().parameterType(i) == int.class;
                        visitVarInsn(isInt ? Opcodes.ILOAD : Opcodes.ALOAD, call.slots().get(i));
                    }
                    String descriptor = call.type().descriptorString();
                    visitMethodInsn(
                            Opcodes.INVOKESTATIC, Weaving.GUARD, call.name(), descriptor, false);
                }
            }
        };
    }
}
