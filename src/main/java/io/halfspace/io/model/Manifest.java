package io.halfspace.io.model;

import io.halfspace.io.file.Limits;
import io.halfspace.state.State;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Properties;
import java.util.stream.Collectors;

/** The texts of a state, as {@code key=value} lines in the syntax of {@link Properties}. */
final class Manifest {
  /** The line itself, and what is made of it, such as a category. */
  private static final int BYTES_PER_LINE = 400;

  private Manifest() {}

  /** Adds the texts to a state. */
  static void read(InputStream in, State state, Limits limits) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    byte[] chunk = new byte[1 << 13];
    for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
      int lines = 0;
      for (int i = 0; i < count; i++) {
        lines += chunk[i] == '\n' || chunk[i] == '\r' ? 1 : 0;
      }
      limits.claim(12L * count + (long) BYTES_PER_LINE * lines);
      if (text.size() > 1 << 30) {
        throw limits.error("it is longer than the limit of 1 GiB");
      }
      text.write(chunk, 0, count);
    }
    Properties values = new Properties();
    values.load(new ByteArrayInputStream(text.toByteArray()));
    values.forEach((key, value) -> state.put((String) key, value));
  }

  /** ASCII, sorted and without the date, so that one model always gives the same bytes. */
  static byte[] toBytes(Properties values) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    values.store(stored, null);
    return stored
        .toString(StandardCharsets.ISO_8859_1)
        .lines()
        .filter(line -> !line.startsWith("#"))
        .sorted()
        .collect(Collectors.joining("\n", "", "\n"))
        .getBytes(StandardCharsets.ISO_8859_1);
  }
}
