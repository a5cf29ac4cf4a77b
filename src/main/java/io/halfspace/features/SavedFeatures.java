package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.state.State;
import io.halfspace.table.CellRules;
import io.halfspace.table.DateOrder;
import io.halfspace.table.DecimalMark;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Fitted features as a {@link State} and back. A state names a kind of encoder, never a class. */
final class SavedFeatures {
  private SavedFeatures() {}

  static State state(Inputs input, List<Encoder> transforms, List<Encoder> defaults) {
    State state = new State().put("input", state(input));
    state.put("transforms", transforms.size());
    for (int t = 0; t < transforms.size(); t++) {
      try {
        state.put("transforms." + t, transforms.get(t).state());
      } catch (IllegalArgumentException e) {
        throw Require.failure(
            "Transform %d, %s, cannot be saved (%s). A model file holds only the library's transforms; compute these features before training",
            t, transforms.get(t), e.getMessage());
      }
    }
    return state.put("defaults", defaults.stream().map(Encoder::state).toList());
  }

  /** Allocates no more than the state holds, whatever its settings say. */
  static Features restore(State saved) {
    Schema input = schema(saved.part("input"));
    List<Encoder> transforms = saved.parts("transforms", part -> encoder(part, input));
    List<Encoder> defaults = saved.parts("defaults", part -> encoder(part, input));
    List<CellRules> rules = saved.parts("input.columns", SavedFeatures::rules);
    saved.requireAllRead();
    return new Features(input, rules, transforms, defaults);
  }

  private static Encoder encoder(State saved, Schema input) {
    String kind = saved.text("kind");
    return switch (kind) {
      case LeftOut.KIND -> LeftOut.restore(saved, input);
      case NumberEncoder.KIND -> NumberEncoder.restore(saved, input);
      case CategoryEncoder.KIND -> CategoryEncoder.restore(saved, input);
      case NGramEncoder.KIND -> NGramEncoder.restore(saved, input);
      case DateEncoder.KIND -> DateEncoder.restore(saved, input);
      case HashedWords.KIND -> HashedWords.restore(saved, input);
      case Hog.KIND -> Hog.restore(saved, input);
      case HueHistogram.KIND -> HueHistogram.restore(saved, input);
      case ChannelHistogram.KIND -> ChannelHistogram.restore(saved, input);
      case DenseSift.KIND -> DenseSift.restore(saved, input);
      case SplineEncoder.KIND -> SplineEncoder.restore(saved, input);
      case VisualWords.KIND -> VisualWords.restore(saved, input);
      default -> throw Require.failure("there is no transform of the kind %s", Text.quote(kind));
    };
  }

  private static State state(Inputs inputs) {
    Schema schema = inputs.schema();
    State state = new State().put("width", schema.width());
    schema
        .image()
        .ifPresent(shape ->
            state
                .part("image")
                .put("width", shape.width())
                .put("height", shape.height())
                .put("channels", shape.channels()));
    return state.put(
        "columns",
        IntStream.range(0, schema.columns().size())
            .mapToObj(j -> state(schema.columns().get(j), inputs.rules(j)))
            .toList());
  }

  private static State state(Column column, CellRules rules) {
    State state = new State().put("name", column.name()).put("kind", column.kind());
    rules.namedGaps().ifPresent(gaps -> state.put("gaps", gaps));
    rules.mark().ifPresent(mark -> state.put("decimalMark", mark));
    rules.order().ifPresent(order -> state.put("dateOrder", order));
    return state;
  }

  private static CellRules rules(State column) {
    CellRules rules =
        column.has("gaps") ? CellRules.USUAL.withGaps(column.texts("gaps")) : CellRules.USUAL;
    rules =
        column.has("decimalMark")
            ? rules.with(column.constant("decimalMark", DecimalMark.class))
            : rules;
    return column.has("dateOrder")
        ? rules.with(column.constant("dateOrder", DateOrder.class))
        : rules;
  }

  private static Schema schema(State saved) {
    State image = saved.part("image");
    return new Schema(
        saved.integer("width"),
        image.has("width")
            ? Optional.of(
                new ImageShape(
                    image.integer("width"), image.integer("height"), image.integer("channels")))
            : Optional.empty(),
        saved.parts(
            "columns",
            column -> new Column(column.text("name"), column.constant("kind", Column.Kind.class))));
  }
}
