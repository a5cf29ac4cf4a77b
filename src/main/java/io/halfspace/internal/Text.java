package io.halfspace.internal;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Wording shared by messages and reports. */
public final class Text {
  private static final int LISTED = 12;
  private static final int QUOTED = 60;

  private Text() {}

  /** Formats the same in every locale. */
  public static String format(String format, Object... arguments) {
    return String.format(Locale.ROOT, format, arguments);
  }

  /** Logs a warning with the library's logger. */
  public static void warn(String format, Object... arguments) {
    System.getLogger("io.halfspace").log(System.Logger.Level.WARNING, format(format, arguments));
  }

  /** The first few values in brackets, and how many there are if some are left out. */
  public static String list(Collection<?> values) {
    StringJoiner shown = new StringJoiner(", ", "[", "]");
    values.stream().limit(LISTED).forEach(value -> shown.add(String.valueOf(value)));
    if (values.size() > LISTED) {
      shown.add("... " + values.size() + " in all");
    }
    return shown.toString();
  }

  /** A user's text in quotes, on one line and cut short if it is long. */
  public static String quote(String text) {
    String shown = text.length() > QUOTED ? text.substring(0, QUOTED) + "..." : text;
    return '"' + shown.replaceAll("\\p{Cc}", " ") + '"';
  }

  /** A plug-in's own description, or its class name, without the hash that differs between runs. */
  public static String describe(Object plugIn) {
    String text = plugIn.toString();
    Class<?> type = plugIn.getClass();
    if (!text.startsWith(type.getName() + "@")) {
      return text;
    }
    return type.isSynthetic() || type.isAnonymousClass() ? "custom" : type.getSimpleName();
  }

  /** A label for a message that lists the classes; with both types, if those are what differs. */
  public static String label(Object label, List<?> classes) {
    Object known = classes.get(0);
    return label == null
            || label instanceof Enum<?> && known instanceof Enum<?>
            || label.getClass() == known.getClass()
        ? String.valueOf(label)
        : format(
            "%s (%s, not %s)",
            label, label.getClass().getSimpleName(), known.getClass().getSimpleName());
  }
}
