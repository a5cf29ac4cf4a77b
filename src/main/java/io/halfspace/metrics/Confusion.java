package io.halfspace.metrics;

/**
 * One kind of mistake.
 *
 * @param <L> the type of the labels
 * @param actual the true label
 * @param predicted the label given instead
 * @param count the number of such rows, or their total weight
 */
public record Confusion<L>(L actual, L predicted, double count) {}
