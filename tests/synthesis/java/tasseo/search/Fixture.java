package tasseo.search;

import tasseo.common.Json;
import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Scope;
import tasseo.search.library.Library;
import tasseo.search.program.Lowering;
import tasseo.search.program.Node;
import tasseo.search.source.MethodPrinter;
import tasseo.search.task.Task;
import tasseo.search.util.Budget;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** A small task, with the engine's parts set up for it. */
final class Fixture {
    final Task task;
    final Library library;
    final Scope scope;

    /**
     * The signature is {@code RESULT name(TYPE a; TYPE b)}, and an example is {@code JSON, JSON ->
     * JSON}.
     */
    Fixture(String signature, String... examples) {
        String[] header = signature.split(" (?=\\w+\\()|[()]");
        List<List<String>> parameters = new ArrayList<>();
        for (String parameter : header[2].split("; "))
            parameters.add(List.of(parameter.split(" (?=\\w+$)")));
        List<Object> cases = new ArrayList<>();
        for (String example : examples)
            cases.add(
                    Json.parse(
                            "{\"args\": ["
                                    + example.replace('\'', '"').replace(" -> ", "], \"returns\": ")
                                    + "}"));
        task =
                new Task(
                        Json.of("returns", header[0])
                                .and("name", header[1])
                                .and("parameters", parameters)
                                .and("examples", cases));
        library = new Library(task, task.name, Map.of(), List.of());
        scope = Scope.entry(library, List.of());
    }

    Node parameter(int index) {
        return task.parameters.get(index).read();
    }

    Bank bank(long work) {
        return new Bank(library, scope, new Budget(work));
    }

    Goal goal() {
        BitSet rows = new BitSet();
        rows.set(0, scope.rows());
        return Goal.of(task.result, scope.rows(), rows, row -> task.examples.get(row).returns());
    }

    /**
     * The cheapest expression that deduction finds from a small bank, as statements on one line.
     */
    String deduce() {
        return print(
                Node.exit(
                        new Solver(bank(1_000_000))
                                .solve(goal(), new Budget(5_000_000))
                                .get(0)
                                .node()));
    }

    String print(Node body) {
        String method = new MethodPrinter(library, Lowering.lower(body, task.parameters)).method();
        return method.substring(method.indexOf('{') + 1, method.lastIndexOf('}'))
                .strip()
                .replaceAll("\\s*\\n\\s*", " ");
    }
}
