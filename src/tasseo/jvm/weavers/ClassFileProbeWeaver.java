import tasseo.explorer.probes.MethodProbes;
import tasseo.explorer.probes.Weaver;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Weaves the explorer's probes in with the class-file API of JDK 24 and later. */
public final class ClassFileProbeWeaver implements Weaver {
    @Override
    public byte[] weave(byte[] original, Methods methods, ClassLoader loader) {
        var hierarchy = ClassHierarchyResolver.ofClassLoading(loader);
        ClassFile files = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(hierarchy));
        return files.transformClass(
                files.parse(original),
                (builder, element) -> {
                    if (element instanceof MethodModel method && method.code().isPresent()) {
                        var body = MethodTransform.transformingCode(new Body(method, methods));
                        builder.transformMethod(method, body);
                    } else {
                        builder.with(element);
                    }
                });
    }

    @Override
    public byte[] subclass(String name, String parent, MethodTypeDesc inherited, List<Stub> stubs) {
        ClassDesc self = ClassDesc.ofInternalName(name);
        ClassDesc above = ClassDesc.ofInternalName(parent);
        return ClassFile.of()
                .build(
                        self,
                        type -> {
                            type.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_SYNTHETIC)
                                    .withSuperclass(above);
                            List<ClassDesc> parameters = new ArrayList<>(inherited.parameterList());
                            for (Stub stub : stubs) {
                                ClassDesc result = stub.type().returnType();
                                String field = "answer" + parameters.size();
                                if (stub.hasAnswer()) {
                                    type.withField(field, result, ClassFile.ACC_FINAL);
                                    parameters.add(result);
                                }
                                type.withMethodBody(
                                        stub.name(),
                                        stub.type(),
                                        ClassFile.ACC_PUBLIC,
                                        code -> {
                                            code.aload(0);
                                            if (stub.hasAnswer())
                                                code.getfield(self, field, result);
                                            code.return_(TypeKind.from(result));
                                        });
                            }
                            type.withMethodBody(
                                    "<init>",
                                    MethodTypeDesc.of(ConstantDescs.CD_void, parameters),
                                    ClassFile.ACC_PUBLIC,
                                    code -> {
                                        code.aload(0);
                                        for (int at = 0; at < parameters.size(); at++) {
                                            boolean isAnswer = at >= inherited.parameterCount();
                                            if (isAnswer) code.aload(0);
                                            code.loadLocal(
                                                    TypeKind.from(parameters.get(at)),
                                                    code.parameterSlot(at));
                                            if (isAnswer)
                                                code.putfield(
                                                        self, "answer" + at, parameters.get(at));
                                        }
                                        code.invokespecial(above, "<init>", inherited).return_();
                                    });
                        });
    }

    private static final class Body implements CodeTransform, Code {
        private final MethodModel method;
        private final Methods methods;
        private MethodProbes probes;
        private CodeBuilder code;

        Body(MethodModel method, Methods methods) {
            this.method = method;
            this.methods = methods;
        }

        @Override
        public void duplicate(int words) {
            if (words == 1) code.dup();
            else code.dup2();
        }

        @Override
        public void push(int value) {
            code.loadConstant(value);
        }

        @Override
        public void invokeStatic(String owner, String name, String descriptor) {
            code.invokestatic(
                    ClassDesc.ofInternalName(owner), name, MethodTypeDesc.ofDescriptor(descriptor));
        }

        @Override
        public void invokeSpecial(String owner, String name, String descriptor) {
            code.invokespecial(
                    ClassDesc.ofInternalName(owner), name, MethodTypeDesc.ofDescriptor(descriptor));
        }

        @Override
        public void atStart(CodeBuilder builder) {
            code = builder;
            String name = method.methodName().stringValue();
            String type = method.methodType().stringValue();
            probes = methods.of(method.flags().flagsMask(), name, type, this);
            probes.begin();
        }

        @Override
        public void accept(CodeBuilder builder, CodeElement element) {
            code = builder;
            if (element instanceof LineNumber line) probes.line(line.line());
            if (!(element instanceof Instruction each && isReplaced(each))) builder.with(element);
        }

        private boolean isReplaced(Instruction instruction) {
            int opcode = instruction.opcode().bytecode();
            switch (instruction) {
                case ConstantInstruction load -> probes.constant(load.constantValue());
                case TypeCheckInstruction test -> probes.typeTest(test.type().asInternalName());
                case BranchInstruction jump -> probes.jump(opcode);
                case TableSwitchInstruction table -> select(table.cases(), table.defaultTarget());
                case LookupSwitchInstruction list -> select(list.cases(), list.defaultTarget());
                case InvokeDynamicInstruction site -> dynamic(site);
                case FieldInstruction field ->
                        probes.field(
                                opcode,
                                field.owner().asInternalName(),
                                field.name().stringValue(),
                                field.type().stringValue());
                case InvokeInstruction call -> {
                    String owner = call.owner().asInternalName();
                    return probes.invoke(
                            opcode, owner, call.name().stringValue(), call.type().stringValue());
                }
                default -> {
                    return probes.instruction(opcode);
                }
            }
            return false;
        }

        private void dynamic(InvokeDynamicInstruction site) {
            probes.instruction(site.opcode().bytecode());
            for (Object each : site.bootstrapArgs()) {
                if (each instanceof String recipe) probes.recipe(recipe);
                if (each instanceof DirectMethodHandleDesc target
                        && target.lookupDescriptor().startsWith("(")) {
                    String owner = target.owner().descriptorString().replaceAll("^L|;$", "");
                    probes.reference(owner, target.methodName(), target.lookupDescriptor());
                }
            }
        }

        private void select(List<SwitchCase> cases, Label otherwise) {
            var targets =
                    Stream.concat(cases.stream().map(SwitchCase::target), Stream.of(otherwise));
            probes.select(
                    cases.stream().mapToInt(SwitchCase::caseValue).toArray(), targets.toArray());
        }
    }
}
