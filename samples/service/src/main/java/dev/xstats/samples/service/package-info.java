/** An HTTP service on loopback that lists primes, with its rows on a {@code /metrics} page. */
@NullMarked
package dev.xstats.samples.service;

import org.jspecify.annotations.NullMarked;
