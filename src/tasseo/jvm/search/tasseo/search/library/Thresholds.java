package tasseo.search.library;

import tasseo.search.program.Variable;
import tasseo.search.task.Task;
import tasseo.search.value.Values;

import java.math.BigDecimal;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The round numbers at which the result seems to change, as a number or a length grows. */
final class Thresholds {
    /** With more boundaries than this between the results, no few thresholds explain them. */
    private static final int MOST = 4;

    private static final int[] STEPS = {1000, 100, 50, 10, 5};

    /** Between two neighbouring examples whose results are of different kinds. */
    private record Gap(double low, double high) {
        boolean holds(double number) {
            return low < number && number <= high;
        }
    }

    private final Task task;
    private final List<Integer> known;

    /**
     * @param known the numbers that the task suggests as thresholds already
     */
    Thresholds(Task task, List<Integer> known) {
        this.task = task;
        this.known = known;
    }

    /** For each measure along which the result changes only a few times, where it does. */
    List<List<Integer>> list() {
        List<List<Integer>> ladders = new ArrayList<>();
        for (ToDoubleFunction<Task.Example> measure : measures()) {
            List<Task.Example> sorted = new ArrayList<>(task.examples);
            sorted.sort(Comparator.comparingDouble(measure));
            List<Gap> gaps = new ArrayList<>();
            for (int i = 1; i < sorted.size(); i++) {
                Task.Example before = sorted.get(i - 1);
                Task.Example after = sorted.get(i);
                if (!Values.same(kindOf(before), kindOf(after)))
                    gaps.add(new Gap(measure.applyAsDouble(before), measure.applyAsDouble(after)));
            }
            if (gaps.size() <= Math.min(MOST, sorted.size() * 2 / 3)) ladders.add(numbersIn(gaps));
        }
        return ladders;
    }

    /** Each argument's value or length, or its hour and its month. */
    private List<ToDoubleFunction<Task.Example>> measures() {
        List<ToDoubleFunction<Task.Example>> measures = new ArrayList<>();
        for (Variable parameter : task.parameters) {
            if (parameter.type.isNumber()
                    || parameter.type.is(BigDecimal.class)
                    || parameter.type.element() != null)
                measures.add(
                        example ->
                                example.arguments()[parameter.slot] instanceof Number number
                                        ? number.doubleValue()
                                        : Values.sizeOf(example.arguments()[parameter.slot]));
            if (!parameter.type.is(TemporalAccessor.class)) continue;
            for (ChronoField field : List.of(ChronoField.HOUR_OF_DAY, ChronoField.MONTH_OF_YEAR))
                measures.add(
                        example ->
                                example.arguments()[parameter.slot] instanceof TemporalAccessor time
                                                && time.isSupported(field)
                                        ? time.get(field)
                                        : 0);
        }
        return measures;
    }

    /**
     * Texts that differ only in their numbers are of one kind. So are all amounts that are neither
     * simply the first argument nor a fixed fee.
     */
    private Object kindOf(Task.Example example) {
        Object result = example.returns();
        if (result instanceof BigDecimal) {
            if (Values.same(result, example.arguments()[0])) return true;
            long times =
                    task.examples.stream()
                            .filter(other -> Values.same(result, other.returns()))
                            .count();
            return times > 1 ? result : false;
        }
        return result instanceof String text ? text.replaceAll("\\d[\\d.,]*", "0") : result;
    }

    /** Evenly spaced, as the marks for grades are, or else the roundest in each gap. */
    private List<Integer> numbersIn(List<Gap> gaps) {
        for (int step : gaps.size() < 3 ? new int[0] : STEPS) {
            int second = (int) Math.floor(gaps.get(1).high / step) * step;
            List<Integer> even =
                    IntStream.range(0, gaps.size()).mapToObj(i -> second + (i - 1) * step).toList();
            if (IntStream.range(0, gaps.size()).allMatch(i -> gaps.get(i).holds(even.get(i))))
                return even;
        }
        return gaps.stream().map(this::roundestIn).toList();
    }

    private int roundestIn(Gap gap) {
        double low = gap.low;
        double high = gap.high;
        for (int number : known) {
            if (gap.holds(number)) return number;
        }
        for (int largest : new int[] {255, 65_535}) {
            if (low <= largest && largest < high && high < 2 * largest && low > largest / 4)
                return largest;
        }
        if (high - low == 1 && low > 100) return (int) (high % 10 == 0 ? high : low);
        for (int unit : new int[] {1_000_000_000, 1_000_000, 1000}) {
            if (gap.holds(unit)) return unit;
        }
        for (int step : STEPS) {
            double round = Math.floor(high / step) * step;
            if (round >= low) return (int) round;
        }
        return (int) high;
    }
}
