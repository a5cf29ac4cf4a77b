/** The front door: a {@link io.halfspace.Trainer} assembles the parts and fits a classifier. */
package io.halfspace;
