package paper

import "github.com/papersift/papersift/internal/text/words"

// Project is a line of work, with its own marks and follows.
type Project struct {
	Name         string `json:"name"`
	Question     string `json:"question"`
	Bibliography string `json:"bibliography"` // "" for the configured one
	Current      bool   `json:"current"`
	Removed      bool   `json:"removed"`
	Kept         int    `json:"kept"`
	Follows      int    `json:"follows"`

	Number int `json:"-"` // in this library; it outlasts a renaming
}

// KeptElsewhere names the other projects that keep the paper; "" if none does.
func (p Paper) KeptElsewhere() string {
	if len(p.KeptIn) == 0 {
		return ""
	}
	return "kept in " + words.Some(p.KeptIn)
}
