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

-- What a reviewer answered on a claim. The user paid for it, so it is no cache.
CREATE TABLE claim_reviews (
	question TEXT NOT NULL, -- a digest of the claim and the paper
	model    TEXT NOT NULL,
	review   TEXT NOT NULL, -- JSON
	UNIQUE (question, model)
) STRICT;

-- The quotations that the rule "support" has refused once.
CREATE TABLE trail_refusals (
	trail   TEXT NOT NULL REFERENCES trails ON DELETE CASCADE,
	refusal TEXT NOT NULL, -- a digest of the claim and the sentence
	UNIQUE (trail, refusal)
) STRICT;
