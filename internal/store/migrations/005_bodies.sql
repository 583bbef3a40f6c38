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
