package dev.xstats.processor.javac;

import dev.xstats.config.Mask;
import dev.xstats.processor.check.Problem;
import dev.xstats.processor.check.TableChecker;
import dev.xstats.processor.check.Tag;
import dev.xstats.processor.generate.PlaceholderClass;
import dev.xstats.processor.generate.StatsClass;
import dev.xstats.processor.model.CompileMasks;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.Site;
import dev.xstats.processor.model.TableContext;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.processor.read.Regions;
import dev.xstats.processor.read.TableContextReader;
import dev.xstats.processor.read.TableReader;
import dev.xstats.processor.read.UnresolvedValueException;
import dev.xstats.processor.weave.WeavingListener;
import dev.xstats.weaver.RowKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.annotation.processing.Messager;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;

/**
 * Takes the tables of one compilation through its rounds.
 *
 * <p>Errors wait for the last round. An earlier one would end processing before javac had seen the
 * generated classes, and it would first report each import of them as a missing symbol. So a table
 * with mistakes gets a placeholder class at once, and is read and checked again at the end.
 */
final class TableRounds {
  private final Elements elements;
  private final ProblemPrinter printer;
  private final Messager messager;
  private final CompileMasks masks;
  private final boolean isOptional;

  /** Set until it has been reported, if the release is one that only an optional runtime suits. */
  private boolean isReleaseTooOld;

  private final TableReader tableReader;
  private final TableContextReader surroundingsReader;
  private final SourceWriter writer;
  private final UnwovenNotice unwovenNotice;
  private final TableChecker checker = new TableChecker();

  // Sorted, so that the order of the source files changes nothing.
  private final Set<TypeKey> waiting = new TreeSet<>();
  private final Set<TypeKey> faulty = new TreeSet<>();
  private final Set<TypeKey> needWeaving = new TreeSet<>();
  private final Map<TypeKey, String> writeErrors = new TreeMap<>();
  private final Set<String> modulesToldOfRuntime = new HashSet<>();

  TableRounds(ProcessingEnvironment environment, boolean canWeave) {
    Options options = new Options(environment.getOptions());
    unwovenNotice = new UnwovenNotice(environment.getMessager(), options.weaves(), canWeave);
    elements = environment.getElementUtils();
    printer = new ProblemPrinter(environment);
    messager = environment.getMessager();
    masks = options.masks();
    isOptional = options.isOptional();
    // Tables have always compiled from 14 on.
    isReleaseTooOld =
        !isOptional && environment.getSourceVersion().compareTo(SourceVersion.RELEASE_14) < 0;
    tableReader = new TableReader(elements);
    surroundingsReader = new TableContextReader(elements);
    writer = new SourceWriter(environment.getFiler());
  }

  /** Notes a type that has an XStats annotation on itself or on a member. */
  void add(TypeElement type) {
    waiting.add(TypeKey.of(type, elements));
  }

  /** Generates a class for each table whose annotation values are known by now. */
  void generateResolved() {
    List<TableDeclaration> resolved = new ArrayList<>();
    for (TypeKey key : List.copyOf(waiting)) {
      try {
        resolved.add(tableReader.read(key.resolve(elements)));
        waiting.remove(key);
      } catch (UnresolvedValueException e) {
        // Stays waiting: another processor may yet generate the value.
      }
    }
    // An enum that lacks @StatsTable must not take a real table's class name.
    resolved.sort(Comparator.comparing(table -> !table.isTable()));
    resolved.forEach(this::generate);
  }

  private void generate(TableDeclaration table) {
    TypeKey key = TypeKey.of(table.type(), elements);
    TableContext context = surroundingsReader.read(table);
    if (checker.check(table, context).isEmpty()
        && context.seesRuntime()
        && !(isReleaseTooOld && table.isTable())) {
      if (table.isTable()) {
        for (Mask mask : List.of(masks.stats(), masks.trace())) {
          mask.takeWarning(table.name(), table.categoryNames())
              .ifPresent(
                  text ->
                      messager.printMessage(Diagnostic.Kind.WARNING, Tag.MASK.message("%s", text)));
        }
        writer
            .write(table, StatsClass.source(table, context, masks, isOptional))
            .ifPresent(error -> writeErrors.put(key, error));
      }
      for (Row row : table.memberRows()) {
        if (row.kind() == RowKind.TIME_VAL
            && row.returnsStage()
            && !row.options().async().value()) {
          messager.printMessage(
              Diagnostic.Kind.NOTE,
              Tag.ASYNC.message(
                  "%s times only how long this method takes to return its stage; add async = true to time it to completion",
                  row.name()),
              row.element());
        }
      }
      if (!table.memberRows().isEmpty() || Regions.anyIn(table.type())) {
        needWeaving.add(key);
      }
      return;
    }
    faulty.add(key);
    if ((table.isTable() || table.isEnum()) && checker.ownsClassName(table, context)) {
      // If this fails too, the table's own mistakes are still the ones to show.
      Optional<String> unused = writer.write(table, PlaceholderClass.source(table, context));
    }
  }

  /**
   * Reports every mistake. After an earlier error, an unresolved value is not reported, since that
   * error may be its cause.
   */
  void report(boolean errorRaised) {
    faulty.addAll(waiting);
    for (TypeKey key : faulty) {
      try {
        reportMistakes(tableReader.read(key.resolve(elements)));
      } catch (UnresolvedValueException e) {
        if (!errorRaised) {
          printer.print(
              new Problem(
                  e.site(),
                  Tag.UNRESOLVED.message(
                      "No class was generated for %s because this value is unknown; use a constant that javac can find",
                      key.name())));
        }
      }
    }
    needWeaving.forEach(key -> unwovenNotice.printIfDue(key.resolve(elements)));
    writeErrors.forEach(
        (key, error) -> printer.print(new Problem(Site.of(key.resolve(elements)), error)));
  }

  private void reportMistakes(TableDeclaration table) {
    TableContext context = surroundingsReader.read(table);
    checker.check(table, context).forEach(printer::print);
    if (table.isTable() && isReleaseTooOld) {
      isReleaseTooOld = false;
      printer.print(
          new Problem(Site.of(table.type()), Tag.OPTIONAL.message(WeavingListener.OLD_RELEASE)));
    }
    if (table.isTable()
        && !context.seesRuntime()
        && modulesToldOfRuntime.add(context.moduleName())) {
      printer.print(TableChecker.missingRuntime(table, context));
    }
  }
}
