package bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs one side of a comparison in a process of its own, and reads its "name=value" lines. */
final class Peer {
  static final List<String> VECTOR_API = List.of("--add-modules", "jdk.incubator.vector");

  private Peer() {}

  /** Runs a script of src/bench/python with the interpreter that PEER_PYTHON names. */
  static Map<String, Double> python(String script, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(System.getenv().getOrDefault("PEER_PYTHON", "python3"));
    command.add(Path.of("src", "bench", "python", script).toString());
    command.addAll(List.of(arguments));
    ProcessBuilder process = new ProcessBuilder(command);
    // These would pin OpenBLAS to slower kernels than the processor can run.
    process.environment().remove("OPENBLAS_CORETYPE");
    process.environment().remove("OPENBLAS_L2_SIZE");
    return figures(process);
  }

  /** Runs a main class in a fresh JVM of the given JDK, on this class path. */
  static Map<String, Double> java(
      Path javaHome, List<String> flags, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(javaHome.resolve("bin").resolve("java").toString());
    command.addAll(flags);
    command.addAll(List.of("-classpath", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return figures(new ProcessBuilder(command));
  }

  /** The JDK that this program runs on. */
  static Path thisJdk() {
    return Path.of(System.getProperty("java.home"));
  }

  private static Map<String, Double> figures(ProcessBuilder builder)
      throws IOException, InterruptedException {
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(builder.command().get(0) + " failed:\n" + output);
    }
    Map<String, Double> figures = new LinkedHashMap<>();
    Matcher line = Pattern.compile("(?m)^([\\w-]+)=([-+.\\deE]+)\\s*$").matcher(output);
    while (line.find()) {
      figures.put(line.group(1), Double.parseDouble(line.group(2)));
    }
    return figures;
  }
}
