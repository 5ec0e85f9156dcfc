/** What programs call: {@link dev.xstats.XStats}, and the figures that it returns. */
package dev.xstats;
