package io.halfspace.metrics;

/**
 * The figures of one class, or their average over classes. A ratio whose denominator is zero is 0.
 *
 * @param precision the share of the rows predicted as the class that belong to it
 * @param recall the share of the rows of the class that are predicted as it
 * @param f1 2·precision·recall / (precision + recall)
 * @param support the number of rows of the class, or their total weight
 */
public record ClassMetrics(double precision, double recall, double f1, double support) {}
