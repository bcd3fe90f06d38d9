package tasseo.recorder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import tasseo.common.Javac;
import tasseo.common.Json;
import tasseo.common.Server;

/** A warm JVM that compiles programs and runs them, input after input, for {@code harness.py}. */
public final class Harness implements Server.Handler {
  private Recording recording;
  private String mainClass;
  private RunLoader.Classes classes;

  private Harness() {}

  public static void main(String[] args) throws IOException {
    Server.serve(new Harness(), Thread::new);
  }

  @Override
  public synchronized Map<String, Object> answer(Map<String, Object> request)
      throws IOException, InterruptedException {
    return switch ((String) request.get("command")) {
      case "compile" -> Json.of(
          "errors",
          Javac.compile(Json.list(request.get("sources")), Json.list(request.get("options"))));
      case "load" -> load(request);
      case "run" -> run(request);
      default -> throw new IllegalArgumentException(request.toString());
    };
  }

  private Map<String, Object> load(Map<String, Object> request) throws IOException {
    if (recording != null) {
      recording.trace.close();
    }
    recording = new Recording(Path.of((String) request.get("trace")));
    Probe.recordInto(recording);
    mainClass = (String) request.get("main");
    classes = new RunLoader.Classes(Json.list(request.get("classpath")));
    return Map.of();
  }

  /** Replies with whether this JVM can go on, how the run ended, why, and its first output. */
  private Map<String, Object> run(Map<String, Object> request)
      throws IOException, InterruptedException {
    byte[] input = Files.readAllBytes(Path.of((String) request.get("input")));
    Run run = new Run(new Run.Limits(number(request, "millis"), number(request, "work")));
    Properties properties = (Properties) System.getProperties().clone();
    Locale locale = Locale.getDefault();
    recording.start(run, (int) number(request, "number"));
    boolean isClean;
    try (RunLoader loader = new RunLoader(classes)) {
      isClean = run.execute(loader, mainClass, input);
    }
    recording.flush();
    System.setProperties(properties);
    Locale.setDefault(locale);
    TimeZone.setDefault(null);
    String[] outcome = run.outcome();
    return Json.of("isClean", isClean)
        .and("ending", outcome[0])
        .and("reason", outcome[1])
        .and("output", outcome[2]);
  }

  private static long number(Map<String, Object> request, String key) {
    return ((Number) request.get(key)).longValue();
  }
}
