package model

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
)

// tensor is a matrix or a vector in a safetensors file. Its rows are read on demand.
type tensor struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`

	data *io.SectionReader
}

// readTensors reads the header of a file whose checksum is known. A classifier's names lose their "roberta." prefix.
func readTensors(file io.ReaderAt) (map[string]tensor, error) {
	var size int64
	if err := binary.Read(io.NewSectionReader(file, 0, 8), binary.LittleEndian, &size); err != nil {
		return nil, err
	}
	var header map[string]tensor
	if err := json.NewDecoder(io.NewSectionReader(file, 8, size)).Decode(&header); err != nil {
		return nil, err
	}
	tensors := map[string]tensor{}
	for name, t := range header {
		t.data = io.NewSectionReader(file, 8+size+t.Offsets[0], t.Offsets[1]-t.Offsets[0])
		tensors[strings.TrimPrefix(name, "roberta.")] = t
	}
	return tensors, nil
}

func (t tensor) width() int { return t.Shape[len(t.Shape)-1] }

// row fills values from row i, of which a vector has one.
func (t tensor) row(i int, values []float32, buffer *[]byte) error {
	size := 4
	if t.Type == "BF16" {
		size = 2
	} else if t.Type != "F32" {
		return fmt.Errorf("a tensor has the type %q", t.Type)
	}
	raw := append((*buffer)[:0], make([]byte, size*len(values))...)
	*buffer = raw
	if _, err := t.data.ReadAt(raw, int64(i*len(raw))); err != nil {
		return err
	}
	for j := range values {
		if size == 2 { // bfloat16 is the upper half of a float32
			values[j] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(raw[2*j:])) << 16)
		} else {
			values[j] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*j:]))
		}
	}
	return nil
}
