package tasseo.search.program;

import tasseo.search.value.Copies;
import tasseo.search.value.Values;

/**
 * A change seen as a value: what an argument becomes when a component changes a copy of it. This
 * lets {@code Collections.sort} take part in expressions.
 */
public final class Update extends Component {
    public final Component change;

    public Update(Component change) {
        super(change.name, change.parameters[change.changes], change.parameters);
        this.change = change;
    }

    Node subject(Node call) {
        return call.parts[change.changes];
    }

    @Override
    public Object apply(Object[] arguments) {
        Object subject = arguments[change.changes];
        if (subject == null) return Values.FAILURE;
        boolean distrusted = change instanceof Member member && member.distrusted;
        Object[] given = distrusted ? Copies.ofEach(arguments) : arguments.clone();
        if (!distrusted) given[change.changes] = Copies.of(subject);
        return change.apply(given) == Values.FAILURE ? Values.FAILURE : given[change.changes];
    }

    @Override
    public int effort() {
        return change.effort() + 150;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Update that && change.equals(that.change);
    }

    @Override
    public int hashCode() {
        return super.hashCode();
    }
}
