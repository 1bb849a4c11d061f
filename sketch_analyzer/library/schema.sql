-- The library's tables. A new file gets every version's statements, and an older file those after its own.
-- Never change a released version: tests/library keeps a file of each, which must open whole.
-- `key` is a name as it is compared. `ink` and `details` are a sketch, as packing.py packs it.
-- AUTOINCREMENT keeps an id from being used twice, so that an undone removal finds its place free.

-- Version 1

CREATE TABLE authors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE
);

CREATE TABLE sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,
    base TEXT  -- The bundled subject that it adds to.
);

CREATE TABLE labels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id INTEGER NOT NULL REFERENCES sets,
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    tokens TEXT NOT NULL,  -- JSON: the codes that stand for it in sketches and models. A merged label has several.
    UNIQUE (set_id, key)
);

CREATE TABLE sketches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id INTEGER NOT NULL REFERENCES sets,
    author_id INTEGER REFERENCES authors,
    digest TEXT NOT NULL,
    tokens TEXT NOT NULL,  -- JSON: for each stroke a label's code or null, or a list of that and its pieces'.
    details BLOB NOT NULL,
    ink BLOB NOT NULL,
    UNIQUE (set_id, digest)
);
CREATE INDEX sketches_in_order ON sketches (set_id, id, tokens);
CREATE INDEX sketches_by_author ON sketches (author_id, digest);

CREATE TABLE enrolments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    author_id INTEGER NOT NULL REFERENCES authors,
    digest TEXT NOT NULL,
    details BLOB NOT NULL,
    ink BLOB NOT NULL,
    UNIQUE (author_id, digest)
);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    target_id INTEGER NOT NULL REFERENCES authors,  -- Whose style is practised.
    author_id INTEGER REFERENCES authors,
    score REAL NOT NULL,
    time REAL NOT NULL,  -- Seconds since 1970.
    details BLOB NOT NULL,
    ink BLOB NOT NULL
);

CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    turn INTEGER NOT NULL,  -- Rises with every save; the highest is the draft, the rest are Recent.
    time REAL NOT NULL,
    author_id INTEGER REFERENCES authors,
    strokes TEXT NOT NULL,  -- JSON: ids in draft_strokes, in order.
    labels TEXT NOT NULL,
    details BLOB NOT NULL
);
CREATE INDEX drafts_in_order ON drafts (turn);

CREATE TABLE draft_strokes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    draft_id INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
    ink BLOB NOT NULL
);
CREATE INDEX draft_strokes_by_draft ON draft_strokes (draft_id);

CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    shelf TEXT NOT NULL,  -- "poses" or "templates".
    position INTEGER NOT NULL,
    data TEXT NOT NULL,  -- JSON.
    labels TEXT NOT NULL,
    details BLOB NOT NULL,
    ink BLOB NOT NULL
);

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE history (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner TEXT NOT NULL,  -- The window or command that made the change.
    description TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,  -- 0, or its place among the undone changes.
    topics TEXT NOT NULL,  -- JSON: the revisions that it raises.
    steps BLOB NOT NULL
);

CREATE TABLE revisions (
    topic TEXT PRIMARY KEY,  -- "set 3" or "authors"; "labels" and "drafts" number label codes and turns.
    number INTEGER NOT NULL
);

CREATE TABLE caches (
    topic TEXT NOT NULL,  -- "set 3" or "styles".
    name TEXT NOT NULL,
    revision INTEGER NOT NULL,  -- The set's or, for a style, a checksum of what it was measured from.
    data BLOB NOT NULL,
    PRIMARY KEY (topic, name)
);

-- Version 2

ALTER TABLE labels ADD COLUMN colour TEXT;  -- "#rrggbb", if the user chose one.
ALTER TABLE sketches ADD COLUMN unenrolled INTEGER;  -- 1 if it names its author without enrolling them.
ALTER TABLE authors ADD COLUMN unenrolled INTEGER;  -- 1 if only such sketches name them.

CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    role TEXT NOT NULL,  -- Whether it is only a "lesson", or is kept by its "teacher" or by a "pupil".
    folder TEXT NOT NULL,  -- Where its hand-ins came from, or go to.
    lesson_key TEXT NOT NULL,
    lesson BLOB NOT NULL  -- The lesson's file.
);

CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    token TEXT NOT NULL,  -- Tells two pupils of one name apart.
    name TEXT NOT NULL,
    time REAL NOT NULL,  -- Seconds since 1970.
    data TEXT NOT NULL,  -- JSON: marks and comment.
    details BLOB NOT NULL,
    ink BLOB NOT NULL,
    UNIQUE (class_id, token)
);
