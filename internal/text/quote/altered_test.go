package quote

import "testing"

func TestAltered(t *testing.T) {
	const text = "Tuning raises the calibration error of large models by $2.6\\times$. It does not change their accuracy on any task."
	for quotation, want := range map[string]bool{
		"tuning lowers the calibration error":                        true,
		"the calibration error of all large models by 3.6×":          true,
		"it does change their accuracy":                              true,
		"tuning doesn't raise the calibration error of large models": true,
		"tuning raises … error of small models":                      true,
		"tuning raises the calibration error":                        false,
		"tuning sharply raises the calibration error of models":      false,
		"tuning raises the calibration error in large models":        false,
		"we did not tune for more than 4,000 steps":                  false,
	} {
		if Altered(text, quotation) != want {
			t.Errorf("%s: want %t", quotation, want)
		}
	}
}

func TestHeader(t *testing.T) {
	for table, want := range map[string]string{
		"| Model | Error |\n| Small | low |\n| Large | high |":                          "| Model | Error |",
		"| Model | BLEU |  |\n|  | EN-DE | EN-FR |\n| Small | 23.7 |  |\n| x |":         "| Model | BLEU |  |\n|  | EN-DE | EN-FR |",
		"|  | DPO |\n| Wins | 47 |\n| Ties | 3 |":                                       "|  | DPO |",
		"| Layer | Steps |\n|  | in a row |\n| Linear | O(n) |\n| x |":                  "| Layer | Steps |\n|  | in a row |",
		"| Layer | Steps | Path |\n|  | in a row |  |\n| Linear | O(n) | O(1) |\n| x |": "| Layer | Steps | Path |\n|  | in a row |  |",
		"|  | params |\n|  | ×10⁶ |\n| base | 65 |":                                     "|  | params |\n|  | ×10⁶ |",
		"| Alone |":     "",
		"Not\na table.": "",
	} {
		if got := Header(table); got != want {
			t.Errorf("%q: got %q, want %q", table, got, want)
		}
	}
}
