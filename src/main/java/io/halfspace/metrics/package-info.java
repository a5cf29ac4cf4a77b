/** How good a classifier's predictions are: accuracy, per-class figures, curves and a report. */
package io.halfspace.metrics;
