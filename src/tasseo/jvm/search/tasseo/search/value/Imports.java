package tasseo.search.value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Spells types in one source file, and remembers what the file must import. */
public final class Imports {
    private final Map<String, Class<?>> owners = new HashMap<>();
    private final Set<String> imported = new TreeSet<>();

    public String nameOf(Type type) {
        if (type.isArray()) return nameOf(type.element()) + "[]";
        if (type.arguments.isEmpty()) return nameOf(type.raw);
        List<String> arguments = new ArrayList<>();
        for (Type argument : type.arguments) arguments.add(nameOf(argument));
        return nameOf(type.raw) + "<" + String.join(", ", arguments) + ">";
    }

    public String nameOf(Class<?> raw) {
        if (raw.isArray()) return nameOf(raw.getComponentType()) + "[]";
        if (raw.isMemberClass()) return nameOf(raw.getEnclosingClass()) + "." + raw.getSimpleName();
        Class<?> owner = owners.putIfAbsent(raw.getSimpleName(), raw);
        if (owner != null && owner != raw) return raw.getName();
        String home = raw.getPackageName();
        if (!home.isEmpty() && !home.equals("java.lang")) imported.add(raw.getName());
        return raw.getSimpleName();
    }

    public void add(String name) {
        imported.add(name);
    }

    /** The import declarations, and a blank line after them if there are any. */
    public String declarations() {
        StringBuilder text = new StringBuilder();
        for (String name : imported) text.append("import ").append(name).append(";\n");
        return imported.isEmpty() ? "" : text + "\n";
    }
}
