-- Words that the user marked in a paper. They are found again by their text, in any version.
CREATE TABLE highlights (
	id         TEXT NOT NULL, -- the paper's, without a version
	key        TEXT NOT NULL, -- a digest of the words, the same on every machine
	version    INTEGER NOT NULL,
	section    TEXT NOT NULL,
	preceding  TEXT NOT NULL, -- a few words, which tell repeats apart
	text       TEXT NOT NULL,
	note       TEXT NOT NULL,
	created_ms INTEGER NOT NULL,
	PRIMARY KEY (id, key)
) STRICT;
