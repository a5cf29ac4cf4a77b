package docs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the manual, as its Java samples, links and headings. */
record Page(Path file, List<String> lines) {
  private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)|\\bsrc=\"([^\"]+)");
  private static final String SAMPLE_MARK = "--- the sample at line ";

  /** A sample, and right under it a text fence, which is what it prints. */
  private static final Pattern SHOWN =
      Pattern.compile("(?m)^```java\n(?:(?!```).*\n)*+```\n\\s*```text\n((?:(?!```).*\n)*+)```");

  static Page read(Path file) {
    try {
      return new Page(file, Files.readAllLines(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The pages at the top of the project, such as the README, and those under docs. */
  static List<Page> all() throws IOException {
    try (Stream<Path> files = Stream.concat(Files.list(Path.of("")), Files.walk(Path.of("docs")))) {
      return files
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .map(Page::read)
          .toList();
    }
  }

  /** A Java identifier that no other page has. */
  String className() {
    return "Page_" + file.toString().replaceAll("\\W", "_");
  }

  /**
   * A class whose method {@code run(Path folder)} is the page's samples one after the other. Each
   * line keeps its number, so that compiler errors and stack traces point into the page. A sample
   * starts by printing {@link #SAMPLE_MARK} and the number of its first line.
   */
  String source(String imports) {
    StringBuilder head = new StringBuilder(imports);
    StringBuilder body = new StringBuilder();
    List<String> code = within("java");
    for (int at = 0; at < code.size(); at++) {
      String line = code.get(at);
      if (lines.get(at).strip().equals("```java")) {
        body.append("System.out.println(\"%s%d\");".formatted(SAMPLE_MARK, at + 1));
      } else if (line.strip().startsWith("import ")) {
        head.append(line, 0, line.indexOf(';') + 1);
      } else {
        // A local type takes no access modifier.
        body.append(line.replaceFirst("^public (?=(final )?(class|record|enum) )", ""));
      }
      body.append('\n');
    }
    return "%s public class %s { public static void run(Path folder) throws Exception { %s}}"
        .formatted(head, className(), body);
  }

  /** What the page says that its samples print, by the line at which each starts. */
  Map<Integer, String> shownOutputs() {
    String text = String.join("\n", lines);
    Map<Integer, String> shown = new TreeMap<>();
    for (MatchResult sample : SHOWN.matcher(text).results().toList()) {
      shown.put(
          (int) text.substring(0, sample.start() + 1).lines().count(), sample.group(1).strip());
    }
    return shown;
  }

  /** Cuts all that a page printed into the output of each sample, by its line. */
  static Map<Integer, String> bySample(String printed) {
    Map<Integer, String> outputs = new TreeMap<>();
    String[] parts = printed.replace("\r\n", "\n").split(SAMPLE_MARK);
    for (int k = 1; k < parts.length; k++) {
      String[] lineAndOutput = parts[k].split("\n", 2);
      outputs.put(Integer.valueOf(lineAndOutput[0]), lineAndOutput[1].strip());
    }
    return outputs;
  }

  /** The relative links and pictures that lead to no file or no heading. */
  List<String> brokenLinks() {
    String prose = String.join("\n", within(null)).replaceAll("`[^`\n]*`", "");
    return LINK.matcher(prose)
        .results()
        .map(link -> link.group(1) != null ? link.group(1) : link.group(2))
        .filter(link -> !link.matches("\\w+:.*") && !resolves(link))
        .toList();
  }

  private boolean resolves(String link) {
    String[] parts = link.split("#", 2);
    Path target = parts[0].isEmpty() ? file : file.resolveSibling(parts[0]);
    return Files.exists(target) && (parts.length == 1 || read(target).anchors().contains(parts[1]));
  }

  /** As GitHub makes them from the headings. */
  private List<String> anchors() {
    return within(null).stream()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.replaceFirst("#+ ", "").strip().toLowerCase(Locale.ROOT))
        .map(title -> title.replaceAll("(?U)[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  /** The lines in fences of this language, or in none if it is null; all others are left blank. */
  private List<String> within(String language) {
    List<String> kept = new ArrayList<>();
    String fence = null;
    for (String line : lines) {
      boolean isFence = line.strip().startsWith("```");
      kept.add(!isFence && Objects.equals(fence, language) ? line : "");
      if (isFence) {
        fence = fence == null ? line.strip().substring(3) : null;
      }
    }
    return kept;
  }
}
