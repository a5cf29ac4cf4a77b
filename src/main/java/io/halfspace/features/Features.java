package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.data.Row;
import io.halfspace.data.Rows;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.state.State;
import io.halfspace.storage.Storage;
import io.halfspace.table.CellRules;
import io.halfspace.table.TableStorage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Everything between the rows that a user gives and the features that are scaled and scored:
 * transforms, fitted once and laid side by side.
 *
 * <pre>{@code
 * Features features = Features.fit(train, Hog.defaults(), HueHistogram.of(10));
 * Dataset<String> described = features.apply(train);   // train on this as often as you like
 * }</pre>
 *
 * <p>The columns of a table that no transform stands for get their default features. Other rows are
 * their own features if there is no transform. It is a transform itself, so a trainer that is given
 * it makes a classifier of the original rows without fitting the features again. Immutable.
 */
public final class Features implements FittedTransform, ColumnTransform {
  private static final FitContext.Progress NO_PROGRESS = (stage, done, total) -> {};

  private final List<Encoder> transforms;
  private final List<Encoder> defaults;

  /** The transforms, then the defaults. */
  private final List<Encoder> encoders;

  private final Inputs inputs;
  private final FeatureNames names;
  private final Schema output;
  private final Extraction extraction;

  /** Whether a row of finite numbers is its own features. */
  private final boolean keepsNumbers;

  private final FitContext context;

  Features(Schema input, List<CellRules> rules, List<Encoder> transforms, List<Encoder> defaults) {
    this(input, rules, transforms, defaults, FitContext.of(0));
  }

  private Features(
      Schema input,
      List<CellRules> rules,
      List<Encoder> transforms,
      List<Encoder> defaults,
      FitContext context) {
    this.transforms = List.copyOf(transforms);
    this.defaults = List.copyOf(defaults);
    this.context = context;
    encoders = joined(transforms, defaults);
    inputs = new Inputs(input, rules, encoders);
    Require.that(!inputs.isTable() || !encoders.isEmpty(), "No column of the table is encoded");
    names = new FeatureNames(input, encoders);
    output = Schema.numbers(names.size());
    extraction = new Extraction(inputs, encoders, names.size());
    keepsNumbers =
        encoders.isEmpty()
            || encoders.stream().allMatch(Encoder::copiesItsColumn)
                && rules.stream().noneMatch(CellRules::hasNumericGaps)
                && Arrays.equals(
                    encoders.stream().flatMapToInt(Encoder::columns).toArray(),
                    Shuffle.range(0, input.columns().size()));
  }

  /**
   * Your own features, as a function of one row: {@code Features.from(x -> new double[] {x[0] *
   * x[1]})}. It is called from several threads and must always give the same number of values. A
   * model file cannot hold a function, so a classifier that uses one cannot be saved.
   */
  public static Transform from(UnaryOperator<double[]> function) {
    return new FunctionTransform(Objects.requireNonNull(function, "function"));
  }

  /** Takes rows of this many numbers as they are. */
  public static Features identity(int width) {
    return new Features(Schema.numbers(width), List.of(), List.of(), List.of());
  }

  /** Fits the transforms on training rows, with seed 0 and all cores. */
  public static Features fit(Dataset<?> training, Transform... transforms) {
    return fit(training, FitContext.of(0), transforms);
  }

  /** Fits the transforms on training rows. {@code apply} uses the same threads and listener. */
  public static Features fit(Dataset<?> training, FitContext context, Transform... transforms) {
    return fit(
        training, context, taken -> ColumnDefaults.fit(training, taken, context), transforms);
  }

