package shop;

import java.util.Map;

/** A framework sets its fields, so an object that `new` has made is not ready. */
public class Wired {
    public @interface Injected {}

    /** Whoever makes one is meant to fill it in. */
    public static class Form {
        private String name;

        public String getName() { return name; }

        public void setName(String name) { this.name = name; }
    }

    public static class Greeter {
        public int width(Form form) { return form.getName().length(); }
    }

    @Injected private Map<String, Integer> stock;
    private int visits;

    public boolean has(String item) { return stock.containsKey(item); }

    public int perVisit() { return 60 / visits; } //: crash ArithmeticException
}
