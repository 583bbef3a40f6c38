-- Papers' texts and PDFs, as fetched on request. The oldest give way at a limit on size.
CREATE TABLE bodies (
	id    TEXT NOT NULL, -- with its version
	form  TEXT NOT NULL,
	used  INTEGER NOT NULL,
	place INTEGER NOT NULL, -- the passage at which the user stopped reading
	data  BLOB NOT NULL,
	PRIMARY KEY (id, form)
) STRICT;

-- The passages of papers' bodies that a trail was shown.
CREATE TABLE trail_passages (
	trail   TEXT NOT NULL REFERENCES trails ON DELETE CASCADE,
	id      TEXT NOT NULL,
	section TEXT NOT NULL,
	text    TEXT NOT NULL,
	record  TEXT NOT NULL,
	UNIQUE (trail, id, text)
) STRICT;

-- What catalogs other than arXiv have answered.
CREATE TABLE answers (
	kind     TEXT NOT NULL, -- of question, and the address that it was put to
	question TEXT NOT NULL,
	answer   TEXT NOT NULL,
	created  INTEGER NOT NULL,
	expires  INTEGER NOT NULL,
	PRIMARY KEY (kind, question)
) STRICT;
CREATE INDEX answers_expires ON answers (expires);
