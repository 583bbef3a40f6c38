-- What the local models have computed. The oldest give way at a limit on rows.
CREATE TABLE outputs (
	model  TEXT NOT NULL,
	input  BLOB NOT NULL, -- a digest
	output BLOB NOT NULL, -- float32s, little-endian
	UNIQUE (model, input)
) STRICT;

-- What the user was offered and said no to.
CREATE TABLE declined (
	offer TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;
