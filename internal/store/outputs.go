package store

import (
	"context"
	"database/sql"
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
	outputs := map[[16]byte][]float32{}
	_, err := read(ctx, s, func(rows *sql.Rows) (_ struct{}, err error) {
		var input, raw []byte
		if err = rows.Scan(&input, &raw); err == nil {
			output := make([]float32, len(raw)/4)
			outputs[[16]byte(input)] = output
			_, err = binary.Decode(raw, binary.LittleEndian, output)
		}
		return struct{}{}, err
	}, `SELECT input, output FROM outputs WHERE model = ? AND input IN (SELECT unhex(value) FROM json_each(?))`, model, asJSON(digests))
	return outputs, err
}

// SaveOutputs makes room by dropping the oldest.
func (s *Store) SaveOutputs(ctx context.Context, model string, outputs map[[16]byte][]float32) error {
	if len(outputs) == 0 {
		return nil
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		for input, output := range outputs {
			raw, _ := binary.Append(nil, binary.LittleEndian, output)
			if err := execute(tx, `INSERT OR IGNORE INTO outputs VALUES (?, ?, ?)`, model, input[:], raw); err != nil {
				return err
			}
		}
		return execute(tx, `DELETE FROM outputs WHERE rowid <= (SELECT max(rowid) FROM outputs) - ?`, maxOutputs)
	})
}
