package tasseo.search.source;

import tasseo.search.program.Member;
import tasseo.search.program.Node;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Procedure;
import tasseo.search.program.Snippet;
import tasseo.search.value.Imports;
import tasseo.search.value.Type;
import tasseo.search.value.TypeNames;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Writes a snippet's code around its arguments. */
final class SnippetPrinter {
    /** The packages whose classes a snippet may name, besides those of a signature. */
    private static final List<String> PACKAGES =
            List.of(
                    "",
                    "java.util.stream.",
                    "java.util.function.",
                    "java.time.format.",
                    "java.time.temporal.",
                    "java.text.",
                    "java.nio.",
                    "java.nio.charset.",
                    "java.net.");

    private static final List<String> OPENERS = List.of("", "(", "[", ",", "{");
    private static final List<String> CLOSERS = List.of("", ")", "]", ",", "}");

    private final ExpressionPrinter expressions;
    private final Names names;
    private final Imports imports;

    SnippetPrinter(ExpressionPrinter expressions, Names names, Imports imports) {
        this.expressions = expressions;
        this.names = names;
        this.imports = imports;
    }

    /** That of the weakest operator outside all brackets. */
    static int precedenceOf(Snippet snippet) {
        if (snippet instanceof Procedure) return ExpressionPrinter.PRIMARY;
        StringBuilder outside = new StringBuilder();
        int depth = 0;
        for (String token : snippet.tokens()) {
            if (")]}".contains(token)) depth--;
            if (depth == 0) outside.append(token.length() > 2 ? "x" : token);
            if ("([{".contains(token)) depth++;
        }
        int weakest =
                outside.toString().matches("([-!~]|\\(\\) ).*")
                        ? ExpressionPrinter.UNARY
                        : ExpressionPrinter.PRIMARY;
        for (String word : outside.toString().split(" "))
            weakest = Math.min(weakest, precedenceOf(word));
        return weakest;
    }

    private static int precedenceOf(String symbol) {
        if (symbol.equals("?")) return ExpressionPrinter.CHOICE;
        Sign sign = Sign.named(symbol.replace(">>>", ">>").replace('>', '<'));
        return sign == null ? ExpressionPrinter.PRIMARY : sign.precedence;
    }

    String write(Node call) {
        List<String> tokens = ((Snippet) call.component).tokens();
        Map<String, String> renamed = lambdaParameters(call.component.name);
        StringBuilder code = new StringBuilder();
        String before = "";
        for (int i = 0; i < tokens.size(); i++) {
            String token = tokens.get(i);
            if (token.startsWith("$")) {
                Node argument = call.parts[Integer.parseInt(token.substring(1))];
                code.append(
                        argument(
                                argument,
                                before,
                                String.join("", tokens.subList(i + 1, tokens.size())),
                                code));
            } else if (before.equals(".") || before.equals("::")) code.append(token);
            else
                code.append(
                        token.matches("[A-Z]\\w+")
                                ? className(token, imports)
                                : renamed.getOrDefault(token, token));
            if (!token.isBlank()) before = token;
        }
        return code.toString();
    }

    private String argument(Node argument, String before, String rest, CharSequence written) {
        if (argument.kind == Node.Kind.LAMBDA) {
            // javac infers nothing for a comparator from the call that is chained to it.
            return lambda(
                    argument,
                    rest.startsWith(").")
                            && written.toString().matches(".*Comparator\\.comparing\\w*\\("));
        }
        String after = rest.isEmpty() ? "" : rest.substring(0, 1);
        if (after.equals(".") || after.equals("[") || after.equals(":"))
            return expressions.receiver(argument);
        if (OPENERS.contains(before) && CLOSERS.contains(after)) return expressions.of(argument);
        return expressions.within(argument, ExpressionPrinter.UNARY);
    }

    private String lambda(Node lambda, boolean typed) {
        Node value = lambda.expression();
        Type type = lambda.variable.type.boxed();
        if (value.component instanceof Member member
                && member.takesReceiver
                && !member.isField()
                && value.parts.length == 1
                && value.receiver().reads(lambda.variable)
                && type.arguments.isEmpty()
                && Arrays.stream(type.raw.getMethods())
                                .filter(method -> method.getName().equals(member.name))
                                .count()
                        == 1) {
            return imports.nameOf(type) + "::" + member.name;
        }
        String name = names.of(lambda.variable);
        return (typed ? "(" + imports.nameOf(type) + " " + name + ")" : name)
                + " -> "
                + expressions.of(value);
    }

    /** New names for those of the code's own lambda parameters that the method has already. */
    private Map<String, String> lambdaParameters(String code) {
        Map<String, String> renamed = new HashMap<>();
        for (MatchResult lambda :
                Pattern.compile("(\\w+|\\([\\w, ]+\\)) ->").matcher(code).results().toList()) {
            for (String name : lambda.group(1).split("\\W+")) {
                if (!name.isEmpty()) renamed.put(name, names.unused(name));
            }
        }
        return renamed;
    }

    static String className(String simple, Imports imports) {
        TypeNames jdk = new TypeNames(null);
        for (String home : PACKAGES) {
            Class<?> found = jdk.find(home + simple);
            if (found != null) return imports.nameOf(found);
        }
        return simple;
    }
}
