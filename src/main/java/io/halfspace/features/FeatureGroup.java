package io.halfspace.features;

/**
 * Consecutive features that come from one column, one pair of columns or one transform.
 *
 * @param name where they come from
 * @param from the first feature
 * @param to the feature after the last
 * @param scaled whether they are already on their footing, as indicators and TF-IDF are; the
 *     default scaling leaves such features as they are
 */
public record FeatureGroup(String name, int from, int to, boolean scaled) {}