  /** The same, where {@code rest} encodes the columns of a table that no transform has taken. */
  static Features fit(
      Dataset<?> training,
      FitContext context,
      Function<BitSet, List<Encoder>> rest,
      Transform... transforms) {
    Schema input = training.rows().schema();
    boolean table = !input.columns().isEmpty();
    if (training.rows().storage() instanceof TableStorage cells) {
      cells.checkColumns();
    }
    List<CellRules> rules = Inputs.rulesOf(training.rows());
    Features encoding = null;
    Dataset<?> encoded = null;
    List<Encoder> fitted = new ArrayList<>();
    List<Encoder> defaults = new ArrayList<>();
    for (Transform transform : transforms) {
      boolean direct = !table || transform instanceof ColumnTransform;
      if (encoding == null && !(transform instanceof ColumnTransform)) {
        encoding = fit(training, context, new Transform[0]);
        encoded = encoding.apply(training);
      }
      FittedTransform result = transform.fit(direct ? training : encoded, context);
      if (direct && result instanceof Features group) {
        group.fit(training, context); // checks the schema
        fitted.addAll(group.transforms);
        defaults.addAll(group.defaults);
        rules = group.inputs.rules();
      } else if (direct && result instanceof Encoder encoder) {
        encoder.fit(training, context);
        fitted.add(encoder);
      } else {
        fitted.add(new UserEncoder(transform, result, encoding));
      }
    }
    BitSet taken = new BitSet();
    for (Encoder encoder : joined(fitted, defaults)) {
      encoder.columns().forEach(taken::set);
    }
    if (taken.cardinality() < input.columns().size()) {
      defaults.addAll(rest.apply(taken));
    }
    return new Features(input, rules, fitted, defaults, context);
  }

  private static List<Encoder> joined(List<Encoder> first, List<Encoder> second) {
    List<Encoder> both = new ArrayList<>(first);
    both.addAll(second);
    return List.copyOf(both);
  }

  /** The same labels and weights on the features of the rows. */
  public <L> Dataset<L> apply(Dataset<L> data) {
    return data.withRows(apply(data.rows()));
  }

  /**
   * The features of the rows. The columns of a table are found by name, and images are first
   * brought to the shape of the training images.
   */
  public Rows apply(Rows rows) {
    return apply(rows, context);
  }

  /** The same, with these threads and this listener. */
  public Rows apply(Rows rows, FitContext with) {
    if (keepsNumbers && !needsEncoding(rows)) {
      return Rows.of(inputs.numbers(rows), encoders.isEmpty() ? input() : output);
    }
    FitContext.Progress progress = transforms.isEmpty() ? NO_PROGRESS : with.progress();
    return Rows.of(
        extraction.all(extraction.source(rows), rows.size(), with.threads(), progress), output);
  }

  /** Whether a table has gaps, or other columns than in training, so that it must be copied. */
  private boolean needsEncoding(Rows rows) {
    return inputs.isTable()
        && rows.storage() instanceof TableStorage table
        && !inputs.takesAsStored(rows.schema(), table);
  }

  /** The features of one row, such as an image. */
  public double[] apply(Row row) {
    return apply(row.asRows()).row(0);
  }

  /** The features of one row of numbers: the array itself, if nothing is to be done to it. */
  public double[] apply(double[] row) {
    inputs.requireNumbers(row.length);
    if (keepsNumbers) {
      return row;
    }
    int bad = Vectors.firstNonFinite(row);
    if (bad >= 0) {
      throw Storage.notFinite(0, bad, row[bad]);
    }
    return extraction.one((cells, i) -> cells.load(row)).row(0);
  }

  /** The features of one record, given by column name, as one row. Null is a gap. */
  public Rows apply(Map<String, ?> record) {
    return Rows.of(extraction.one((cells, i) -> cells.load(record)), output);
  }

  /** The features of one text, as one row, if the training rows were texts. */
  public Rows apply(String text) {
    return Rows.of(extraction.one((cells, i) -> cells.load(text)), output);
  }

  /**
   * The first of some rows, to be explained.
   *
   * @hidden
   */
  public Explanation explain(Rows rows) {
    return new Explanation(
        this, apply(rows, FitContext.of(0)), extraction.source(rows).load(new Cells(inputs), 0));
  }

  /**
   * A record, to be explained.
   *
   * @hidden
   */
  public Explanation explain(Map<String, ?> record) {
    return new Explanation(this, apply(record), new Cells(inputs).load(record));
  }

