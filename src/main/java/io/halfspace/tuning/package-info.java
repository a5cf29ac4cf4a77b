/** Choosing settings honestly: cross-validation, grid search and a path over λ. */
package io.halfspace.tuning;
