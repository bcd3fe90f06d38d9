import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Lists what javac makes of every expression: `java ListAttributes.java LIST CLASSPATH`, where LIST
 * names a source on each line. It needs `--add-opens jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED`,
 * since no public interface tells the value of a constant expression.
 *
 * <p>A file's path is followed by a line for each expression, with tabs between its start, its end,
 * its erased type, the method or field that it names, and its constant value. Nothing is run.
 */
public final class ListAttributes extends TreePathScanner<Void, Void> {
    private final JavacTask task;
    private final Trees trees;
    private final PrintWriter out =
            new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8)));

    private ListAttributes(JavacTask task) {
        this.task = task;
        this.trees = Trees.instance(task);
    }

    public static void main(String[] args) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        // Without the last option, the parser joins string literals, and they lose their places.
        List<String> options = List.of("-proc:none", "-nowarn", "-cp", args[1], "-XDallowStringFolding=false");
        JavacTask task = (JavacTask) compiler.getTask(null, files, null, options, null,
                files.getJavaFileObjectsFromStrings(Files.readAllLines(Path.of(args[0]))));
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        ListAttributes list = new ListAttributes(task);
        for (CompilationUnitTree unit : units) {
            list.out.println(unit.getSourceFile().getName());
            list.scan(new TreePath(unit), null);
        }
        list.out.flush();
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree instanceof AnnotationTree || tree instanceof ImportTree) {
            return null;
        }
        if (tree instanceof ExpressionTree) {
            TreePath path = new TreePath(getCurrentPath(), tree);
            long start = trees.getSourcePositions().getStartPosition(path.getCompilationUnit(), tree);
            long end = trees.getSourcePositions().getEndPosition(path.getCompilationUnit(), tree);
            TypeMirror type = trees.getTypeMirror(path);
            if (end > start && type != null && type.getKind() != TypeKind.EXECUTABLE) {
                out.println(start + "\t" + end + "\t" + types(path) + "\t" + target(path) + "\t" + constant(type));
            }
        }
        return super.scan(tree, unused);
    }

    /** A `?:` of references is given the type that its context wants, so its branches' count too. */
    private String types(TreePath path) {
        TypeMirror type = trees.getTypeMirror(path);
        if (path.getLeaf() instanceof ConditionalExpressionTree choice && !isNumeric(path, choice)) {
            return name(type) + " " + types(new TreePath(path, choice.getTrueExpression())) + " "
                    + types(new TreePath(path, choice.getFalseExpression()));
        }
        if (path.getLeaf() instanceof ParenthesizedTree inner) {
            return types(new TreePath(path, inner.getExpression()));
        }
        return name(type);
    }

    private boolean isNumeric(TreePath path, ConditionalExpressionTree choice) {
        return trees.getTypeMirror(new TreePath(path, choice.getTrueExpression())).getKind().isPrimitive()
                || trees.getTypeMirror(new TreePath(path, choice.getFalseExpression())).getKind().isPrimitive();
    }

    private String name(TypeMirror type) {
        TypeKind kind = type.getKind();
        if (kind == TypeKind.NULL || kind == TypeKind.VOID || kind.isPrimitive()) {
            return kind.name().toLowerCase();
        }
        if (kind == TypeKind.PACKAGE || kind == TypeKind.NONE || kind == TypeKind.OTHER) {
            return "";
        }
        TypeMirror erased = task.getTypes().erasure(type);
        return erased instanceof ArrayType array ? name(array.getComponentType()) + "[]"
                : name((TypeElement) ((DeclaredType) erased).asElement());
    }

    /** A local class goes by its simple name, and an anonymous one by none. */
    private String name(TypeElement type) {
        for (Element each = type; each instanceof TypeElement around; each = each.getEnclosingElement()) {
            if (around.getNestingKind() == NestingKind.LOCAL || around.getNestingKind() == NestingKind.ANONYMOUS) {
                return "local:" + type.getSimpleName();
            }
        }
        return task.getElements().getBinaryName(type).toString();
    }

    private String target(TreePath path) {
        Element element = trees.getElement(path);
        if (path.getLeaf() instanceof NewClassTree creation && creation.getClassBody() != null) {
            return "anonymous";
        }
        boolean isCall = path.getLeaf() instanceof MethodInvocationTree || path.getLeaf() instanceof NewClassTree;
        if (isCall && element instanceof ExecutableElement method) {
            return name((TypeElement) method.getEnclosingElement()) + "." + method.getSimpleName()
                    + method.getParameters().stream().map(each -> name(each.asType()))
                            .collect(Collectors.joining(",", "(", ")"));
        }
        if (element instanceof VariableElement variable) {
            return variable.getEnclosingElement() instanceof TypeElement owner
                    ? name(owner) + "." + variable.getSimpleName() : "local";
        }
        return "";
    }

    /** Numbers as they are, a character or a boolean by its code, and a string by its code units. */
    private static String constant(TypeMirror type) {
        try {
            Object value = Class.forName("com.sun.tools.javac.code.Type").getMethod("constValue").invoke(type);
            if (value instanceof String text) {
                return "\"" + text.chars().mapToObj(Integer::toString).collect(Collectors.joining(" "));
            }
            if (value instanceof Float || value instanceof Double) {
                return Double.toHexString(((Number) value).doubleValue());
            }
            return value == null ? "" : value.toString();
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }
}
