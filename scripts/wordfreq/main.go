// Wordfreq writes the table of common words that package rank embeds.
//
//	gzip -dc papers.jsonl.gz | go run ./scripts/wordfreq > internal/rank/frequencies.txt
//
// A line is a stem, and the number of papers in 10,000 whose title or abstract has it.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

const leastListed = 10 // in 10,000

func main() {
	stemOf := map[string]string{}
	holders := map[string]int{}
	papers := 0
	for records := json.NewDecoder(os.Stdin); records.More(); papers++ {
		var p struct{ Title, Abstract string }
		if err := records.Decode(&p); err != nil {
			log.Fatal(err)
		}
		stems := map[string]bool{}
		for _, word := range words.Split(tex.ToUnicode(p.Title + " " + p.Abstract)) {
			if stemOf[word] == "" {
				stemOf[word] = words.Stem(word)
			}
			stems[stemOf[word]] = true
		}
		for stem := range stems {
			holders[stem]++
		}
	}
	for _, stem := range slices.Sorted(maps.Keys(holders)) {
		if share := holders[stem] * 10_000 / papers; share >= leastListed {
			fmt.Println(stem, share)
		}
	}
}
