package tasseo.explorer.making;

import tasseo.explorer.model.Access;
import tasseo.explorer.model.Call;
import tasseo.explorer.model.Catalogue;
import tasseo.explorer.model.Operation;
import tasseo.explorer.model.Operation.Kind;
import tasseo.explorer.model.Type;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Member;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The constructors, factories, constants and methods that give a value of some type. */
final class Producers {
    private static final Pattern UNQUALIFIED = Pattern.compile("(?<=^|[(,])(?=[A-Z])");

    /** An operation with the type arguments for one wanted type, which are chosen when needed. */
    final class Producer {
        final Operation operation;

        /** What each argument may be, as {@code jdk-values.txt} says; or null for anything. */
        final List<String> domains;

        private final Type wanted;
        private final Type theme;
        private Call call;
        private boolean isTried;

        Producer(Operation operation, List<String> domains, Type wanted, Type theme) {
            this.operation = operation;
            this.domains = domains;
            this.wanted = wanted;
            this.theme = theme;
        }

        /** Null if it cannot give the wanted type after all. */
        Call call() {
            if (!isTried) call = catalogue.instantiate(operation, wanted, theme);
            isTried = true;
            return call;
        }
    }

    /** By preference: the class's own, those of other classes, and those that need a receiver. */
    record Choice(List<Producer> own, List<Producer> others, List<Producer> indirect) {
        boolean isEmpty() {
            return own.isEmpty() && others.isEmpty() && indirect.isEmpty();
        }
    }

    private final Catalogue catalogue;
    private final Map<Class<?>, List<Operation>> byResult = new LinkedHashMap<>();
    private final Map<List<Type>, Choice> choices = new HashMap<>();
    private final Map<Operation, List<String>> domains = new HashMap<>();
    private Map<Operation, List<List<String>>> ofJdk;

    Producers(Catalogue catalogue) {
        this.catalogue = catalogue;
        for (Class<?> each : catalogue.classes()) {
            for (Operation operation : catalogue.operationsOf(each)) {
                byResult.computeIfAbsent(resultOf(operation), k -> new ArrayList<>())
                        .add(operation);
            }
        }
    }

    private static Class<?> resultOf(Operation operation) {
        Member member = operation.member();
        if (member instanceof java.lang.reflect.Method method) return method.getReturnType();
        if (member instanceof java.lang.reflect.Field field) {
            return operation.kind() == Kind.FIELD ? field.getType() : void.class;
        }
        return member.getDeclaringClass();
    }

    /** What the arguments of one of the JDK's operations may be; or null for anything. */
    List<String> domains(Operation operation) {
        return domains.get(operation);
    }

    Choice of(Type wanted, Type theme) {
        Choice choice = choices.get(List.of(wanted, theme));
        if (choice != null) return choice;
        choice = new Choice(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        Class<?> raw = wanted.raw();
        for (var entry : byResult.entrySet()) {
            if (!raw.isAssignableFrom(entry.getKey())) continue;
            for (Operation each : entry.getValue()) {
                boolean isOwn = entry.getKey() == raw && !Access.isOfJdk(raw);
                (each.hasReceiver() ? choice.indirect : isOwn ? choice.own : choice.others)
                        .add(new Producer(each, null, wanted, theme));
            }
        }
        if (!catalogue.declares(raw)) addOutside(wanted, theme, choice);
        choices.put(List.of(wanted, theme), choice);
        return choice;
    }

    private void addOutside(Type wanted, Type theme, Choice choice) {
        Class<?> raw = wanted.raw();
        boolean isOfJdk = Access.isOfJdk(raw);
        List<Class<?>> holders = new ArrayList<>(List.of(raw));
        if (!isOfJdk) holders.addAll(List.of(raw.getClasses())); // its builder, say
        if (isOfJdk && raw.isAssignableFrom(RuntimeException.class) && !raw.isInterface()) {
            holders.addAll(List.of(IllegalStateException.class, java.io.IOException.class));
        }
        for (Class<?> holder : holders) {
            for (Operation each : catalogue.operationsOf(holder)) {
                if (!raw.isAssignableFrom(resultOf(each)) || isOfJdk && !isHarmless(each)) continue;
                (each.hasReceiver() && holder == raw ? choice.indirect : choice.own)
                        .add(new Producer(each, null, wanted, theme));
            }
        }
        if (!isOfJdk) return;
        for (var entry : ofJdk().entrySet()) {
            if (!raw.isAssignableFrom(resultOf(entry.getKey()))) continue;
            for (List<String> each : entry.getValue()) {
                // A class such as Locale has many constants, which must not crowd these out.
                Producer producer = new Producer(entry.getKey(), each, wanted, theme);
                choice.own.addAll(List.of(producer, producer, producer));
            }
        }
    }

    private static boolean isHarmless(Operation operation) {
        Class<?> owner = operation.member().getDeclaringClass();
        if (operation.kind() == Kind.FIELD) {
            return !operation.hasReceiver() && owner != java.io.FileDescriptor.class;
        }
        return operation.kind() == Kind.CONSTRUCTOR && Throwable.class.isAssignableFrom(owner);
    }

    private Map<Operation, List<List<String>>> ofJdk() {
        if (ofJdk != null) return ofJdk;
        ofJdk = new LinkedHashMap<>();
        try (InputStream table = Producers.class.getResourceAsStream("jdk-values.txt")) {
            for (String line :
                    new String(table.readAllBytes(), StandardCharsets.UTF_8).split("\\R")) {
                if (line.isEmpty() || line.startsWith("#")) continue;
                List<String> words = List.of(line.split(" "));
                String name = UNQUALIFIED.matcher(words.get(0)).replaceAll("java.lang.");
                Operation operation = catalogue.operation(name);
                if (operation == null) continue; // its module is not in this JDK
                List<String> allowed = words.subList(1, words.size());
                ofJdk.computeIfAbsent(operation, unused -> new ArrayList<>()).add(allowed);
                domains.putIfAbsent(operation, allowed);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return ofJdk;
    }
}
