package dev.trimtab.connectors.search;

import dev.trimtab.algorithms.projects.Application;
import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.Viewer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.miscellaneous.PerFieldAnalyzerWrapper;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;

/** How a project is indexed, and how conditions ask for it. */
final class Documents {
  static final String ID = "id";
  static final String READER = "reader";
  static final Term EXHIBITED = new Term("exhibited", "true");

  private static final String STATE = "state";
  private static final String FIELD = "field-name";
  private static final String MENTOR = "mentor";
  private static final String APPLICANT = "applicant";
  private static final String START = "start";
  private static final String END = "end";
  private static final FieldType TEXT = wordsOnly();

  private Documents() {}

  static Analyzer analyzer() {
    Map<String, Analyzer> spellings = new HashMap<>();
    for (Section section : Section.values()) {
      spellings.put(section.spellings(), Words.SPELLINGS);
    }
    return new PerFieldAnalyzerWrapper(Words.STEMS, spellings);
  }

  static Document of(Project project) {
    Application application = project.application();
    Document document = new Document();
    document.add(new BinaryDocValuesField(ID, new BytesRef(project.id())));
    document.add(key(ID, project.id()));
    project.readers().forEach(reader -> document.add(key(READER, reader)));
    if (project.exhibit().isPresent()) {
      document.add(key(EXHIBITED.field(), EXHIBITED.text()));
    }
    document.add(key(STATE, project.state().label()));
    document.add(key(FIELD, application.field()));
    document.add(key(MENTOR, application.mentor()));
    document.add(key(APPLICANT, project.applicant()));
    document.add(new LongPoint(START, application.start().toEpochDay()));
    document.add(new LongPoint(END, application.end().toEpochDay()));
    for (Section section : Section.values()) {
      String text = section.of(project);
      document.add(new Field(section.label(), text, TEXT));
      document.add(new Field(section.spellings(), text, TEXT));
    }
    return document;
  }

  /** The conditions on what an exhibit holds. */
  static List<Query> open(Conditions conditions) {
    List<Query> all = new ArrayList<>();
    conditions.field().ifPresent(field -> all.add(is(FIELD, field)));
    conditions
        .from()
        .ifPresent(day -> all.add(LongPoint.newRangeQuery(END, day.toEpochDay(), Long.MAX_VALUE)));
    conditions
        .to()
        .ifPresent(
            day -> all.add(LongPoint.newRangeQuery(START, Long.MIN_VALUE, day.toEpochDay())));
    return all;
  }

  /** The conditions on what only readers know. */
  static List<Query> closed(Conditions conditions, Viewer viewer) {
    List<Query> all = new ArrayList<>();
    conditions.state().ifPresent(state -> all.add(is(STATE, state.label())));
    conditions.mentor().ifPresent(mentor -> all.add(is(MENTOR, mentor)));
    if (conditions.mine()) {
      all.add(is(APPLICANT, viewer.login()));
    }
    return all;
  }

  private static Query is(String field, String value) {
    return new TermQuery(new Term(field, value));
  }

  private static Field key(String field, String value) {
    return new StringField(field, value, Field.Store.NO);
  }

  private static FieldType wordsOnly() {
    FieldType type = new FieldType();
    type.setIndexOptions(IndexOptions.DOCS);
    type.setOmitNorms(true);
    type.freeze();
    return type;
  }
}
