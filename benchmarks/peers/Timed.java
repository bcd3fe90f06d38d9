import com.sun.management.OperatingSystemMXBean;

import org.jacoco.agent.rt.RT;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Runs a main class, saves JaCoCo's data whenever the JVM's CPU time passes a mark, and halts at
 * the last. The arguments are a folder, the marks in seconds with commas between, the class, and
 * its own.
 */
public final class Timed {
    public static void main(String[] arguments) throws Exception {
        Thread tool =
                new Thread(
                        () -> {
                            try {
                                Object rest = Arrays.copyOfRange(arguments, 3, arguments.length);
                                Class.forName(arguments[2])
                                        .getMethod("main", String[].class)
                                        .invoke(null, rest);
                            } catch (ReflectiveOperationException e) {
                                e.printStackTrace();
                            }
                        });
        tool.start();
        var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        for (String mark : arguments[1].split(",")) {
            while (tool.isAlive() && system.getProcessCpuTime() < Double.parseDouble(mark) * 1e9) {
                Thread.sleep(50);
            }
            Files.write(
                    Path.of(arguments[0], mark + ".exec"), RT.getAgent().getExecutionData(false));
        }
        Runtime.getRuntime().halt(0);
    }
}
