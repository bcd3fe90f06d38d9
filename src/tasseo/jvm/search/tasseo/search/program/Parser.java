package tasseo.search.program;

import tasseo.search.program.Syntax.Form;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses the part of Java that the engine can run. Anything else is an IllegalArgumentException.
 */
public final class Parser {
    private static final Pattern TOKEN =
            Pattern.compile(
                    "<[A-Z]\\w\\w+(?<!Integer|String)>|\"(?:[^\"\\\\]|\\\\.)*\"|'(?:[^'\\\\]|\\\\.)'|\\d+\\.\\d+|\\w+|&&|\\|\\||\\+\\+|--|<<|>>|[-+*/%^&|<>=!]=|\\S");
    private static final Set<String> PRIMITIVES =
            Set.of("boolean", "char", "byte", "short", "int", "long", "float", "double");
    private static final Syntax ONE = new Syntax(Form.WORD, "1");
    private static final Syntax EMPTY = new Syntax(Form.BLOCK, "");

    private final List<String> tokens = new ArrayList<>();
    private int at;

    public Parser(String code) {
        for (Matcher token = TOKEN.matcher(code); token.find(); ) tokens.add(token.group());
    }

    public Syntax body() {
        List<Syntax> statements = new ArrayList<>();
        while (at < tokens.size() && !peek().equals("}")) statements.add(statement());
        return new Syntax(Form.BLOCK, "", statements);
    }

    private Syntax statement() {
        if (take("<Stmt>")) return new Syntax(Form.WORD, "<Stmt>");
        if (take("{")) return then(body(), "}");
        if (take("break")) return then(new Syntax(Form.BREAK, ""), ";");
        if (take("return")) {
            return then(
                    peek().equals(";")
                            ? new Syntax(Form.RETURN, "")
                            : new Syntax(Form.RETURN, "", expression()),
                    ";");
        }
        if (take("while")) return new Syntax(Form.WHILE, "", parenthesised(), statement());
        if (take("if")) {
            return new Syntax(
                    Form.IF, "", parenthesised(), statement(), take("else") ? statement() : EMPTY);
        }
        if (!take("for")) return then(simpleStatement(), ";");
        expect("(");
        Syntax start = peek().equals(";") ? EMPTY : simpleStatement();
        if (start.form() == Form.DECLARE && take(":")) {
            return new Syntax(
                    Form.EACH, start.text(), start.part(0), then(expression(), ")"), statement());
        }
        expect(";");
        Syntax condition = then(expression(), ";");
        return new Syntax(
                Form.FOR,
                "",
                start,
                condition,
                then(peek().equals(")") ? EMPTY : simpleStatement(), ")"),
                statement());
    }

    private Syntax simpleStatement() {
        int start = at;
        String type = type();
        if (type != null && Character.isLetter(peek().charAt(0))) {
            Syntax name = new Syntax(Form.WORD, next());
            return take("=")
                    ? new Syntax(Form.DECLARE, type, name, expression())
                    : new Syntax(Form.DECLARE, type, name);
        }
        at = start;
        String prefix = peek().equals("++") || peek().equals("--") ? next() : null;
        Syntax place = expression();
        if (prefix == null && !peek().matches("\\+\\+|--|[-+*/%^&|]?=")) return place;
        String sign = prefix != null ? prefix : next();
        if (sign.equals("=")) return new Syntax(Form.ASSIGN, "", place, expression());
        Syntax change = sign.endsWith("=") ? expression() : ONE;
        return new Syntax(
                Form.ASSIGN,
                "",
                place,
                new Syntax(Form.BINARY, sign.substring(0, 1), place, change));
    }

