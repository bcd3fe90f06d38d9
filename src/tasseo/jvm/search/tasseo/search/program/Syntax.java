package tasseo.search.program;

import java.util.List;

/** Parsed Java that has no types yet: a line of the component table, or a sketch with holes. */
public record Syntax(Form form, String text, List<Syntax> parts) {
    /** Each form, with what its text and parts are. */
    public enum Form {
        /** A variable, class, literal or hole. */
        WORD,
        /** Operator; operands. */
        UNARY,
        BINARY,
        CHOICE,
        /** Type; operands. */
        CAST,
        NEW,
        NEW_ARRAY,
        ARRAY_OF,
        /** Name; the receiver or class, then the arguments. */
        CALL,
        FIELD,
        INDEX,
        /** Place and value. A compound assignment is spelled out. */
        ASSIGN,
        /** Type; name, and the value if there is one. */
        DECLARE,
        /** Type; name, source, body. */
        EACH,
        /** Start, condition, step, body. */
        FOR,
        BLOCK,
        IF,
        WHILE,
        RETURN,
        BREAK
    }

    Syntax(Form form, String text, Syntax... parts) {
        this(form, text, List.of(parts));
    }

    public Syntax part(int index) {
        return parts.get(index);
    }

    /** Whether this is the name of a class, as the receiver of a static member. */
    public boolean namesClass() {
        return form == Form.WORD
                && (text.equals("<Class>") || Character.isUpperCase(text.charAt(0)));
    }

    /** The value of a literal, or null if this is no literal. */
    public Object literal() {
        if (form != Form.WORD) return null;
        if (text.equals("true") || text.equals("false")) return Boolean.valueOf(text);
        if (text.startsWith("\"")) return text.substring(1, text.length() - 1).translateEscapes();
        if (text.startsWith("'")) {
            return text.substring(1, text.length() - 1).translateEscapes().charAt(0);
        }
        if (!Character.isDigit(text.charAt(text.startsWith("-") ? 1 : 0))) return null;
        if (text.endsWith("L")) return Long.valueOf(text.substring(0, text.length() - 1));
        return text.contains(".") ? (Object) Double.valueOf(text) : (Object) Integer.valueOf(text);
    }
}
