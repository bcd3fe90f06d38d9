package tasseo.explorer.contracts;

import tasseo.common.Json;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A method, or the objects of a class: the values to sample there, and the claims to test. */
final class Site {
    final int id;
    final Sampler sampler = new Sampler();
    List<Trial> trials = List.of();

    /** The stated ones among the trials. A site that has any is looked at on every visit. */
    List<Trial> stated = List.of();

    Formula[] columns;

    /** A letter for each column: integer, real, boolean or object. */
    String sorts;

    int conditions;
    int formulaCount;
    Formula[] oldPartsOfColumns;

    /** How many of its trials are not refuted. */
    int live;

    /** How many are refuted, at a visit that was not sampled. */
    int unexplained;

    /** Differs from site to site, and from one definition to the next. */
    long edition;

    boolean isUnderReview;

    /** About how many looks at it have shown nothing new. */
    int dullLooks;

    /** How often it has been visited since the statement of this number began. */
    int visits;

    long statement;

    /** A JVM meets few of a large program's sites, so each is read only at its first visit. */
    private String unread;

    Site(int id) {
        this.id = id;
        edition = (long) id << 32;
    }

    void define(String json) {
        unread = json;
        edition++;
        dullLooks /= 4;
        trials = List.of();
    }

    void refute(Trial trial, boolean isSampled) {
        if (!trial.isRefuted) {
            live--;
            unexplained++;
        }
        if (isSampled) unexplained--;
        trial.isRefuted = true;
        trial.isExplained = isSampled;
    }

    Site read() {
        if (unread == null) return this;
        Map<String, Object> json = Json.object(Json.parse(unread));
        unread = null;
        List<Formula> formulas = new ArrayList<>();
        for (List<Object> each : Json.<List<Object>>list(json.get("formulas"))) {
            formulas.add(new Formula(each, formulas));
        }
        formulaCount = formulas.size();
        columns =
                Json.<Number>list(json.get("columns")).stream()
                        .map(each -> formulas.get(each.intValue()))
                        .toArray(Formula[]::new);
        sorts = (String) json.get("sorts");
        conditions = ((Number) json.get("conditions")).intValue();
        trials =
                Json.list(json.get("trials")).stream()
                        .map(each -> new Trial(Json.object(each), formulas))
                        .toList();
        stated = trials.stream().filter(each -> each.isStated).toList();
        live = trials.size();
        unexplained = 0;
        oldPartsOfColumns = Formula.oldParts(columns);
        return this;
    }
}
