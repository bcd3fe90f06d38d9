package tasseo.search;

import static tasseo.search.Units.expect;

import tasseo.search.program.Editor;
import tasseo.search.program.Interpreter;
import tasseo.search.program.Node;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Variable;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

public final class ProgramTest {
    private final Fixture two = new Fixture("int f(int a; int b)", "1, 2 -> 3");
    private final Node a = two.parameter(0);
    private final Node b = two.parameter(1);

    private Object run(Node body, Object... arguments) {
        return new Interpreter().run(body, arguments, 100);
    }

    public void intArithmeticOverflowsAndFailsAsJavaDoes() {
        expect(Integer.MIN_VALUE, run(Node.exit(Sign.PLUS.of(a, b)), Integer.MAX_VALUE, 1));
        expect(Values.FAILURE, run(Node.exit(Sign.OVER.of(a, b)), 1, 0));
    }

    public void anEndlessLoopRunsOutOfTurns() {
        expect(Values.FAILURE, run(Node.repeat(Sign.LESS.of(a, b), Node.NOTHING), 1, 2));
    }

    public void aRoutineIsLoweredToStatements() {
        Variable sum = new Variable(Type.INT, "sum");
        Node routine =
                Node.routine(
                        sum.read(),
                        Node.declare(sum, a),
                        Node.assign(sum, Sign.PLUS.of(sum.read(), b)));
        expect(
                "int sum = a; sum += b; return sum * a;",
                two.print(Node.exit(Sign.TIMES.of(routine, a))));
    }

    public void parenthesesAreWrittenOnlyWhereNeeded() {
        expect(
                "return a - (a - b) - a * b;",
                two.print(
                        Node.exit(
                                Sign.MINUS.of(
                                        Sign.MINUS.of(a, Sign.MINUS.of(a, b)),
                                        Sign.TIMES.of(a, b)))));
    }

    public void deadCodeAndAMissingReturnAreIllFormed() {
        Editor editor = two.task.editor();
        expect(true, editor.isWellFormed(Node.block(Node.exit(a))));
        expect(false, editor.isWellFormed(Node.block(Node.exit(a), Node.exit(b))));
        expect(false, editor.isWellFormed(Node.block(Node.when(Sign.LESS.of(a, b), Node.exit(a)))));
    }
}
