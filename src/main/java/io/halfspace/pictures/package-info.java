/** Pictures of what a classifier has learned, and of where it goes wrong. */
package io.halfspace.pictures;
