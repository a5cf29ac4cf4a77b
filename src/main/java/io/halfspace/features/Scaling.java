package io.halfspace.features;

import io.halfspace.internal.Require;
import java.util.Locale;
import java.util.Objects;

/**
 * x′ = (x − shift)·scale for each feature, with shift and scale taken from the training rows.
 *
 * @param kind how shift and scale are chosen
 * @param min the low end of {@link Kind#RANGE}; otherwise 0
 * @param max the high end of {@link Kind#RANGE}; otherwise 1
 */
public record Scaling(Kind kind, double min, double max) {
  /** The ways to choose shift and scale; see the method of the same name. */
  public enum Kind {
    /** {@link Scaling#none}. */
    NONE,
    /** {@link Scaling#center}. */
    CENTER,
    /** {@link Scaling#standardize}. */
    STANDARDIZE,
    /** {@link Scaling#range}. */
    RANGE,
    /** {@link Scaling#rootMeanSquare}. */
    ROOT_MEAN_SQUARE,
    /** {@link Scaling#sparse}. */
    SPARSE,
    /** {@link Scaling#automatic}. */
    AUTOMATIC
  }

  /** Checks the range. */
  public Scaling {
    Objects.requireNonNull(kind, "kind");
    Require.that(
        kind == Kind.RANGE || min == 0 && max == 1,
        "%s has no ends, but was given %s to %s; use Scaling.range",
        kind,
        min,
        max);
    Require.that(
        min < max && Double.isFinite(max - min),
        "A range needs finite ends with min below max, but is %s to %s",
        min,
        max);
  }

  /** The features as they are. */
  public static Scaling none() {
    return new Scaling(Kind.NONE, 0, 1);
  }

  /** x − mean: for images, subtracts the mean image. */
  public static Scaling center() {
    return new Scaling(Kind.CENTER, 0, 1);
  }

  /** (x − mean) / deviation, with the population deviation. A constant feature becomes 0. */
  public static Scaling standardize() {
    return new Scaling(Kind.STANDARDIZE, 0, 1);
  }

  /** Maps each feature's least and greatest training value to min and max; a constant one to 0. */
  public static Scaling range(double min, double max) {
    return new Scaling(Kind.RANGE, min, max);
  }

  /** x / √(mean of x²): evens out the units without a shift, for a model that has no bias. */
  public static Scaling rootMeanSquare() {
    return new Scaling(Kind.ROOT_MEAN_SQUARE, 0, 1);
  }

  /**
   * The default, which knows what a column is. Numbers are standardised. A column that has one
   * value in most rows, such as a rare tag or a word, is divided by the size of its other values
   * instead, since standardising would make a word seen once as loud as any other. Categories, text
   * and splines are left as their transforms made them. A model without a bias gets no shift.
   */
  public static Scaling automatic() {
    return new Scaling(Kind.AUTOMATIC, 0, 1);
  }

  /** {@link #automatic} with no shift, so that zeros stay zeros. */
  public static Scaling sparse() {
    return new Scaling(Kind.SPARSE, 0, 1);
  }

  @Override
  public String toString() {
    return kind == Kind.RANGE
        ? "range(" + min + ", " + max + ")"
        : kind.name().toLowerCase(Locale.ROOT);
  }
}