  /**
   * A text, to be explained.
   *
   * @hidden
   */
  public Explanation explain(String text) {
    return new Explanation(this, apply(text), new Cells(inputs).load(text));
  }

  /** What the training rows were. */
  public Schema input() {
    return inputs.schema();
  }

  /** The name of each feature. */
  public List<String> names() {
    return names;
  }

  /** The stretches of features that belong together, in order. */
  public List<FeatureGroup> groups() {
    if (encoders.isEmpty()) {
      return List.of(new FeatureGroup("row", 0, width(), false));
    }
    List<FeatureGroup> groups = new ArrayList<>();
    int start = 0;
    for (Encoder encoder : encoders) {
      for (FeatureGroup own : encoder.groups()) {
        groups.add(
            new FeatureGroup(own.name(), start + own.from(), start + own.to(), own.scaled()));
      }
      start += encoder.width();
    }
    return groups.stream().filter(group -> group.to() > group.from()).toList();
  }

  /** One line for each column of a table, saying what was made of it; otherwise empty. */
  public List<String> describeColumns() {
    return Encoder.describeColumns(encoders);
  }

  /** The transforms that were given, fitted, in the order of their features. */
  public List<FittedTransform> transforms() {
    return transforms.stream().map(Encoder::transform).toList();
  }

  /**
   * Whether the default features of some column were learned with the labels, as those of text are.
   *
   * @hidden
   */
  public boolean defaultsUsedLabels() {
    boolean used = false;
    for (Encoder encoder : defaults) {
      used |= encoder instanceof NGramEncoder;
    }
    return used;
  }

  List<Encoder> encoders() {
    return encoders;
  }

  /**
   * Whether these could be the transforms that it came from. It knows the user's own, and those
   * that were fitted already; the library's recipes are known by their descriptions.
   *
   * @hidden
   */
  public boolean mayComeFrom(List<Transform> given) {
    List<Encoder> fitted = new ArrayList<>();
    for (Transform transform : given) {
      if (transform instanceof Features group) {
        fitted.addAll(group.encoders);
      } else if (transform instanceof Encoder encoder) {
        fitted.add(encoder);
      }
    }
    return fitted.stream()
            .allMatch(other -> encoders.stream().anyMatch(own -> own.continues(other)))
        && transforms.stream()
            .allMatch(own ->
                !(own instanceof UserEncoder user) || user.isAmong(given) || fitted.contains(own));
  }

  /** The same with other encoders, one in place of each. */
  Features with(List<Encoder> others) {
    int given = transforms.size();
    return new Features(
        input(),
        inputs.rules(),
        others.subList(0, given),
        others.subList(given, others.size()),
        context);
  }

  Inputs inputs() {
    return inputs;
  }

  Extraction.Source source(Rows rows) {
    return extraction.source(rows);
  }

  /**
   * What a model file keeps of the features.
   *
   * @throws IllegalArgumentException if a transform is not the library's
   * @hidden
   */
  @SuppressWarnings("exports")
  public State state() {
    return SavedFeatures.state(inputs, transforms, defaults);
  }

  /**
   * The features that gave this state.
   *
   * @throws IllegalArgumentException if none could have
   * @hidden
   */
  @SuppressWarnings("exports")
  public static Features restore(State saved) {
    return SavedFeatures.restore(saved);
  }

  @Override
  public FittedTransform fit(Dataset<?> training, FitContext fitContext) {
    Inputs.requireSame(this, input(), training.rows().schema());
    return this;
  }

  @Override
  public int width() {
    return output.width();
  }

  @Override
  public Extractor newExtractor() {
    Cells cells = new Cells(inputs);
    RowWriter writer = new RowWriter(encoders, false);
    return (row, features) -> {
      inputs.requireNumbers(row.length);
      double[] values = keepsNumbers ? row : writer.write(cells.load(row), 0).values();
      System.arraycopy(values, 0, features, 0, width());
    };
  }

  @Override
  public String toString() {
    return encoders.isEmpty()
        ? "the row itself"
        : encoders.stream().map(Encoder::toString).collect(Collectors.joining(" + "));
  }
}
