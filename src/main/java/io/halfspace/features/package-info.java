/** What happens to a row before it is scored: feature extraction and scaling. */
package io.halfspace.features;
