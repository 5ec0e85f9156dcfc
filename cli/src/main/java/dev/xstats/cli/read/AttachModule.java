package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;

/** Checks for the JDK's attach API, without which the classes that use it cannot be loaded. */
final class AttachModule {
  private AttachModule() {}

  static void require(String command) {
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw new BadInputException(command + " needs the module jdk.attach; set JAVA_HOME to a JDK");
    }
  }
}