    /** The text of the type that starts here, or null. */
    private String type() {
        String word = peek();
        boolean named =
                Character.isUpperCase(word.charAt(0))
                        || word.equals("<Class>")
                        || word.equals("<Type>");
        if (!named && !PRIMITIVES.contains(word)) return null;
        StringBuilder type = new StringBuilder(next());
        for (int depth = 0; peek().equals("<") || depth > 0; ) {
            String token = next();
            depth += token.equals("<") ? 1 : token.startsWith(">") ? -token.length() : 0;
            type.append(token);
        }
        while (peek().equals("[") && tokens.get(at + 1).equals("]")) {
            type.append(next()).append(next());
        }
        return type.toString();
    }

    Syntax expression() {
        Syntax condition = binary(0);
        return take("?")
                ? new Syntax(Form.CHOICE, "", condition, then(expression(), ":"), expression())
                : condition;
    }

    private Syntax binary(int weakest) {
        Syntax left = unary();
        while (precedence(peek()) > weakest) {
            String symbol = next();
            left = new Syntax(Form.BINARY, symbol, left, binary(precedence(symbol)));
        }
        return left;
    }

    private static int precedence(String symbol) {
        boolean orders = symbol.equals(">") || symbol.equals(">=") || symbol.equals("<IneqOp>");
        Operator.Sign sign = orders ? Operator.Sign.LESS : Operator.Sign.named(symbol);
        return sign == null || sign.precedence >= Operator.Sign.NOT.precedence
                ? 0
                : sign.precedence;
    }

    private Syntax unary() {
        if (take("!")) return new Syntax(Form.UNARY, "!", unary());
        if (take("-")) {
            return Character.isDigit(peek().charAt(0))
                    ? new Syntax(Form.WORD, "-" + next())
                    : new Syntax(Form.UNARY, "negate", unary());
        }
        if (peek().equals("(")
                && at + 1 < tokens.size()
                && PRIMITIVES.contains(tokens.get(at + 1))) {
            next();
            return new Syntax(Form.CAST, then(type(), ")"), unary());
        }
        Syntax value = primary();
        while (peek().equals(".") || peek().equals("[")) {
            if (take("[")) {
                value = new Syntax(Form.INDEX, "", value, then(expression(), "]"));
            } else {
                next();
                String name = next();
                value =
                        take("(")
                                ? new Syntax(Form.CALL, name, listUntil(")", value))
                                : new Syntax(Form.FIELD, name, value);
            }
        }
        return value;
    }

    private Syntax primary() {
        if (peek().equals("(")) return parenthesised();
        if (take("new")) {
            String type = type();
            if (type == null) throw new IllegalArgumentException("no type after new");
            if (take("{")) return new Syntax(Form.ARRAY_OF, type, listUntil("}"));
            if (take("[")) return new Syntax(Form.NEW_ARRAY, type + "[]", then(expression(), "]"));
            expect("(");
            return new Syntax(Form.NEW, type, listUntil(")"));
        }
        String word = next();
        if (word.length() == 1 && !Character.isLetterOrDigit(word.charAt(0))) {
            throw new IllegalArgumentException(word);
        }
        if (take("(")) {
            return new Syntax(Form.CALL, word, listUntil(")", new Syntax(Form.WORD, "<Class>")));
        }
        return new Syntax(Form.WORD, word);
    }

    private List<Syntax> listUntil(String end, Syntax... first) {
        List<Syntax> items = new ArrayList<>(List.of(first));
        while (!take(end)) {
            items.add(expression());
            take(",");
        }
        return items;
    }

    private Syntax parenthesised() {
        expect("(");
        return then(expression(), ")");
    }

    private <T> T then(T parsed, String end) {
        expect(end);
        return parsed;
    }

    private void expect(String token) {
        if (!take(token)) throw new IllegalArgumentException("expected " + token + " in " + tokens);
    }

    private boolean take(String token) {
        if (!peek().equals(token)) return false;
        at++;
        return true;
    }

    private String peek() {
        return at < tokens.size() ? tokens.get(at) : "\0";
    }

    private String next() {
        if (at == tokens.size()) throw new IllegalArgumentException("unfinished: " + tokens);
        return tokens.get(at++);
    }
}
