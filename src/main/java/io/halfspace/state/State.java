package io.halfspace.state;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Something to save, as a tree of named texts and plain arrays. A key is the path to a leaf, with
 * dots between the names. Arrays are borrowed, not copied.
 *
 * <p>A state may come from a damaged file, so whatever is missing or malformed gives an {@link
 * IllegalArgumentException} that names its key.
 */
public final class State {
  private final NavigableMap<String, Object> leaves;
  private final Set<String> read;
  private final String prefix;

  /** An empty state. */
  public State() {
    this(new TreeMap<>(), new HashSet<>(), "");
  }

  private State(NavigableMap<String, Object> leaves, Set<String> read, String prefix) {
    this.leaves = leaves;
    this.read = read;
    this.prefix = prefix;
  }

  /**
   * Adds a text, number, boolean or enum constant; a {@code double[]}, rectangular {@code
   * double[][]} or {@code int[]}; another state; or a list of any of these, which is kept as its
   * length with the members under 0, 1 and so on. An empty {@link OptionalDouble} adds nothing.
   */
  public State put(String name, Object value) {
    switch (value) {
      case State part ->
          part.leaves().forEach((key, leaf) -> leaves.put(prefix + name + "." + key, leaf));
      case List<?> members -> {
        put(name, members.size());
        for (int i = 0; i < members.size(); i++) {
          put(name + "." + i, members.get(i));
        }
      }
      case OptionalDouble optional -> optional.ifPresent(number -> put(name, number));
      case Enum<?> constant -> put(name, constant.name().toLowerCase(Locale.ROOT));
      default -> leaves.put(prefix + name, value.getClass().isArray() ? value : value.toString());
    }
    return this;
  }

  /** Every text and array by its key, in the order of the keys. */
  public Map<String, Object> leaves() {
    Map<String, Object> own = new TreeMap<>();
    under().forEach((key, leaf) -> own.put(key.substring(prefix.length()), leaf));
    return Collections.unmodifiableMap(own);
  }

  private Map<String, Object> under() {
    return leaves.subMap(prefix, prefix + Character.MAX_VALUE);
  }

  /** A view of the branch with this name, to read or to add to. */
  public State part(String name) {
    return new State(leaves, read, prefix + name + ".");
  }

  /** Whether there is a text or an array of this name. */
  public boolean has(String name) {
    return leaves.containsKey(prefix + name);
  }

  /** A text. */
  public String text(String name) {
    return leaf(name, String.class, "text");
  }

  /** An int. */
  public int integer(String name) {
    return parsed(name, Integer::valueOf);
  }

  /** A long. */
  public long longInteger(String name) {
    return parsed(name, Long::valueOf);
  }

  /** A double, which may be NaN or infinite. */
  public double number(String name) {
    return parsed(name, Double::valueOf);
  }

  /** A double that may be absent. */
  public OptionalDouble optionalNumber(String name) {
    return has(name) ? OptionalDouble.of(number(name)) : OptionalDouble.empty();
  }

  /** A boolean. */
  public boolean flag(String name) {
    return parsed(name, Map.of("true", true, "false", false)::get);
  }

  /** A constant of an enum. */
  public <E extends Enum<E>> E constant(String name, Class<E> type) {
    return parsed(name, text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT)));
  }

  /** A vector of doubles. */
  public double[] vector(String name) {
    return leaf(name, double[].class, "a vector");
  }

  /** A matrix of doubles, whose rows are equally long. */
  public double[][] matrix(String name) {
    return leaf(name, double[][].class, "a matrix");
  }

  /** A vector of ints. */
  public int[] integers(String name) {
    return leaf(name, int[].class, "a vector of integers");
  }

  /** A vector of distinct ints, each from {@code from} up to but not including {@code to}. */
  public int[] slots(String name, int from, int to) {
    int[] slots = integers(name);
    Require.that(
        Arrays.stream(slots).filter(j -> from <= j && j < to).distinct().count() == slots.length,
        "%s has a number twice, or outside %d to %d",
        prefix + name,
        from,
        to - 1);
    return slots;
  }

  /** A matrix of this shape, in which every number is finite. */
  public double[][] finiteMatrix(String name, int rows, int columns) {
    double[][] matrix = matrix(name);
    Require.that(
        matrix.length == rows
            && Arrays.stream(matrix)
                .allMatch(
                    row -> row.length == columns && Arrays.stream(row).allMatch(Double::isFinite)),
        "%s is not %d x %d finite numbers",
        prefix + name,
        rows,
        columns);
    return matrix;
  }

  /** A list of texts. */
  public List<String> texts(String name) {
    return members(name, this::text);
  }

  /** A list of states, each turned into what it stands for. */
  public <T> List<T> parts(String name, Function<State, T> restore) {
    return members(name, key -> restore.apply(part(key)));
  }

  /** The list grows with the members that are found, and not with the length that is claimed. */
  private <T> List<T> members(String name, Function<String, T> member) {
    List<T> members = new ArrayList<>();
    for (int count = Require.atLeast(prefix + name, integer(name), 0); members.size() < count; ) {
      members.add(member.apply(name + "." + members.size()));
    }
    return members;
  }

  /** Refuses a branch that holds more than was asked of it, and so may have been misunderstood. */
  public void requireAllRead() {
    List<String> unread = under().keySet().stream().filter(key -> !read.contains(key)).toList();
    Require.that(unread.isEmpty(), "it has the unknown parts %s", Text.list(unread));
  }

  private <T> T leaf(String name, Class<T> type, String kind) {
    String key = prefix + name;
    Object leaf = leaves.get(key);
    if (!type.isInstance(leaf)) {
      throw Require.failure("%s is %s", key, leaf == null ? "missing" : "not " + kind);
    }
    read.add(key);
    return type.cast(leaf);
  }

  private <T> T parsed(String name, Function<String, T> parser) {
    String text = text(name);
    T value;
    try {
      value = parser.apply(text);
    } catch (IllegalArgumentException e) {
      value = null;
    }
    if (value == null) {
      throw Require.failure("%s cannot be %s", prefix + name, Text.quote(text));
    }
    return value;
  }
}
