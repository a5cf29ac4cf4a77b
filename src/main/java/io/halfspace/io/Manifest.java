package io.halfspace.io;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.io.file.Limits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A text entry of a model file, as {@code key=value} lines in the syntax of {@link Properties}. A
 * key that is missing or malformed gives an {@link IllegalArgumentException}.
 */
final class Manifest {
  private static final int BYTES_PER_LINE = 160;

  private final Properties values = new Properties();

  static Manifest read(InputStream in, Limits limits) throws IOException {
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
    Manifest manifest = new Manifest();
    manifest.values.load(new ByteArrayInputStream(text.toByteArray()));
    return manifest;
  }

  /** ASCII, sorted and without the date, so that one model always gives the same bytes. */
  byte[] toBytes() throws IOException {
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

  void put(String key, Object value) {
    values.setProperty(
        key,
        value instanceof Enum<?> constant
            ? constant.name().toLowerCase(Locale.ROOT)
            : value.toString());
  }

  void put(String key, OptionalDouble value) {
    value.ifPresent(present -> put(key, present));
  }

  boolean has(String key) {
    return values.containsKey(key);
  }

  String text(String key) {
    String value = values.getProperty(key);
    Require.that(value != null, "%s is missing", key);
    return value;
  }

  int integer(String key) {
    return parsed(key, Integer::valueOf);
  }

  long longInteger(String key) {
    return parsed(key, Long::valueOf);
  }

  double number(String key) {
    return parsed(key, Double::valueOf);
  }

  OptionalDouble optionalNumber(String key) {
    return has(key) ? OptionalDouble.of(number(key)) : OptionalDouble.empty();
  }

  <E extends Enum<E>> E constant(String key, Class<E> type) {
    return parsed(key, name -> Enum.valueOf(type, name.toUpperCase(Locale.ROOT)));
  }

  /** The values whose keys have this prefix, by the rest of the key. */
  Map<String, String> under(String prefix) {
    return values.stringPropertyNames().stream()
        .filter(key -> key.startsWith(prefix))
        .collect(Collectors.toMap(key -> key.substring(prefix.length()), values::getProperty));
  }

  private <T> T parsed(String key, Function<String, T> parser) {
    String text = text(key);
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw Require.failure("%s cannot be %s", key, Text.quote(text));
    }
  }
}
