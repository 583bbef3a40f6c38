package library

// Intake is how far an import or a sync has come.
type Intake struct {
	Read     int      `json:"read"`  // records in this run
	Added    int      `json:"added"` // of those, new to the library
	Skipped  int      `json:"skipped"`
	Problems []string `json:"problems"` // the first of the skipped records, and why
	Resumed  bool     `json:"resumed"`

	// Fraction is how much of this run's work is done, from 0 to 1; 0 if that cannot be known.
	Fraction float64 `json:"-"`
}

const maxProblems = 20

func (in *Intake) count(read, added int, bad []string) {
	in.Read += read
	in.Added += added
	in.Skipped += len(bad)
	in.Problems = append(in.Problems, bad[:min(len(bad), maxProblems-len(in.Problems))]...)
}
