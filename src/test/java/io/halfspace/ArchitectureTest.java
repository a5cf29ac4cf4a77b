package io.halfspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Holds every package, on its own, to the layers of docs/architecture.md. Uses are read from the
 * classes by the JDK's jdeps, and from the imports, which also show those of Javadoc and constants.
 */
@Tag("once")
class ArchitectureTest {
  private static final String ROOT = "io.halfspace";

  /** From the bottom up. A package may use only those of lower layers. */
  private static final List<Set<String>> LAYERS =
      List.of(
          Set.of("internal"),
          Set.of("matrix.kernel", "state"),
          Set.of("matrix", "storage", "search"),
          Set.of("table"),
          Set.of("data"),
          Set.of("vision", "text", "metrics", "score", "loss", "regularizer"),
          Set.of("design"),
          Set.of("optim"),
          Set.of("spline"),
          Set.of("features"),
          Set.of(ROOT),
          Set.of("effects", "tuning", "check", "io.file"),
          Set.of("io.csv", "io.idx", "io.image", "io.npy", "io.text"),
          Set.of("io.libsvm", "io.model"),
          Set.of("io", "pictures"));

  /** One class that names another. */
  private record Use(String user, String used) {}

  private static final List<Use> USES = new ArrayList<>();

  @BeforeAll
  static void readTheClassesAndImports() throws Exception {
    Path classes =
        Path.of(Trainer.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    StringWriter report = new StringWriter();
    PrintWriter out = new PrintWriter(report);
    // Below the root there is no module descriptor, whose dependencies jdeps would want to resolve.
    int status =
        ToolProvider.findFirst("jdeps")
            .orElseThrow()
            .run(out, out, "-verbose:class", classes.resolve("io").toString());
    assertThat(status).as("%s", report).isZero();
    Pattern.compile("(?m)^ +(io\\.halfspace\\.\\S+) +-> (\\S+)")
        .matcher(report.toString())
        .results()
        .forEach(match -> USES.add(new Use(match.group(1), match.group(2))));
    assertThat(USES).isNotEmpty();
    Path sources = Path.of("src", "main", "java");
    try (Stream<Path> files = Files.walk(sources.resolve("io"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String user =
            sources
                .relativize(file)
                .toString()
                .replaceAll("[/\\\\]", ".")
                .replaceFirst("\\.java$", "");
        USES.addAll(imports(user, Files.readString(file)));
      }
    }
  }

  private static List<Use> imports(String user, String source) {
    return Pattern.compile("(?m)^import (?:static )?([\\w.]+);")
        .matcher(source)
        .results()
        .map(match -> new Use(user, match.group(1)))
        .toList();
  }

  private static String packageOf(String className) {
    String name = className.replaceFirst("\\.([A-Z]|package-info).*", "");
    return name.equals(ROOT) ? ROOT : name.substring(ROOT.length() + 1);
  }

  private static List<Use> betweenPackages(List<Use> uses) {
    return uses.stream()
        .filter(use ->
            use.used.startsWith(ROOT + ".") && !packageOf(use.user).equals(packageOf(use.used)))
        .distinct()
        .toList();
  }

  /** The packages that use themselves by way of others. */
  private static Set<String> inCycles(List<Use> uses) {
    Map<String, Set<String>> reached = new TreeMap<>();
    for (Use use : betweenPackages(uses)) {
      reached
          .computeIfAbsent(packageOf(use.user), name -> new TreeSet<>())
          .add(packageOf(use.used));
    }
    // Warshall's transitive closure.
    reached.forEach((via, onward) ->
        reached.values().stream()
            .filter(each -> each != onward && each.contains(via))
            .forEach(each -> each.addAll(onward)));
    Set<String> cyclic = new TreeSet<>(reached.keySet());
    cyclic.removeIf(name -> !reached.get(name).contains(name));
    return cyclic;
  }

  private static List<Use> notDownwards(List<Use> uses) {
    return betweenPackages(uses).stream()
        .filter(use -> layer(use.used) >= layer(use.user))
        .toList();
  }

  private static int layer(String className) {
    return IntStream.range(0, LAYERS.size())
        .filter(layer -> LAYERS.get(layer).contains(packageOf(className)))
        .findFirst()
        .orElseThrow(() -> new AssertionError(className + " is in no layer"));
  }

  /** So no hidden package imports one that uses it, however indirectly. */
  @Test
  void noPackagesFormACycle() {
    assertThat(inCycles(USES)).isEmpty();
  }

  @Test
  void packagesUseOnlyLowerLayers() {
    assertThat(notDownwards(USES)).isEmpty();
  }

  @Test
  void aHiddenPackageThatImportsItsUserIsFound() {
    List<Use> wrong = imports("io.halfspace.io.csv.Reader", "import io.halfspace.io.Csv;");
    List<Use> uses = Stream.concat(USES.stream(), wrong.stream()).toList();
    assertThat(inCycles(uses)).contains("io", "io.csv");
    assertThat(notDownwards(uses)).containsAll(wrong);
  }

  @Test
  void aLongerCycleIsFoundAndNothingBesideIt() {
    List<Use> uses =
        Stream.of("a c", "c b", "b a", "d a", "b e")
            .map(link -> link.split(" "))
            .map(link -> new Use(ROOT + "." + link[0] + ".X", ROOT + "." + link[1] + ".X"))
            .toList();
    assertThat(inCycles(uses)).containsExactly("a", "b", "c");
  }

  @Test
  void onlyTheDesignMatrixAndTheDataAskHowNumbersAreStored() throws IOException {
    Pattern asks = Pattern.compile("instanceof (Sparse|Byte|Float|Double|Mapped)Storage");
    Path root = Path.of("src", "main", "java", "io", "halfspace");
    List<String> askers = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (asks.matcher(Files.readString(file)).find()) {
          askers.add(root.relativize(file).getName(0).toString());
        }
      }
    }

    assertThat(askers).contains("design").isSubsetOf("design", "storage", "data", "io");
  }

  @Test
  void onlyModelFilesReachTheSavedFormOfAClassifier() {
    assertThat(betweenPackages(USES))
        .filteredOn(use -> use.used.equals("io.halfspace.SavedModel"))
        .isNotEmpty()
        .allMatch(use -> use.user.startsWith("io.halfspace.io.Model"));
  }

  @Test
  void onlyImageFilesAndPicturesTouchTheDesktopModule() {
    Set<String> desktop = ModuleLayer.boot().findModule("java.desktop").orElseThrow().getPackages();
    assertThat(USES)
        .filteredOn(use -> desktop.contains(use.used.replaceFirst("\\.[A-Z].*", "")))
        .extracting(Use::user)
        .isNotEmpty()
        .allMatch(
            user -> user.matches("io\\.halfspace\\.(pictures\\..*|io\\.(Images.*|image\\..*))"));
  }
}
