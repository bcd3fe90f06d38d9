package tasseo.explorer.making;

import tasseo.explorer.model.Access;
import tasseo.explorer.model.Call;
import tasseo.explorer.model.Catalogue;
import tasseo.explorer.model.Form;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Members;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sequences that are known to make an object, by the object's class at run time.
 *
 * <p>They give what signatures cannot: objects whose constructor is picky or private, and objects
 * in a state that has reached new code.
 */
final class Pool {
    private static final int FIRST_RECIPES = 4;
    private static final int MAX_RECIPES = 48;
    private static final int MAX_STATEMENTS = 40;
    private static final int TRIES = 4;

    /** The object is the result of that statement. */
    record Recipe(Sequence sequence, int variable) {
        Type type() {
            return sequence.get(variable).call().result();
        }
    }

    private static final class Shelf {
        final List<Recipe> recipes = new ArrayList<>();
        final List<Class<?>> listedUnder = new ArrayList<>();
        int offers;
    }

    private final Catalogue catalogue;
    private final Dice dice;
    private final Map<String, Shelf> byClassName = new HashMap<>();
    private final Map<Class<?>, List<Shelf>> bySupertype = new HashMap<>();

    Pool(Catalogue catalogue, Dice dice) {
        this.catalogue = catalogue;
        this.dice = dice;
    }

    /** Keeps the variable's object if it is notable, or among the first of its class. */
    void offer(Trial trial, int variable, boolean isNotable) {
        Object value = trial.valueOf(variable);
        if (value == null || value.getClass().getClassLoader() == null) return;
        Form form = trial.execution.statement(variable).operation().form();
        if (form != null) return;
        Shelf shelf = byClassName.get(value.getClass().getName());
        if (shelf == null) byClassName.put(value.getClass().getName(), shelf = new Shelf());
        int offers = shelf.offers++;
        if (!isNotable && offers >= FIRST_RECIPES && Integer.bitCount(offers) > 2) return;
        Recipe recipe = narrowed(trial.recipe(variable), value);
        if (recipe.sequence.size() > MAX_STATEMENTS) return;
        if (shelf.recipes.size() < MAX_RECIPES) shelf.recipes.add(recipe);
        else shelf.recipes.set(dice.below(MAX_RECIPES), recipe);
        for (Class<?> each : Members.supertypes(recipe.type().raw())) {
            if (shelf.listedUnder.contains(each)) continue;
            shelf.listedUnder.add(each);
            bySupertype.computeIfAbsent(each, unused -> new ArrayList<>()).add(shelf);
        }
    }

    /** With a cast, if the object's class offers more than its declared type. */
    private Recipe narrowed(Recipe recipe, Object value) {
        Type declared = recipe.type();
        Type actual = catalogue.nameable(value, declared);
        boolean isOwn = actual != declared && !Access.isOfJdk(actual.raw());
        if (!isOwn) return recipe;
        Call cast = new Call(Form.CAST.operation(), List.of(declared), actual);
        Statement last = new Statement(cast, List.of(new Input.Variable(recipe.variable)));
        return new Recipe(recipe.sequence.plus(last), recipe.sequence.size());
    }

    /** Makes an object of that type in the trial, and gives its variable; or -1. */
    int make(Trial trial, Type wanted) {
        List<Shelf> shelves = bySupertype.get(wanted.raw());
        for (int tries = 0; shelves != null && tries < TRIES; tries++) {
            Shelf own = dice.chance(0.5) ? byClassName.get(wanted.raw().getName()) : null;
            List<Recipe> recipes =
                    (own != null && !own.recipes.isEmpty() ? own : dice.pick(shelves)).recipes;
            Recipe recipe = dice.pick(recipes);
            Recipe other = dice.pick(recipes);
            if (other.sequence.size() < recipe.sequence.size()) recipe = other;
            String home = recipe.sequence.home();
            if (recipe.type().isAssignableTo(wanted) && (home == null || home.equals(trial.home))) {
                int made = trial.splice(recipe.sequence)[recipe.variable];
                return made >= 0 && trial.valueOf(made) != null ? made : -1;
            }
        }
        return -1;
    }
}
