package io.halfspace.io.text;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Text;
import io.halfspace.io.file.ClassFolders;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.table.Spelling;
import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Labelled texts in files: one to a file, or one to a line as fastText has them. */
public final class TextFiles {
  private static final String PREFIX = "__label__";
  private static final int BYTES_PER_ROW = 96;

  private TextFiles() {}

  /** Every file below a class's subfolder is one text. */
  public static Dataset<String> readFolder(Path folder, Charset charset, Limits limits)
      throws IOException {
    ClassFolders listing =
        ClassFolders.list(folder, Pattern.compile("(?s).*"), "text files", limits);
    List<String> texts = new ArrayList<>();
    for (Path file : listing.files()) {
      Team.stopIfInterrupted();
      Limits ofFile = limits.beside(file);
      try (InputStream in = Streams.open(file, ofFile)) {
        StringWriter text = new StringWriter();
        reader(in, charset, ofFile).transferTo(text);
        if (isBinary(text.toString())) {
          throw ofFile.error(
              "it is not %s text; remove it, or give its charset to Texts.readFolder", charset);
        }
        ofFile.claim(BYTES_PER_ROW);
        texts.add(Spelling.clean(text.toString().replace("\r\n", "\n")));
      }
    }
    return Dataset.ofTexts(texts, listing.labels());
  }

  /** Every line that is not blank is one text, with one label anywhere in it. */
  public static Dataset<String> readFastText(InputStream content, Limits limits)
      throws IOException {
    BufferedReader reader = reader(content, StandardCharsets.UTF_8, limits);
    List<String> texts = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    Map<String, String> classes = new HashMap<>();
    long number = 0;
    long lastRow = 0;
    for (String raw = reader.readLine(); raw != null; raw = reader.readLine()) {
      Team.stopIfInterrupted();
      limits.checkBlankLines(lastRow, ++number);
      if (isBinary(raw)) {
        throw limits.error("line %d is not UTF-8 text; save the file as UTF-8", number);
      }
      String line = Spelling.clean(raw);
      if (!line.isEmpty()) {
        int start = findLabel(line, 0);
        int end = start < 0 ? 0 : endOfWord(line, start);
        if (end <= start + PREFIX.length() || findLabel(line, end) >= 0) {
          throw limits.error(
              "line %d has %s label: %s. Give each text one line, and one word such as __label__spam",
              number, end <= start + PREFIX.length() ? "no" : "more than one", Text.quote(line));
        }
        labels.add(
            classes.computeIfAbsent(line.substring(start + PREFIX.length(), end), label -> label));
        texts.add(Spelling.clean(line.substring(0, start) + line.substring(end)));
        limits.checkClasses(classes.size());
        limits.claim(BYTES_PER_ROW);
        lastRow = number;
      }
    }
    if (texts.isEmpty()) {
      throw limits.error("it has no rows");
    }
    return Dataset.ofTexts(texts, labels);
  }

  /** Where the next word starts that is a label, or −1. */
  private static int findLabel(String line, int from) {
    int at = line.indexOf(PREFIX, from);
    while (at > 0 && !Spelling.isBlank(line.charAt(at - 1))) {
      at = line.indexOf(PREFIX, at + 1);
    }
    return at;
  }

  private static int endOfWord(String line, int from) {
    int end = from;
    while (end < line.length() && !Spelling.isBlank(line.charAt(end))) {
      end++;
    }
    return end;
  }

  private static boolean isBinary(String text) {
    return text.indexOf(Streams.UNDECODABLE) >= 0 || text.indexOf(0) >= 0;
  }

  /** Counts the bytes as they come, since a text or a line has no other limit. */
  private static BufferedReader reader(InputStream content, Charset charset, Limits limits)
      throws IOException {
    Streams.checkNotForeign(content, limits);
    return Streams.reader(
        new FilterInputStream(content) {
          @Override
          public int read(byte[] buffer, int from, int length) throws IOException {
            int count = in.read(buffer, from, length);
            limits.claim(3L * Math.max(count, 0)); // a text is copied while it grows
            return count;
          }
        },
        charset);
  }
}
