package io.halfspace.io.model;

import io.halfspace.state.State;
import java.util.ArrayList;
import java.util.List;

/** Turns the state in a file of format version 1 into today's. Only the features have moved. */
final class VersionOne {
  /** The entry that held the columns of a table, and the branch that it is read into. */
  static final String COLUMNS = "columns.txt";

  private VersionOne() {}

  /** Adds the branch {@code features}. */
  static State migrate(State state) {
    List<State> columns = new ArrayList<>();
    List<State> defaults = new ArrayList<>();
    for (int j = 0; state.flag("input.table") && j < state.integer("input.width"); j++) {
      State column = state.part(COLUMNS + "." + j);
      columns.add(new State().put("name", column.text("name")).put("kind", column.text("kind")));
      defaults.add(encoder(column).put("column", j));
    }
    List<State> transforms = new ArrayList<>();
    for (int t = 0; t < state.integer("transforms"); t++) {
      transforms.addAll(transforms(state, state.part("transform." + t)));
    }
    state
        .part("features.input")
        .put("width", state.text("input.width"))
        .put("image", state.part("input.image"))
        .put("columns", columns);
    return state.put("features.transforms", transforms).put("features.defaults", defaults);
  }

  private static State encoder(State column) {
    State encoder = new State();
    if (column.has("leftOut")) {
      return encoder.put("kind", "left-out").put("reason", column.text("leftOut"));
    }
    String kind = column.text("kind");
    if (kind.equals("text")) {
      return encoder.put("kind", "hashed-words").put("words", column.text("words"));
    } else if (kind.equals("category")) {
      encoder
          .put("values", column.text("values"))
          .put("values", column.part("value"))
          .put("rare", column.text("rare"));
    }
    return encoder.put("kind", kind).put("fill", column.text("fill"));
  }

  /** One transform, or the members of a concatenation. */
  private static List<State> transforms(State file, State transform) {
    State all = new State();
    transform.part("setting").leaves().forEach(all::put);
    for (String name : transform.part("array").leaves().keySet()) {
      all.put(name, file.matrix(transform.text("array." + name)));
    }
    if (!transform.text("kind").equals("concatenation")) {
      return List.of(all.put("kind", transform.text("kind")));
    }
    List<State> members = new ArrayList<>();
    do {
      String place = String.valueOf(members.size());
      members.add(all.part(place).put("kind", all.text(place)));
    } while (all.has(String.valueOf(members.size())));
    return members;
  }
}
