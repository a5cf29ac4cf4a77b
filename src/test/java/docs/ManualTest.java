package docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and runs the manual's samples. A text fence right under a sample must be what it prints.
 * All that each page prints is kept in target/manual.
 */
@Tag("once")
class ManualTest {
  private static final Path PRINTED = Path.of("target", "manual");

  @TestFactory
  Stream<DynamicTest> samplesRun(@TempDir Path work) throws IOException {
    List<Page> pages = Page.all();
    assertThat(compile(pages, work)).as("compiler errors, by line of the page").isEmpty();
    return pages.stream()
        .map(page -> DynamicTest.dynamicTest(page.file().toString(), () -> run(page, work)));
  }

  @Test
  void linksAndPicturesResolve() throws IOException {
    assertThat(
            Page.all().stream()
                .flatMap(page -> page.brokenLinks().stream().map(to -> page.file() + " -> " + to)))
        .isEmpty();
  }

  @Test
  void aBrokenLinkIsFound() {
    Page page =
        new Page(
            Path.of("docs", "guide.md"),
            List.of("[a](../pom.xml) ![b](gone.png) `[c](code)`", "[d](https://a.b) [e](#gone)"));
    assertThat(page.brokenLinks()).containsExactly("gone.png", "#gone");
  }

  @Test
  void aBrokenSampleIsFoundOnItsLine(@TempDir Path work) throws IOException {
    List<String> lines =
        List.of("Text", "```java", "import java.time.Year;", "Year year = 1;", "```");
    assertThat(compile(List.of(new Page(Path.of("a.md"), lines)), work))
        .contains("Page_a_md.java:4:", "1 error");
  }

  @Test
  void anOutputThatIsNotPrintedIsFoundOnItsLine(@TempDir Path work) throws IOException {
    String text =
        """
        ```java
        System.out.println(1 + 1);
        ```
        ```text
        2
        ```
        ```java
        System.out.println("not shown");
        ```
        ```java
        System.out.println(2 + 2);
        ```

        ```text
        5
        ```\
        """;
    Page page = new Page(Path.of("wrong.md"), text.lines().toList());
    assertThat(page.shownOutputs()).isEqualTo(Map.of(1, "2", 10, "5"));
    assertThat(compile(List.of(page), work)).isEmpty();
    assertThatThrownBy(() -> run(page, work))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("wrong.md:10");
  }

  /** Returns what the compiler has to say. One call for all pages saves seconds. */
  private static String compile(List<Page> pages, Path work) throws IOException {
    Stream<String> exported =
        Pattern.compile("exports ([\\w.]+);")
            .matcher(Files.readString(Path.of("src/main/java/module-info.java")))
            .results()
            .map(export -> export.group(1));
    String imports =
        Stream.concat(exported, Stream.of("java.util", "java.nio.file", "java.awt.image"))
            .map(name -> "import " + name + ".*;")
            .collect(Collectors.joining());
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", work.toString()));
    for (Page page : pages) {
      Path source = work.resolve(page.className() + ".java");
      arguments.add(Files.writeString(source, page.source(imports)).toString());
    }
    StringWriter errors = new StringWriter();
    PrintWriter out = new PrintWriter(errors);
    ToolProvider.findFirst("javac").orElseThrow().run(out, out, arguments.toArray(String[]::new));
    return errors.toString();
  }

  private static void run(Page page, Path work) throws Exception {
    Path printed = Files.createDirectories(PRINTED).resolve(page.file().getFileName() + ".txt");
    PrintStream console = System.out;
    try (URLClassLoader loader = new URLClassLoader(new URL[] {work.toUri().toURL()});
        PrintStream out = new PrintStream(printed.toFile(), StandardCharsets.UTF_8)) {
      System.setOut(out);
      loader
          .loadClass(page.className())
          .getMethod("run", Path.class)
          .invoke(null, Files.createTempDirectory(work, "folder"));
    } finally {
      System.setOut(console);
    }
    Map<Integer, String> outputs = Page.bySample(Files.readString(printed));
    page.shownOutputs()
        .forEach((line, shown) ->
            assertThat(outputs.get(line))
                .as("what the sample at %s:%d prints", page.file(), line)
                .isEqualTo(shown));
  }
}
