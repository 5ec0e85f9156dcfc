package dev.xstats.processor.read;

import dev.xstats.processor.model.Site;

/** An annotation value is not known yet; a later round may generate the constant that it names. */
public final class UnresolvedValueException extends Exception {
  private static final long serialVersionUID = 1;

  private final transient Site site;

  UnresolvedValueException(Site site) {
    this.site = site;
  }

  /** Where the value is used. */
  public Site site() {
    return site;
  }
}
