/** What a trained model makes of each column: importance, curves, pairs and odds ratios. */
package io.halfspace.effects;
