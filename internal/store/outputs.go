package store

import (
	"context"
	"encoding/binary"
	"encoding/hex"
)

// maxOutputs is about 200 MB of the encoder's vectors.
const maxOutputs = 100_000

// Outputs returns what a model has computed for those of the inputs that it has seen.
// An input is given by its digest, so an output never goes out of date.
func (s *Store) Outputs(ctx context.Context, model string, inputs [][16]byte) (map[[16]byte][]float32, error) {
	digests := make([]string, len(inputs))
	for i, input := range inputs {
		digests[i] = hex.EncodeToString(input[:])
	}
	const query = `SELECT input, output FROM outputs WHERE model = ? AND input IN (SELECT unhex(value) FROM json_each(?))`
	return view(ctx, s, func(tx *txn) map[[16]byte][]float32 {
		outputs := map[[16]byte][]float32{}
		for rows := range tx.rows(query, model, asJSON(digests)) {
			var input, raw []byte
			err := rows.Scan(&input, &raw)
			if err == nil {
				output := make([]float32, len(raw)/4)
				outputs[[16]byte(input)] = output
				_, err = binary.Decode(raw, binary.LittleEndian, output)
			}
			tx.check(err)
		}
		return outputs
	})
}

// SaveOutputs stores what a model has computed, and makes room by dropping the oldest outputs.
func (s *Store) SaveOutputs(ctx context.Context, model string, outputs map[[16]byte][]float32) error {
	if len(outputs) == 0 {
		return nil
	}
	return s.write(ctx, func(tx *txn) {
		for input, output := range outputs {
			raw, _ := binary.Append(nil, binary.LittleEndian, output)
			tx.exec(`INSERT OR IGNORE INTO outputs VALUES (?, ?, ?)`, model, input[:], raw)
		}
		tx.exec(`DELETE FROM outputs WHERE rowid <= (SELECT max(rowid) FROM outputs) - ?`, maxOutputs)
	})
}
