package tasseo.testgen;

import java.util.List;
import tasseo.common.Json;

/** A value or a call, as a tree. In JSON it is a list of its kind, its text and its items. */
record Datum(String kind, String text, List<Datum> items) {
    static Datum of(String kind, Object text, Datum... items) {
        return new Datum(kind, String.valueOf(text), List.of(items));
    }

    static Datum fromJson(Object json) {
        List<Object> parts = Json.list(json);
        List<Datum> items = Json.list(parts.get(2)).stream().map(Datum::fromJson).toList();
        return new Datum((String) parts.get(0), (String) parts.get(1), items);
    }

    List<Object> toJson() {
        return List.of(kind, text, items.stream().map(Datum::toJson).toList());
    }
}
