/** What generated code calls. It stays compatible, but is not for programs to use. */
package dev.xstats.link;
