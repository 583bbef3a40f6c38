package model

// Tokens frames an input as Run does, under another limit.
func (m *Model) Tokens(in Input, limit int) []int32 {
	l, err := m.load()
	if err != nil {
		panic(err)
	}
	return l.tokenizer.frame(in, limit)
}

func (m *Model) IsLoaded() bool { return m.loaded != nil }

var PieceSize = pieceSize
