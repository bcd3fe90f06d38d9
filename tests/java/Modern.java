import module java.base;

// A compact source file, with the rest of what Java 22 to 25 added.
private int calls;
static final String GREETING = "case final" + 1;

@Target(ElementType.TYPE_USE)
@interface Marked { int value() default 0; }

sealed interface Shape {
    record Dot() implements Shape { }
    record Line<T>(T from, int length) implements Shape { }
    record Pair(Shape left, Shape right) implements Shape { }
}

class Base {
    final long n;
    Base(long n) { this.n = n; }
    class Part { Part(int size) { } }
}

class Positive extends Base {
    final int given;
    Positive(int n) {
        if (n < 0) throw new IllegalArgumentException("super(" + n);
        given = n;
        super(n);
        calls++;
    }
    Positive(String text) {
        int n = Integer.parseInt(text);
        this(n);
    }
    Positive() { /* ; */ this(1); }
}

class Piece extends Base.Part {
    Piece(Base whole) {
        Objects.requireNonNull(whole);
        whole.super(1);
    }
}

int count(String @Marked(1) @Marked2 ... words) { return words.length; }

@Target(ElementType.TYPE_USE)
@interface Marked2 { }

int measure(Shape shape, List<BigInteger> numbers) {
    for (var _ : numbers) calls++;
    try (var _ = new StringReader("")) {
        int _ = count();
    } catch (RuntimeException _) {
        numbers.forEach(_ -> calls--);
    }
    if (shape instanceof Shape.Pair(Shape.Line<?>(_, final int length), _) && -calls++ < 0) return length;
    return switch (shape) {
        case Shape.Pair(Shape.Dot _, _), Shape.Dot() when calls > 0 -> 0;
        case final Shape.Line<?> line -> line.length();
        case Shape.Dot _, Shape.Pair _ -> numbers.getFirst().intValue();
    };
}

void main() {
    IO.println(measure(new Shape.Dot(), List.of()) + GREETING + new Positive("1").n);
}
