package sources

import "testing"

func TestPartsOfOneSiteHaveTheirOwnTiers(t *testing.T) {
	registry, err := Load("")
	if err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]string{
		"https://datatracker.ietf.org/doc/html/rfc9110":           "A",
		"https://datatracker.ietf.org/doc/draft-some-proposal":    "C",
		"https://www.nature.com/articles/d41586-023-00288-7":      "C",
		"https://www.nature.com/articles/s41586-021-03819-2":      "B",
		"https://www.sciencedirect.com/topics/computer-science/x": "D",
	} {
		if got, _ := registry.ByURL(address); string(got.Tier) != want {
			t.Errorf("%s: tier %q, want %s", address, got.Tier, want)
		}
	}
}
