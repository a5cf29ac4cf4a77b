package bench;

import java.util.List;

/** {@link Defaults} on the tables, for splines with interactions. */
public final class SplineDefaults {
  private SplineDefaults() {}

  /** Takes the arguments of {@link Defaults}. */
  public static void main(String[] args) throws Exception {
    Defaults.run(args, List.of("tables"), Tables.SPLINES);
  }
}
