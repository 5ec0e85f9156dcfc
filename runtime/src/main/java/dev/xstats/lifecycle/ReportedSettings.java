package dev.xstats.lifecycle;

import dev.xstats.host.Warnings;
import dev.xstats.model.SettingValue;
import dev.xstats.text.Messages;
import dev.xstats.text.Secrets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** XStats' settings, followed by those that the program reports. */
final class ReportedSettings {
  private static final int MOST_PROGRAM_SETTINGS = 1000;

  private final List<SettingValue> own;
  private final Map<String, SettingValue> programs = new LinkedHashMap<>();
  private final Map<String, SettingValue> unprinted = new LinkedHashMap<>();
  private final AtomicBoolean warnedOfLimit = new AtomicBoolean();
  private boolean ownArePrinted;

  ReportedSettings(List<SettingValue> own) {
    this.own = own;
  }

  void report(String name, @Nullable Object value) {
    String text = text(value);
    String shown = text == null ? null : Secrets.maskValue(name, text);
    SettingValue setting = new SettingValue(name, shown, SettingValue.Source.PROGRAM);
    if (!keep(setting) && warnedOfLimit.compareAndSet(false, true)) {
      Warnings.warn(
          "the program has reported "
              + MOST_PROGRAM_SETTINGS
              + " settings; '"
              + Messages.truncate(name)
              + "' and later names are left out");
    }
  }

  /** Runs the program's {@code toString}, so it is called outside the lock. */
  private static @Nullable String text(@Nullable Object value) {
    if (value instanceof Boolean yes) {
      return yes ? "YES" : "NO";
    }
    try {
      if (value != null && value.getClass().isArray()) {
        // An array's own text is its address, in which every rank would differ.
        String wrapped = Arrays.deepToString(new Object[] {value});
        return wrapped.substring(1, wrapped.length() - 1);
      }
      return value == null ? null : value.toString();
    } catch (Throwable thrown) {
      return "toString() threw " + Messages.describe(thrown);
    }
  }

  private synchronized boolean keep(SettingValue setting) {
    SettingValue earlier = programs.get(setting.name());
    if (earlier == null && programs.size() == MOST_PROGRAM_SETTINGS) {
      return false;
    }
    if (earlier == null || !Objects.equals(earlier.value(), setting.value())) {
      programs.put(setting.name(), setting);
      unprinted.put(setting.name(), setting);
    }
    return true;
  }

  List<SettingValue> all() {
    return after(own);
  }

  /** The program's settings, after others of XStats than those of the process. */
  synchronized List<SettingValue> after(List<SettingValue> ofRecording) {
    List<SettingValue> all = new ArrayList<>(ofRecording);
    all.addAll(programs.values());
    return all;
  }

  /** The settings that are new or have changed since the last call. */
  synchronized List<SettingValue> takeUnprinted() {
    List<SettingValue> taken = new ArrayList<>(ownArePrinted ? List.of() : own);
    taken.addAll(unprinted.values());
    ownArePrinted = true;
    unprinted.clear();
    return taken;
  }
}
