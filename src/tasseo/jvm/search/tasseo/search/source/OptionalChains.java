package tasseo.search.source;

import tasseo.search.program.Node;
import tasseo.search.program.Node.Kind;
import tasseo.search.program.Snippet;
import tasseo.search.program.Variable;
import tasseo.search.value.Optionals;
import tasseo.search.value.Type;

import java.util.Optional;
import java.util.function.Function;

/** Writes a test of an optional, and the use of what it holds, as a call of {@code map}. */
final class OptionalChains {
    private OptionalChains() {}

    /** The better form of a method's whole body, or null. */
    static Node chain(Node body) {
        if (body.kind != Kind.BLOCK || body.parts.length == 0) return null;
        Node last = body.last();
        if (last.kind != Kind.RETURN || last.parts.length == 0) return null;
        Node choice = last.expression();
        if (body.parts.length == 1 && choice.kind == Kind.CHOICE)
            return chain(choice.condition(), choice.then(), choice.otherwise());
        Node early = body.parts.length == 2 ? Simplifier.valueReturnedIf(body.first()) : null;
        return early == null ? null : chain(body.first().condition(), early, choice);
    }

    private static Node chain(Node test, Node then, Node otherwise) {
        boolean isPresent = test.calls("isPresent");
        if (!isPresent && !test.calls("isEmpty")) return null;
        Node optional = test.receiver();
        if (optional.kind != Kind.READ || optional.type.raw != Optional.class) return null;
        Variable content = new Variable(Optionals.contentOf(optional.type), null);
        Node used =
                (isPresent ? then : otherwise)
                        .rewrite(node -> unwraps(node, optional) ? content.read() : node);
        Node fallback = isPresent ? otherwise : then;
        if (!used.mentions(content) || used.mentions(optional.variable)) return null;
        boolean wraps = used.calls("Optional.ofNullable($0)") || used.calls("Optional.of($0)");
        if (wraps && fallback.calls("Optional.empty()"))
            return Node.block(Node.exit(map(optional, content, used.operand())));
        if (!fallback.isLeaf() || used.isLeaf()) return null;
        return Node.block(
                Node.exit(
                        Snippet.call(
                                "$0.orElse($1)",
                                used.type,
                                OptionalChains::orElse,
                                map(optional, content, used),
                                fallback)));
    }

    private static Object orElse(Object[] given) {
        Object held = Optionals.unwrap(given[0]);
        return held == null ? given[1] : held;
    }

    private static boolean unwraps(Node node, Node optional) {
        return (node.calls("get") || node.calls("orElseThrow") || node.calls("$0.orElse(null)"))
                && node.parts.length == 1
                && node.receiver().equals(optional);
    }

    @SuppressWarnings("unchecked")
    private static Node map(Node optional, Variable content, Node value) {
        return Snippet.call(
                "$0.map($1)",
                Type.of(Optional.class, value.type),
                given -> ((Optional<?>) given[0]).map((Function<Object, Object>) given[1]),
                optional,
                Node.lambda(content, value));
    }
}
