package dev.xstats.samples.service;

import java.math.BigInteger;
import java.util.BitSet;
import java.util.Locale;
import java.util.StringJoiner;

/** What the service can be asked about a number. */
enum Route {
  /** The primes below it. */
  PRIMES,
  /** The first prime above it. */
  NEXT;

  static final int LIMIT = 1_000_000;

  /** The start of the route's path, which the number follows. */
  String path() {
    return "/" + name().toLowerCase(Locale.ROOT) + "/";
  }

  String answer(int number) {
    return this == PRIMES
        ? primesBelow(number)
        : BigInteger.valueOf(number).nextProbablePrime().toString();
  }

  private static String primesBelow(int limit) {
    StringJoiner primes = new StringJoiner(" ");
    BitSet composite = new BitSet(limit);
    for (int prime = 2; prime < limit; prime = composite.nextClearBit(prime + 1)) {
      primes.add(Integer.toString(prime));
      for (long multiple = (long) prime * prime; multiple < limit; multiple += prime) {
        composite.set((int) multiple);
      }
    }
    return primes.toString();
  }
}
