package io.halfspace.optim;

import io.halfspace.internal.Require;
import io.halfspace.score.Parameters;
import io.halfspace.state.State;
import java.util.Arrays;

/**
 * Saves numbers to a state, or loads them from it, so that a solver lists what it remembers only
 * once. A method returns the value to go on with, and an array is loaded in place.
 */
record Exchange(State state, boolean loads) {

  /** The same for a branch of the state. */
  Exchange part(String name) {
    return new Exchange(state.part(name), loads);
  }

  private State with(String name, Object value) {
    return loads ? state : state.put(name, value);
  }

  double number(String name, double value) {
    return with(name, value).number(name);
  }

  boolean flag(String name, boolean value) {
    return with(name, value).flag(name);
  }

  StopReason reason(String name, StopReason value) {
    return with(name, value).constant(name, StopReason.class);
  }

  /** A whole number from 0 to {@code most}. */
  int count(String name, int value, int most) {
    int count = with(name, value).integer(name);
    Require.that(0 <= count && count <= most, "%s is %d, outside 0 to %d", name, count, most);
    return count;
  }

  /** Rows of one length. */
  void rows(String name, double[]... rows) {
    double[][] saved = with(name, rows).matrix(name);
    int width = rows.length == 0 ? 0 : rows[0].length;
    Require.that(
        saved.length == rows.length && Arrays.stream(saved).allMatch(row -> row.length == width),
        "%s is not %d x %d numbers",
        name,
        rows.length,
        width);
    for (int i = 0; loads && i < rows.length; i++) {
      System.arraycopy(saved[i], 0, rows[i], 0, width);
    }
  }

  void rows(String name, float[][] rows) {
    double[][] wide = new double[rows.length][rows[0].length];
    for (int i = 0; i < rows.length; i++) {
      float[] row = rows[i];
      Arrays.setAll(wide[i], j -> row[j]);
    }
    rows(name, wide);
    for (int i = 0; loads && i < rows.length; i++) {
      for (int j = 0; j < rows[i].length; j++) {
        rows[i][j] = (float) wide[i][j];
      }
    }
  }

  void parameters(String name, Parameters p) {
    rows(name + ".weights", p.weights());
    rows(name + ".bias", p.bias());
  }
}
