package io.halfspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Holds the compiled classes to the layers of docs/architecture.md, as the JDK's jdeps reads them.
 */
@Tag("once")
class ArchitectureTest {
  /**
   * From the bottom up. A room is a package with its sub-packages; the front door's hidden half is
   * {@code engine}. A room may use only the rooms of lower layers.
   */
  private static final List<Set<String>> LAYERS =
      List.of(
          Set.of("internal"),
          Set.of("matrix", "state"),
          Set.of("storage"),
          Set.of("table"),
          Set.of("data"),
          Set.of("vision", "text"),
          Set.of("score", "loss", "regularizer", "search", "metrics"),
          Set.of("design"),
          Set.of("optim"),
          Set.of("features"),
          Set.of("engine"),
          Set.of("tuning", "io", "pictures", "check"));

  private record Use(String user, String used, String module) {}

  private static List<Use> uses;

  @BeforeAll
  static void readTheClasses() throws Exception {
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
    uses =
        Pattern.compile("(?m)^ +(io\\.halfspace\\.\\S+) +-> (\\S+) +(\\S+)")
            .matcher(report.toString())
            .results()
            .map(match -> new Use(match.group(1), match.group(2), match.group(3)))
            .toList();
  }

  private static String room(String className) {
    String first = className.split("\\.")[2];
    return Character.isUpperCase(first.charAt(0)) ? "engine" : first;
  }

  private static int layer(String className) {
    return IntStream.range(0, LAYERS.size())
        .filter(layer -> LAYERS.get(layer).contains(room(className)))
        .findFirst()
        .orElseThrow(() -> new AssertionError(className + " is in no layer"));
  }

  @Test
  void roomsUseOnlyLowerLayers() {
    assertThat(uses)
        .filteredOn(
            use -> use.used.startsWith("io.halfspace.") && !room(use.user).equals(room(use.used)))
        .isNotEmpty()
        .filteredOn(use -> layer(use.used) >= layer(use.user))
        .isEmpty();
  }

  @Test
  void onlyModelFilesReachBehindTheFrontDoor() {
    assertThat(uses)
        .filteredOn(
            use -> use.used.equals("io.halfspace.SavedModel") && !room(use.user).equals("engine"))
        .isNotEmpty()
        .allMatch(use -> use.user.startsWith("io.halfspace.io.Model"));
  }

  @Test
  void onlyImageFilesAndPicturesTouchTheDesktopModule() {
    assertThat(uses)
        .filteredOn(use -> use.module.equals("java.desktop"))
        .extracting(Use::user)
        .isNotEmpty()
        .allMatch(
            user -> user.matches("io\\.halfspace\\.(pictures\\..*|io\\.(Image.*|image\\..*))"));
  }
}
