import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.tools.ExecFileLoader;

import java.io.File;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipFile;

/**
 * JaCoCo's branch counts for top-level classes, with those inside them. The arguments are a jar, a
 * class or a package, and files of data. It prints the class, covered and all for each file.
 */
public final class Measure {
    public static void main(String[] arguments) throws Exception {
        for (int at = 2; at < arguments.length; at++) {
            ExecFileLoader data = new ExecFileLoader();
            if (new File(arguments[at]).exists()) data.load(new File(arguments[at]));
            CoverageBuilder coverage = new CoverageBuilder();
            Analyzer analyzer = new Analyzer(data.getExecutionDataStore(), coverage);
            try (ZipFile jar = new ZipFile(arguments[0])) {
                for (var entry : Collections.list(jar.entries())) {
                    String name = entry.getName().replace('/', '.');
                    if (name.matches(arguments[1] + "[.$].*") && name.endsWith(".class")) {
                        analyzer.analyzeClass(jar.getInputStream(entry), name);
                    }
                }
            }
            Map<String, int[]> counts = new TreeMap<>();
            for (var each : coverage.getClasses()) {
                String top = each.getName().replace('/', '.').replaceAll("\\$.*", "");
                int[] sum = counts.computeIfAbsent(top, unused -> new int[2]);
                sum[0] += each.getBranchCounter().getCoveredCount();
                sum[1] += each.getBranchCounter().getTotalCount();
            }
            counts.forEach((name, sum) -> System.out.println(name + " " + sum[0] + " " + sum[1]));
        }
    }
}
