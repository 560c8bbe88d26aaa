#pragma once

namespace akin {

// Format 1. A change to it after a release needs a new format number and a migration.
inline constexpr const char* kSchema = R"sql(
CREATE TABLE state (  -- One row.
  encoder INTEGER REFERENCES encoders,
  specimens_revision INTEGER NOT NULL DEFAULT 0,
  fields_revision INTEGER NOT NULL DEFAULT 0,
  concepts_revision INTEGER NOT NULL DEFAULT 0);
CREATE TABLE documents (
  kind TEXT NOT NULL, name TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (kind, name));

CREATE TABLE roots (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE);
CREATE TABLE files (
  id INTEGER PRIMARY KEY,
  root INTEGER REFERENCES roots,  -- Null for an imported vector, whose path is its name.
  path TEXT NOT NULL,
  key TEXT NOT NULL,  -- The path, composed and printable: what a typed name is looked up by.
  size INTEGER, modified INTEGER, hash TEXT,
  missing INTEGER NOT NULL DEFAULT 0);
CREATE INDEX files_by_key ON files (key);
CREATE INDEX missing_files ON files (id) WHERE missing;
CREATE TABLE skipped (path TEXT PRIMARY KEY, cause TEXT NOT NULL);
CREATE TABLE specimens (
  id INTEGER PRIMARY KEY,
  file INTEGER NOT NULL REFERENCES files,
  part TEXT NOT NULL DEFAULT '',
  page INTEGER NOT NULL DEFAULT 0, page_width INTEGER, page_height INTEGER,
  x REAL, y REAL, width REAL, height REAL,  -- Null for the whole page.
  UNIQUE (file, part));
CREATE TABLE thumbnails (specimen INTEGER PRIMARY KEY REFERENCES specimens, jpeg BLOB NOT NULL);

CREATE TABLE encoders (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL, weights_hash TEXT NOT NULL, preprocessing TEXT NOT NULL,
  dimension INTEGER NOT NULL, patches INTEGER NOT NULL,
  margin_top REAL NOT NULL, margin_right REAL NOT NULL,
  margin_bottom REAL NOT NULL, margin_left REAL NOT NULL,
  row_count INTEGER NOT NULL DEFAULT 0);  -- The committed length of its two files.
CREATE TABLE embeddings (
  encoder INTEGER NOT NULL REFERENCES encoders, specimen INTEGER NOT NULL REFERENCES specimens,
  row INTEGER NOT NULL, PRIMARY KEY (encoder, specimen)) WITHOUT ROWID;
CREATE TABLE spaces (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  encoder INTEGER NOT NULL UNIQUE REFERENCES encoders,
  row_count INTEGER NOT NULL, present INTEGER NOT NULL,  -- When it was fitted.
  whole BLOB NOT NULL, segments BLOB);

CREATE TABLE fields (id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE);
CREATE TABLE edits (
  id INTEGER PRIMARY KEY, author TEXT NOT NULL, time INTEGER NOT NULL, source TEXT NOT NULL);
CREATE TABLE field_values (
  field INTEGER NOT NULL REFERENCES fields, specimen INTEGER NOT NULL REFERENCES specimens,
  value TEXT NOT NULL,  -- Empty where it was cleared.
  edit INTEGER REFERENCES edits,  -- Null where it follows from the path.
  PRIMARY KEY (field, specimen)) WITHOUT ROWID;
CREATE TABLE replaced_values (  -- What an edit displaced; after an undo, what the undo did.
  edit INTEGER NOT NULL REFERENCES edits, field INTEGER NOT NULL, specimen INTEGER NOT NULL,
  value TEXT NOT NULL, value_edit INTEGER, PRIMARY KEY (edit, field, specimen)) WITHOUT ROWID;

CREATE TABLE concepts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL, key TEXT NOT NULL UNIQUE, opposite TEXT NOT NULL DEFAULT '');
CREATE TABLE examples (
  id INTEGER PRIMARY KEY,
  concept INTEGER NOT NULL REFERENCES concepts,
  key TEXT NOT NULL,  -- The specimen or image, and the region.
  positive INTEGER NOT NULL,
  image TEXT NOT NULL, specimen INTEGER REFERENCES specimens,
  x REAL, y REAL, width REAL, height REAL,
  encoder INTEGER REFERENCES encoders, vector BLOB, picture BLOB,
  UNIQUE (concept, key));

INSERT INTO state DEFAULT VALUES;
)sql";

// Tables that a library of format 1 may lack. They are made as it opens; where they exist, these
// statements write nothing and wait for no writer.
inline constexpr const char* kOptionalTables = R"sql(
CREATE TABLE IF NOT EXISTS annotation_sources (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS annotations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  file INTEGER NOT NULL REFERENCES files, page INTEGER NOT NULL,
  key INTEGER NOT NULL,  -- A hash of the label and the shape.
  source INTEGER NOT NULL REFERENCES annotation_sources, label TEXT NOT NULL,
  x REAL NOT NULL, y REAL NOT NULL, width REAL NOT NULL, height REAL NOT NULL,
  details BLOB NOT NULL,  -- See annotation_blob.h.
  UNIQUE (file, page, key));
CREATE INDEX IF NOT EXISTS annotations_by_source ON annotations (source, label);
CREATE TABLE IF NOT EXISTS annotation_heirs (  -- Later sources that have the same annotation.
  annotation INTEGER NOT NULL, source INTEGER NOT NULL REFERENCES annotation_sources,
  PRIMARY KEY (annotation, source)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS replaced_vectors (  -- What an import of vectors did, for undoing it.
  edit INTEGER NOT NULL REFERENCES edits, specimen INTEGER NOT NULL, encoder INTEGER NOT NULL,
  old_row INTEGER, new_row INTEGER, PRIMARY KEY (edit, specimen)) WITHOUT ROWID;
)sql";

// Made by the first edit, so that a library without it still opens where it cannot be written.
inline constexpr const char* kEditRevisions = R"sql(
CREATE TABLE IF NOT EXISTS edit_revisions (  -- Those that only made, undid or redid an edit.
  fields_revision INTEGER PRIMARY KEY, edit INTEGER NOT NULL REFERENCES edits);
)sql";

}  // namespace akin
