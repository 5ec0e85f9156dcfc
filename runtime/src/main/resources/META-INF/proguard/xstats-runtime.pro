# Rules for ProGuard and R8. What a program does not use can still be removed.

# The order of stores and the depth of calls are part of the design, and the JIT trusts records.
-keep,allowshrinking class dev.xstats.** { *; }
-keepattributes Record,RuntimeVisibleAnnotations

# What is found by name.
-keepclassmembers class dev.xstats.** { <fields>; }
-keepclassmembers enum dev.xstats.** { public static **[] values(); }
-keepclassmembers class dev.xstats.host.Gate { *** neverCalled(...); }
-keepclassmembers class dev.xstats.link.Table { *** xstatsLiveSession(); }
-keepclassmembers class * { synthetic void xstats$woven(); }

# JSpecify, JMX and JFR are all optional.
-dontwarn dev.xstats.**
