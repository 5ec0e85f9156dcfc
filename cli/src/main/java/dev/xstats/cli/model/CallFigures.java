package dev.xstats.cli.model;

import java.util.function.DoubleBinaryOperator;

/**
 * What a profile holds on a function or a call path, in the unit of its metric. All of it adds up.
 *
 * @param exclusiveSquares the sum of the squares of each call's exclusive figure; 0 if not recorded
 * @param probeCost what the probes of these calls cost; 0 if not known
 */
public record CallFigures(
    double calls,
    double childCalls,
    double exclusive,
    double inclusive,
    double exclusiveSquares,
    double probeCost) {
  public static final CallFigures ZERO = new CallFigures(0, 0, 0, 0, 0, 0);

  public CallFigures plus(CallFigures other) {
    return combine(other, Double::sum);
  }

  public CallFigures minus(CallFigures other) {
    return combine(other, (mine, theirs) -> mine - theirs);
  }

  public CallFigures min(CallFigures other) {
    return combine(other, Math::min);
  }

  public CallFigures max(CallFigures other) {
    return combine(other, Math::max);
  }

  public CallFigures dividedBy(double divisor) {
    return combine(this, (mine, unused) -> mine / divisor);
  }

  public CallFigures withInclusive(double value) {
    return new CallFigures(calls, childCalls, exclusive, value, exclusiveSquares, probeCost);
  }

  /** The standard deviation of the exclusive figure over the calls. */
  public double deviation() {
    if (calls <= 0 || exclusiveSquares == 0) {
      return 0;
    }
    double mean = exclusive / calls;
    double variance = Math.abs(exclusiveSquares / calls - mean * mean);
    // Files keep 16 digits, so less than this is their rounding.
    return variance < 2e-15 * mean * mean ? 0 : Math.sqrt(variance);
  }

  private CallFigures combine(CallFigures other, DoubleBinaryOperator operator) {
    return new CallFigures(
        operator.applyAsDouble(calls, other.calls),
        operator.applyAsDouble(childCalls, other.childCalls),
        operator.applyAsDouble(exclusive, other.exclusive),
        operator.applyAsDouble(inclusive, other.inclusive),
        operator.applyAsDouble(exclusiveSquares, other.exclusiveSquares),
        operator.applyAsDouble(probeCost, other.probeCost));
  }
}
