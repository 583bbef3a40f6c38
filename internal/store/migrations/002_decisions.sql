-- What a person decided about a citation, by a digest of its id and passage.
CREATE TABLE decisions (
	citation TEXT PRIMARY KEY,
	decision TEXT NOT NULL CHECK (decision IN ('', 'confirmed', 'rejected')),
	note     TEXT NOT NULL
) STRICT, WITHOUT ROWID;
