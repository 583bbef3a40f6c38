package names

import (
	"strings"
	"testing"
)

func TestSplitCutsALineOfAuthors(t *testing.T) {
	for line, want := range map[string]string{
		"":                                     "",
		"Mei Lin, Ada Sand, and Bo Anders":     "Mei Lin|Ada Sand|Bo Anders",
		"Mei Lin,and Ada Sand\n  and Bo Wu":    "Mei Lin|Ada Sand|Bo Wu",
		`Mei Lin \& Ada Sand; Bo Wu et al.`:    "Mei Lin|Ada Sand|Bo Wu",
		`P\'al Erd\H{o}s, J\"org M\"{u}ller`:   "Pál Erdős|Jörg Müller",
		"Bo Wu, Jr., Mei Lin":                  "Bo Wu Jr.|Mei Lin",
		`Val{é}rie {van Tee}`:                  "Valérie van Tee",
		"Bo Wu (1 and 2) ((1) Tea, (2) Water)": "Bo Wu",
	} {
		if got := strings.Join(Split(line), "|"); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
