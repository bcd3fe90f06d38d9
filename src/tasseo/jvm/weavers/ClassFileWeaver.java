import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.List;
import java.util.Map;
import tasseo.sandbox.Weaving;
import tasseo.sandbox.Weaving.Call;

/** Weaves the guards in with the class-file API of JDK 24 and later. */
public final class ClassFileWeaver {
    private ClassFileWeaver() {}

    public static void main(String[] arguments) throws Exception {
        Weaving.save(ClassFileWeaver::weave, arguments[0]);
    }

    private static byte[] weave(byte[] original, Map<String, List<Call>> calls) {
        return ClassFile.of()
                .transformClass(
                        ClassFile.of().parse(original),
                        (builder, element) -> {
                            if (element instanceof MethodModel method
                                    && calls.containsKey(key(method))) {
                                CodeTransform code = startingWith(calls.get(key(method)));
                                builder.transformMethod(
                                        method, MethodTransform.transformingCode(code));
                            } else {
                                builder.with(element);
                            }
                        });
    }

    private static String key(MethodModel method) {
        return method.methodName().stringValue() + method.methodType().stringValue();
    }

    private static CodeTransform startingWith(List<Call> calls) {
        return new CodeTransform() {
            @Override
            public void atStart(CodeBuilder code) {
                for (Call call : calls) {
                    for (int i = 0; i < call.slots().size(); i++) {
                        code.loadLocal(
                                TypeKind.from(call.type().parameterType(i)), call.slots().get(i));
                    }
                    var type = call.type().describeConstable().orElseThrow();
                    code.invokestatic(ClassDesc.ofInternalName(Weaving.GUARD), call.name(), type);
                }
            }

            @Override
            public void accept(CodeBuilder code, CodeElement element) {
                code.with(element);
            }
        };
    }
}
