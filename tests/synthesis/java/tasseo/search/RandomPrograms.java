package tasseo.search;

import tasseo.common.Javac;
import tasseo.common.Json;
import tasseo.search.library.Library;
import tasseo.search.local.HillClimber;
import tasseo.search.local.Mutator;
import tasseo.search.local.ProgramGenerator;
import tasseo.search.local.SketchFiller;
import tasseo.search.program.AllowList;
import tasseo.search.program.Editor;
import tasseo.search.program.Interpreter;
import tasseo.search.program.Lowering;
import tasseo.search.program.Member;
import tasseo.search.program.Node;
import tasseo.search.program.Syntax;
import tasseo.search.source.MethodPrinter;
import tasseo.search.task.Evaluator;
import tasseo.search.task.Task;
import tasseo.search.util.Weighted;
import tasseo.search.value.Copies;
import tasseo.search.value.Literals;
import tasseo.search.value.Values;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs seeded random programs in the interpreter and as compiled source, and prints what differs.
 */
public final class RandomPrograms {
    private static final int PROGRAMS = 150;
    private static final int TURNS = 500;
    private static final int PATIENT_SECONDS = 10;

    private RandomPrograms() {}

    public static void main(String[] tasks) throws Exception {
        int compared = 0;
        for (String json : tasks) compared += compare(new Task(Json.object(Json.parse(json))));
        System.out.println("compared " + compared);
    }

    private static int compare(Task task) throws Exception {
        Library library = new Library(task, "", Map.of(), List.of());
        List<Node> programs = draw(library, new Random(Long.getLong("seed", 1)));
        List<String> methods = new ArrayList<>();
        for (Node program : programs) {
            methods.add(
                    new MethodPrinter(library, program)
                            .method()
                            .replace(" f(", " f" + methods.size() + "("));
        }
        String source =
                "import java.util.*; import java.math.*; public class Solution {\n"
                        + String.join("", methods)
                        + "}";
        Class<?> compiled;
        try {
            compiled = task.compile("Solution", source);
        } catch (Javac.Rejection rejection) {
            int at = (int) rejection.position;
            System.out.println(
                    rejection.getMessage()
                            + "\n"
                            + source.substring(
                                    source.lastIndexOf('\n', at), source.indexOf('\n', at)));
            return 0;
        }
        int compared = 0;
        for (Method method : compiled.getDeclaredMethods()) {
            int index = Integer.parseInt(method.getName().substring(1));
            for (Task.Example example : task.examples) {
                Interpreter interpreter = new Interpreter();
                Evaluator.Outcome ours =
                        Evaluator.run(
                                interpreter, programs.get(index), example.arguments(), TURNS, true);
                // Past its limits the interpreter gives up where Java would go on.
                boolean mayBeLimited =
                        programs.get(index)
                                .has(
                                        node ->
                                                node.kind == Node.Kind.CALL
                                                        && (node.calls("new[]")
                                                                || node.component
                                                                                instanceof
                                                                                Member member
                                                                        && AllowList
                                                                                .allocatesByArgument(
                                                                                        member.target)));
                if (interpreter.ranOutOfTurns()
                        || ours.returned() == Values.FAILURE && mayBeLimited) {
                    continue;
                }
                Evaluator.Outcome theirs = invoke(method, Copies.ofEach(example.arguments()));
                compared++;
                if (!exact(ours).equals(exact(theirs))) {
                    System.out.println(
                            methods.get(index)
                                    + Literals.text(example.arguments())
                                    + ": "
                                    + exact(ours)
                                    + " but javac "
                                    + exact(theirs));
                    break;
                }
            }
        }
        return compared;
    }

    private static List<Node> draw(Library library, Random random) {
        ProgramGenerator generator = new ProgramGenerator(library, random);
        Weighted<Syntax> sketches = HillClimber.sketches(List.of());
        Editor editor = library.task.editor();
        Mutator mutator = new Mutator(editor);
        List<Node> programs = new ArrayList<>();
        while (programs.size() < PROGRAMS) {
            Node program = SketchFiller.fill(sketches.draw(random), generator, 0);
            for (int i = 0; program != null && i < 8; i++) {
                Node edited = mutator.mutate(program, generator);
                if (edited != null
                        && edited.size() > program.size()
                        && editor.isWellFormed(edited)) {
                    program = edited;
                }
            }
            if (program != null && editor.isWellFormed(program)) {
                programs.add(Lowering.lower(program, library.task.parameters));
            }
        }
        return programs;
    }

    private static Evaluator.Outcome invoke(Method method, Object[] arguments)
            throws InterruptedException {
        FutureTask<Object> call = new FutureTask<>(() -> method.invoke(null, arguments));
        Thread thread = new Thread(call);
        thread.setDaemon(true);
        thread.start();
        try {
            return new Evaluator.Outcome(call.get(PATIENT_SECONDS, TimeUnit.SECONDS), arguments);
        } catch (ExecutionException thrown) {
            return new Evaluator.Outcome(Values.FAILURE, arguments);
        } catch (TimeoutException endless) {
            return new Evaluator.Outcome("does not end", new Object[0]);
        }
    }

    /** Every digit counts here, so the comparison is of text. */
    private static String exact(Evaluator.Outcome outcome) {
        if (outcome.returned() == Values.FAILURE) return "throws";
        return Literals.text(outcome.returned()) + " " + Literals.text(outcome.arguments());
    }
}
