package bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Runs every workload beside its peers, and writes the table into docs/performance.md. */
public final class Suite {
  private static final Path PAGE = Path.of("docs", "performance.md");
  private static final String START = "<!-- bench.Suite writes from here -->\n";
  private static final String END = "<!-- to here -->";
  private static final List<String> HEAP = List.of("-Xmx8g");

  private Suite() {}

  /**
   * Arguments: the data folder, Fashion-MNIST's folder, then any further JDKs and ids to run alone.
   */
  public static void main(String[] args) throws Exception {
    if (args.length < 2) {
      throw new IllegalArgumentException(
          "Give the data folder and Fashion-MNIST's folder; see " + PAGE);
    }
    List<Path> jdks = new ArrayList<>(List.of(Peer.thisJdk()));
    List<String> chosen = new ArrayList<>();
    for (String argument : List.of(args).subList(2, args.length)) {
      if (Files.exists(Path.of(argument, "release"))) {
        jdks.add(Path.of(argument));
      } else {
        chosen.add(argument);
      }
    }
    Map<Workload.Job, List<Figure>> timed = new IdentityHashMap<>();
    StringBuilder table = new StringBuilder(header(jdks));
    System.out.print(table);
    for (Workload workload : Workload.all()) {
      if (chosen.isEmpty() || chosen.contains(workload.id())) {
        if (!timed.containsKey(workload.halfspace())) { // rows beside different peers share a job
          timed.put(workload.halfspace(), halfspace(workload, jdks, args));
        }
        String row = row(workload, timed.get(workload.halfspace()), args);
        System.out.print(row);
        table.append(row);
      }
    }
    if (chosen.isEmpty()) {
      String page = Files.readString(PAGE);
      Files.writeString(
          PAGE,
          page.substring(0, page.indexOf(START))
              + START
              + table
              + page.substring(page.indexOf(END)));
    }
  }

  private static String header(List<Path> jdks) throws IOException {
    StringBuilder header = new StringBuilder("| Work | Quickest peer | Target |");
    for (Path jdk : jdks) {
      String version =
          Files.readString(jdk.resolve("release"))
              .replaceAll("(?s).*JAVA_VERSION=\"(\\d+).*", "$1");
      header
          .append(" Java ")
          .append(version)
          .append(" | Java ")
          .append(version)
          .append(", Vector API |");
    }
    return header + "\n" + "|---".repeat(3 + 2 * jdks.size()) + "|\n";
  }

  private static List<Figure> halfspace(Workload workload, List<Path> jdks, String[] args)
      throws Exception {
    List<Figure> figures = new ArrayList<>();
    for (Path jdk : jdks) {
      for (List<String> flags : List.of(List.<String>of(), Peer.VECTOR_API)) {
        figures.add(run(jdk, flags, args, workload, Side.HALFSPACE));
      }
    }
    return figures;
  }

  private static String row(Workload workload, List<Figure> halfspace, String[] args)
      throws Exception {
    Figure best = null;
    String peer = null;
    for (Workload.Rival rival : workload.rivals()) {
      Figure figure = run(Peer.thisJdk(), List.of(), args, workload, rival.name());
      if (best == null || figure.seconds() < best.seconds()) {
        best = figure;
        peer = rival.name();
      }
    }
    StringJoiner row = new StringJoiner(" | ", "| ", " |\n");
    row.add(workload.title()).add(peer + ": " + best).add(workload.target());
    for (Figure ours : halfspace) {
      row.add(String.format(Locale.ROOT, "**%.2f×** %s", best.seconds() / ours.seconds(), ours));
    }
    return row.toString();
  }

  private static Figure run(
      Path jdk, List<String> flags, String[] args, Workload workload, String side)
      throws Exception {
    List<String> all = Stream.concat(HEAP.stream(), flags.stream()).toList();
    return Figure.of(Peer.java(jdk, all, Side.class, args[0], args[1], workload.id(), side));
  }
}
